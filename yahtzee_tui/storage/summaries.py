"""Rows derived from the records, so that lists and statistics never have to replay a game."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from sqlite3 import Connection, Row
from typing import TypeVar

from yahtzee_tui.engine import RULE_SETS, Box, Game, Roll, RuleSet
from yahtzee_tui.engine.dice import FACES, POSITIONS
from yahtzee_tui.engine.players import clean_name, name_key
from yahtzee_tui.storage.errors import BadRecord
from yahtzee_tui.storage.record import Record, read_moment
from yahtzee_tui.storage.record_format import read_stored

T = TypeVar("T")

RECORD_TEXT = "coalesce(CAST(record AS TEXT), '')"  # damage can leave any type there, or NULL
_ALL_DICE = frozenset(POSITIONS)


@dataclass(frozen=True)
class SeatSummary:
    name: str
    total: int
    card: dict[Box, int]


@dataclass(frozen=True)
class GameSummary:
    id: int
    rules: RuleSet
    played: datetime
    finished: bool
    round: int
    daily: date | None
    seats: tuple[SeatSummary, ...]


def write_summaries(db: Connection, game_id: int, record: Record) -> None:
    game = record.game
    played = record.played.astimezone(UTC).isoformat(timespec="microseconds")
    rolled = _freshly_rolled(game)
    db.execute(
        "REPLACE INTO game_summaries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            game_id,
            game.rules.key,
            played,
            game.finished,
            game.round,
            record.daily and record.daily.isoformat(),
            *(rolled.count(face) for face in FACES),
        ),
    )
    _note_daily_attempt(db, record)
    counts = game.finished and not is_replay(db, record)
    seats = zip(game.players, game.cards, game.places, strict=True)
    rows = [
        (
            game_id,
            seat,
            None if player.bot else name_key(player.name),
            player.name,
            player.bot and player.bot.value,
            game.rules.key,
            played if game.finished else None,
            card.total,
            place,
            len(game.players) - 1,
            card.upper_bonus,
            card.yahtzees,
            record.is_rated(seat),
            counts and record.may_rank(seat),
            json.dumps({box: card.filled[box] for box in game.rules.boxes if box in card.filled}),
        )
        for seat, (player, card, place) in enumerate(seats)
    ]
    # Most moves change no seat. Leaving a row alone is quicker, and keeps its strength.
    query = "SELECT * FROM seat_summaries WHERE game = ?"
    stored = [row[:-1] for row in db.execute(query, (game_id,))]
    db.executemany(
        "REPLACE INTO seat_summaries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
        [row for row in rows if row not in stored],
    )


def rebuild_summaries(db: Connection, game_ids: Iterable[int] | None = None) -> None:
    """Derive the rows of these games, or of all, from their records."""
    if game_ids is None:
        game_ids = [row[0] for row in db.execute("SELECT id FROM games ORDER BY id")]
    query = f"SELECT {RECORD_TEXT} FROM games WHERE id = ?"
    for game_id in game_ids:
        for (text,) in db.execute(query, (game_id,)).fetchall():
            with suppress(BadRecord):
                write_summaries(db, game_id, read_stored(text))


def _note_daily_attempt(db: Connection, record: Record) -> None:
    if record.daily is None:
        return
    game = record.game
    db.execute(
        """INSERT INTO daily_attempts VALUES (?, ?, ?, ?, ?)
           ON CONFLICT (player, day) DO UPDATE
           SET total = excluded.total WHERE uid = excluded.uid""",
        (
            name_key(game.players[0].name),
            record.daily.isoformat(),
            record.uid,
            game.cards[0].total if game.finished else None,
            game.players[0].name,
        ),
    )


def is_replay(db: Connection, record: Record) -> bool:
    """Whether this is a daily game, but not its player's first of that day."""
    if record.daily is None:
        return False
    first = db.execute(
        "SELECT uid FROM daily_attempts WHERE player = ? AND day = ?",
        (name_key(record.game.players[0].name), record.daily.isoformat()),
    ).fetchone()
    return first is not None and first["uid"] != record.uid


def readable(rows: Iterable[Row], read: Callable[..., T]) -> list[T]:
    """What `read` makes of each row's values. A damaged row is left out, and hides no other."""
    results = []
    for row in rows:
        with suppress(LookupError, TypeError, ValueError, AttributeError, OverflowError):
            results.append(read(*row))
    return results


def read_summaries(
    db: Connection, selection: str, values: Sequence[int]
) -> tuple[list[GameSummary], list[int]]:
    """The games that the clauses of `selection` pick, and the ids of those with damaged rows."""

    def summary(
        game_id: int, rules: str, played: str, finished: int, round_number: int, day: str | None
    ) -> GameSummary:
        first, *others = db.execute(
            "SELECT name, total, card FROM seat_summaries WHERE game = ? ORDER BY seat", (game_id,)
        )
        return GameSummary(
            game_id,
            RULE_SETS[rules],
            read_moment(played),
            bool(finished),
            int(round_number),
            date.fromisoformat(day) if day else None,
            tuple(_seat_summary(*seat) for seat in (first, *others)),
        )

    query = f"SELECT game, rules, played, finished, round, daily FROM game_summaries {selection}"
    rows = db.execute(query, values).fetchall()
    games = readable(rows, summary)
    return games, sorted({row["game"] for row in rows} - {game.id for game in games})


def _seat_summary(name: str, total: int, card: str) -> SeatSummary:
    filled = {Box(box): int(points) for box, points in json.loads(card).items()}
    return SeatSummary(clean_name(name), int(total), filled)


def _freshly_rolled(game: Game) -> list[int]:
    """The faces that the program drew: neither kept dice nor real ones."""
    real = {index for turn in game.turns if turn.real_dice for index in turn.moves}
    return [
        move.faces[position]
        for index, move in enumerate(game.moves)
        if isinstance(move, Roll) and index not in real
        for position in _ALL_DICE - move.kept
    ]
