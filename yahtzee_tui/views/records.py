"""What the records say: high scores, the dice, a player's figures and mistakes, and the days."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime, timedelta
from math import erfc, exp, pi, sqrt
from typing import NamedTuple

from yahtzee_tui.engine import UPPER_BOXES, RuleSet
from yahtzee_tui.engine.boxes import YAHTZEE
from yahtzee_tui.i18n import _, ngettext
from yahtzee_tui.play.daily import streak
from yahtzee_tui.play.drills import is_due, is_resting
from yahtzee_tui.play.leaks import LEAST_GAMES, Leak
from yahtzee_tui.play.names import level_name
from yahtzee_tui.storage.analyses import Averages, Slip
from yahtzee_tui.storage.drills import Practised
from yahtzee_tui.storage.statistics import HeadToHead, HighScore, PlayerStatistics
from yahtzee_tui.storage.summaries import GameSummary
from yahtzee_tui.views.commentary import cost_text, moment_text, move_text
from yahtzee_tui.views.game_list import game_row
from yahtzee_tui.views.lessons import kind_name
from yahtzee_tui.views.words import box_label, day_text, decimal, dice_text

_FEWEST_DICE = 30  # five of each face, below which the test of fairness does not hold
_SUSPICIOUS = 0.001  # of all the families who look, one in a thousand gets a false alarm
_DAYS_ON_OFFER = 365
_MOST_OPPONENTS = 6
_NONE = "–"


class Row(NamedTuple):
    """A line of a table. Its cells may hold users' text."""

    cells: tuple[str, ...]
    tone: str = ""
    """Of its last cell: "good", "bad", or none."""
    share: float | None = None
    """The length of a bar beside it, from 0 to 1."""


class Example(NamedTuple):
    """One of a player's costliest mistakes."""

    dice: str
    moment: str
    made: str
    best: str


def score_rows(scores: Sequence[HighScore]) -> list[Row]:
    """Equal totals share a place."""
    totals = [score.total for score in scores]
    return [
        Row(
            (f"{totals.index(total) + 1}.", score.name, str(total), day_text(score.played)),
            share=total / max(1, totals[0]),
        )
        for score, total in zip(scores, totals, strict=True)
    ]


def scores_note(scores: Sequence[HighScore]) -> str:
    left_out = _(
        "Left out: computer players, players who had a tip or a stand-in, shortened games, and "
        "games with real dice, a chosen seed or a replayed daily."
    )
    return left_out if scores else _("No high scores yet under these rules.") + " " + left_out


def face_rows(counts: Mapping[int, int]) -> list[Row]:
    rolled, most = sum(counts.values()), max(counts.values())
    return [
        Row((f"[{face}]", str(count), f"{decimal(100 * count / rolled)}%"), share=count / most)
        for face, count in counts.items()
        if rolled
    ]


def chance_of_as_uneven(counts: Collection[int]) -> float:
    """That fair dice give six counts at least this uneven: Pearson's chi-squared test."""
    expected = sum(counts) / len(counts)
    spread = sum((count - expected) ** 2 for count in counts) / expected
    # The tail of the distribution with five degrees of freedom.
    return erfc(sqrt(spread / 2)) + sqrt(2 * spread / pi) * exp(-spread / 2) * (1 + spread / 3)


def dice_verdict(counts: Mapping[int, int]) -> str:
    """One for all six faces: judged singly, one face of fair dice would often look odd."""
    rolled = sum(counts.values())
    if not rolled:
        return _("No dice have been rolled yet.")
    if rolled < _FEWEST_DICE:
        return _("Too few dice have been rolled to tell whether they are fair.")
    chance = chance_of_as_uneven(counts.values())
    if chance < _SUSPICIOUS:
        return _("The dice look uneven: fair ones stray this far less than once in 1,000 times.")
    return _(
        "The dice look fair: fair ones stray at least this far {percent}% of the time.",
        percent=decimal(100 * chance, 1 if chance < 0.01 else 0),
    )


def dice_note(counts: Mapping[int, int]) -> str:
    return _(
        "Dice rolled by the program: {count}. Held, real and replayed dice are not counted.",
        count=sum(counts.values()),
    )


def chosen_text(game: GameSummary | None) -> str:
    """What the list of games may have no room for."""
    if game is None:
        return _("No games are stored here yet.")
    row = game_row(game)
    return f"#{row.id} · {row.rules} · {row.status}"


def figure_rows(figures: PlayerStatistics, rules: RuleSet) -> list[Row]:
    wins = _("{wins} of {contests}", wins=figures.wins, contests=figures.contests)
    values = [
        (_("Games"), str(figures.games)),
        (_("Wins"), wins if figures.contests else _NONE),
        (_("Average"), decimal(figures.average)),
        (_("Best score"), _NONE if figures.best is None else str(figures.best)),
    ]
    if rules.upper_bonus:
        values.append((_("With the bonus"), f"{figures.bonus_rate:.0%}"))
    values.append((_five_alike(rules), f"{figures.yahtzee_rate:.0%}"))
    return [Row(cells) for cells in values]


def rival_rows(rivals: Sequence[HeadToHead]) -> list[Row]:
    def name(rival: HeadToHead) -> str:
        return _("Computer: {level}", level=level_name(rival.bot)) if rival.bot else rival.name

    rows = [Row((name(each), f"{each.ahead}-{each.tied}-{each.behind}")) for each in rivals]
    return rows[:_MOST_OPPONENTS] or [Row((_("Solo games only."), ""))]


def box_rows(
    rules: RuleSet, own: Averages | None, best: Averages | None
) -> tuple[list[Row], list[Row]]:
    """A player's averages beside best play's, as on the card: the upper half, and the lower."""
    both = own, best
    rows = {
        box: _compared(box_label(rules, box), *(each.boxes[box] if each else None for each in both))
        for box in rules.boxes
    }
    upper = [rows[box] for box in UPPER_BOXES]
    if rules.upper_bonus:
        rates = (100 * each.bonus_rate if each else None for each in both)
        upper.append(_compared(_("Upper bonus"), *rates, places=0, unit="%"))
    rates = (100 * each.yahtzee_rate if each else None for each in both)
    five_alike = _compared(_five_alike(rules), *rates, places=0, unit="%")
    return upper, [*(rows[box] for box in rules.lower_boxes), five_alike]


def boxes_note(games: int, best: Averages | None) -> str:
    if games < LEAST_GAMES:
        return _too_few(games)
    if not best:
        return ""
    return _(
        "Averages of your last {count} games, and of {simulated} with best play.",
        count=games,
        simulated=best.games,
    )


def leak_rows(leaks: Sequence[Leak]) -> list[Row]:
    def row(leak: Leak) -> Row:
        cells = kind_name(leak.kind), decimal(leak.cost)
        if not leak.trend:
            return Row((*cells, _NONE))
        earlier, later = leak.trend
        trend = f"{decimal(earlier)}→{decimal(later)}"
        return Row((*cells, trend), "good" if later < earlier else "bad")

    return [row(leak) for leak in leaks]


def leaks_caption(games: int, leaks: Sequence[Leak]) -> str:
    if games < LEAST_GAMES:
        return " ".join(
            [
                _("Your costliest mistakes will show here."),
                _too_few(games),
                _("Until then, try the guided game or the drills, or go back and play."),
            ]
        )
    if not leaks:
        return _("No mistakes in your last {count} games.", count=games)
    return _("Points lost a game, over {count} games", count=games)


def example(slip: Slip) -> Example:
    position = slip.position
    return Example(
        _("You had {dice}", dice=dice_text(position.dice)),
        moment_text(position),
        f"{move_text(position, slip.made)} (−{cost_text(slip.cost)})",
        move_text(position, slip.best),
    )


def drills_text(drills: Collection[Practised], now: datetime) -> str:
    if not drills:
        return _("Find the best move in ten positions")
    due, resting = sum(is_due(drill, now) for drill in drills), sum(map(is_resting, drills))
    return _(
        "{due} due, {later} later, {resting} learnt",
        due=due,
        later=len(drills) - due - resting,
        resting=resting,
    )


def day_rows(totals: Mapping[date, int], today: date) -> dict[date, Row]:
    """The days of the past year, and any earlier one that was played; the latest first."""
    recent = (today - timedelta(days=back) for back in range(_DAYS_ON_OFFER + 1))
    best = max([1, *totals.values()])
    return {
        day: Row((day.isoformat(), str(totals.get(day, _NONE))), share=totals.get(day, 0) / best)
        for day in sorted({*recent, *totals}, reverse=True)
    }


def streak_text(days_played: Collection[date], today: date) -> str:
    return ngettext("Streak: {count} day.", "Streak: {count} days.", streak(days_played, today))


def _five_alike(rules: RuleSet) -> str:
    if rules.has_yahtzee_box:
        return _("With {box}", box=box_label(rules, YAHTZEE))
    return _("With five alike")


def _too_few(games: int) -> str:
    return _(
        "Too few games to tell: {count} of the {least} that it takes under these rules.",
        count=games,
        least=LEAST_GAMES,
    )


def _compared(label: str, *both: float | None, places: int = 1, unit: str = "") -> Row:
    cells = label, *(_NONE if each is None else decimal(each, places) + unit for each in both)
    own, best = both
    if own is None or best is None or not (gap := round(own, places) - round(best, places)):
        return Row((*cells, ""))
    sign, tone = ("+", "good") if gap > 0 else ("−", "bad")
    return Row((*cells, sign + decimal(abs(gap), places)), tone)
