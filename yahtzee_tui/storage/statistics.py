"""What the stored games add up to. It reads the summaries alone, and counts no head start."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from statistics import fmean

from yahtzee_tui.engine import DEFAULT_RULES, RULE_SETS, Level, RuleSet
from yahtzee_tui.engine.dice import FACES
from yahtzee_tui.engine.players import clean_name, name_key
from yahtzee_tui.engine.record import read_moment
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.summaries import read_rules, readable

_FINISHED_SEATS = "seat_summaries WHERE player = ? AND rules = ? AND ended IS NOT NULL"
_OWN_BEST = "max(CASE WHEN NOT (assisted OR helped) THEN CAST(score AS INTEGER) END)"
_GAMES_FOR_STRENGTH = 10


@dataclass(frozen=True)
class HighScore:
    name: str
    total: int
    played: datetime


@dataclass(frozen=True)
class PlayerStatistics:
    """Over one person's full cards under one rule set. A contest has a rival who stayed."""

    games: int
    contests: int
    wins: int
    average: float
    best: int | None
    """Of those made without tips, and without the computer's help."""
    bonus_rate: float
    yahtzee_rate: float


@dataclass(frozen=True)
class HeadToHead:
    name: str
    bot: Level | None
    ahead: int
    tied: int
    behind: int


@dataclass(frozen=True)
class Standing:
    """A ranked seat beside the other games: the best totals are None where there are none."""

    total: int
    best_of_all: int | None
    own_best: int | None


class Statistics:
    def __init__(self, database: Database) -> None:
        self._database = database

    def latest_rules(self, default: RuleSet = DEFAULT_RULES) -> RuleSet:
        rows = self._database.rows(
            """SELECT rules, rules_json FROM game_summaries WHERE finished = 1
               ORDER BY played DESC LIMIT 1"""
        )
        return next(iter(readable(rows, _rules_to_show)), default)

    def rule_sets(self) -> list[RuleSet]:
        """Those that have games, last played first. Twins are one, under the latest name."""
        rows = self._database.rows(
            """SELECT rules, rules_json, max(played) AS latest FROM game_summaries
               GROUP BY rules ORDER BY latest DESC"""
        )
        return readable(rows, lambda fingerprint, text, _latest: _rules_to_show(fingerprint, text))

    def high_scores(self, rules: RuleSet, limit: int) -> list[HighScore]:
        rows = self._database.rows(
            """SELECT name, score, ended FROM seat_summaries WHERE rules = ? AND ranked = 1
               ORDER BY score DESC, game, seat LIMIT ?""",
            rules.fingerprint,
            limit,
        )
        return readable(
            rows,
            lambda name, total, ended: HighScore(clean_name(name), int(total), read_moment(ended)),
        )

    def standings(self, game_id: int) -> dict[int, Standing]:
        """By seat, for the seats of this game that are ranked."""
        best = "SELECT max(score) FROM seat_summaries WHERE rules = me.rules AND ranked = 1"
        rows = self._database.rows(
            f"""SELECT seat, score, ({best} AND game != me.game),
                       ({best} AND game != me.game AND player = me.player)
                FROM seat_summaries AS me WHERE game = ? AND ranked = 1""",
            game_id,
        )
        return dict(readable(rows, lambda seat, *totals: (seat, _standing(*totals))))

    def people(self) -> list[str]:
        """Everyone's name as last spelled, those with the most games first."""
        rows = self._database.rows(
            """SELECT name FROM seat_summaries JOIN (
                   SELECT player, max(game) AS game, count(*) AS games FROM seat_summaries
                   WHERE player IS NOT NULL GROUP BY player
               ) USING (player, game) ORDER BY games DESC, player"""
        )
        return readable(rows, clean_name)

    def of_player(self, name: str, rules: RuleSet) -> PlayerStatistics | None:
        (row,) = self._database.rows(
            f"""SELECT count(*), sum(opponents > 0), sum(opponents > 0 AND place = 1), avg(score),
                       {_OWN_BEST}, avg(upper_bonus > 0), avg(yahtzees > 0)
                FROM {_FINISHED_SEATS}""",
            name_key(name),
            rules.fingerprint,
        )
        return PlayerStatistics(*row) if row[0] else None

    def best_total(self, name: str, rules: RuleSet) -> int | None:
        figures = self.of_player(name, rules)
        return figures.best if figures else None

    def head_to_head(self, name: str, rules: RuleSet) -> list[HeadToHead]:
        """Against each person, and each level of computer player; most often met first."""
        rows = self._database.rows(
            f"""SELECT other.name, other.bot, sum(mine < place), sum(mine = place),
                       sum(mine > place), max(game)
                FROM (SELECT game, seat AS my_seat, place AS mine FROM {_FINISHED_SEATS})
                JOIN seat_summaries AS other USING (game)
                WHERE seat != my_seat AND ended IS NOT NULL
                GROUP BY other.player, other.bot ORDER BY count(*) DESC, other.player""",
            name_key(name),
            rules.fingerprint,
        )
        return readable(
            rows,
            lambda other, bot, ahead, tied, behind, _latest: HeadToHead(
                clean_name(other), bot and Level(bot), ahead, tied, behind
            ),
        )

    def recent_totals(self, name: str, rules: RuleSet, limit: int) -> list[int]:
        """Oldest first."""
        query = f"SELECT score FROM {_FINISHED_SEATS} ORDER BY ended DESC LIMIT ?"
        return readable(
            reversed(self._database.rows(query, name_key(name), rules.fingerprint, limit)), int
        )

    def strengths(self, names: Iterable[str], rules: RuleSet) -> dict[str, float]:
        """For each name that has one: the mean playing strength of its latest analysed games."""
        query = """SELECT strength FROM seat_summaries CROSS JOIN analyses USING (game, seat, ended)
                   WHERE player = ? AND rules = ? AND rated ORDER BY ended DESC LIMIT ?"""
        known = {}
        for name in names:
            rows = self._database.rows(
                query, name_key(name), rules.fingerprint, _GAMES_FOR_STRENGTH
            )
            if strengths := readable(rows, float):
                known[name] = fmean(strengths)
        return known

    def daily_totals(self, name: str) -> dict[date, int]:
        """The totals of a player's finished first attempts, latest day first."""
        rows = self._database.rows(
            """SELECT day, total FROM daily_attempts WHERE player = ? AND total IS NOT NULL
               ORDER BY day DESC""",
            name_key(name),
        )
        return dict(readable(rows, lambda day, total: (date.fromisoformat(day), int(total))))

    def streak_days(self, name: str) -> set[date]:
        """The days whose game the player began on that day, and finished at the first attempt."""
        query = "SELECT day FROM daily_attempts WHERE player = ? AND total IS NOT NULL AND NOT late"
        return set(readable(self._database.rows(query, name_key(name)), date.fromisoformat))

    def faces_rolled(self) -> dict[int, int]:
        """Games on one seed or of one day have the same dice, so only the first of them counts."""
        sums = ", ".join(f"coalesce(sum(rolled_{face}), 0)" for face in FACES)
        firsts = "SELECT min(game) FROM game_summaries GROUP BY coalesce(daily, chosen_seed, game)"
        (row,) = self._database.rows(f"SELECT {sums} FROM game_summaries WHERE game IN ({firsts})")
        return dict(zip(FACES, row, strict=True))


def _rules_to_show(fingerprint: str, rules_json: str) -> RuleSet:
    """A user's twin of a built-in rule set shares its scores, which go by the built-in name."""
    return RULE_SETS.get(fingerprint) or read_rules(rules_json)


def _standing(total: int, *bests: int | None) -> Standing:
    return Standing(int(total), *(None if best is None else int(best) for best in bests))
