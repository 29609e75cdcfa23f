"""Games as lists show them, read from their summaries."""

import json
from collections.abc import Sequence
from datetime import date, datetime
from functools import lru_cache
from sqlite3 import Connection, Row
from typing import NamedTuple

from yahtzee_tui.engine import Box, RuleSet
from yahtzee_tui.engine.players import clean_name
from yahtzee_tui.engine.record import read_moment
from yahtzee_tui.engine.rule_description import rules_from_json
from yahtzee_tui.storage.sqlite.rows import DAMAGED_VALUE

# An unfinished game, or the latest game of a series that has no winner yet.
WAITING = """undecided = 1 AND NOT (finished AND EXISTS (
    SELECT 1 FROM game_summaries AS later WHERE later.series = game_summaries.series
    AND (later.series_game, later.played) > (game_summaries.series_game, game_summaries.played)))"""


class SeatSummary(NamedTuple):
    name: str
    total: int
    card: dict[Box, int]
    dropped: bool = False
    helped: bool = False


class SeriesGame(NamedTuple):
    """A game's place in a series, counted from 1."""

    uid: str
    number: int
    best_of: int | None


class GameSummary(NamedTuple):
    id: int
    rules: RuleSet
    played: datetime
    finished: bool
    """No move is left, as in `Game`: true also if it was ended early."""
    round: int
    daily: date | None
    seats: tuple[SeatSummary, ...]
    ended_early: bool = False
    real_dice: bool = False
    late: bool = False
    series: SeriesGame | None = None
    waiting: bool = False
    """The game, or its series, is there to be continued."""


def read_summaries(
    db: Connection, selection: str, values: Sequence[int]
) -> tuple[list[GameSummary], list[int]]:
    """The games that the clauses of `selection` pick, and the ids of those with damaged rows."""
    games, damaged = [], []
    for row in db.execute(
        f"SELECT *, {WAITING} AS waiting FROM game_summaries {selection}", values
    ):
        try:
            games.append(_summary(db, row))
        except DAMAGED_VALUE:
            damaged.append(row["game"])
    return games, damaged


@lru_cache(maxsize=64)
def read_rules(rules_json: str) -> RuleSet:
    return rules_from_json(json.loads(rules_json))


def _summary(db: Connection, row: Row) -> GameSummary:
    first, *others = db.execute(
        """SELECT name, total, card, dropped, helped FROM seat_summaries
           WHERE game = ? ORDER BY seat""",
        (row["game"],),
    )
    return GameSummary(
        id=row["game"],
        rules=read_rules(row["rules_json"]),
        played=read_moment(row["played"]),
        finished=bool(row["finished"]),
        round=int(row["round"]),
        daily=date.fromisoformat(row["daily"]) if row["daily"] else None,
        seats=tuple(_seat_summary(*seat) for seat in (first, *others)),
        ended_early=bool(row["ended_early"]),
        real_dice=bool(row["real_dice"]),
        late=bool(row["late"]),
        series=_series_game(row),
        waiting=bool(row["waiting"]),
    )


def _series_game(row: Row) -> SeriesGame | None:
    if row["series_game"] is None:
        return None
    best_of = None if row["best_of"] is None else int(row["best_of"])
    return SeriesGame(str(row["series"]), int(row["series_game"]), best_of)


def _seat_summary(name: str, total: int, card: str, dropped: int, helped: int) -> SeatSummary:
    filled = {box: int(points) for box, points in json.loads(card).items()}
    return SeatSummary(clean_name(name), int(total), filled, bool(dropped), bool(helped))
