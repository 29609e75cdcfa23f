"""Rows derived from the records, so that lists and statistics never have to replay a game."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from sqlite3 import Connection, Row

from yahtzee_tui.engine import RULE_SETS, Box, Entry, Game, RuleSet
from yahtzee_tui.engine.dice import FACES
from yahtzee_tui.engine.players import clean_name, name_key
from yahtzee_tui.storage.errors import BadRecord
from yahtzee_tui.storage.record import Record
from yahtzee_tui.storage.record_format import read_stored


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
    rolled = _freshly_rolled(game)
    db.execute("DELETE FROM game_summaries WHERE game = ?", (game_id,))
    db.execute(
        "INSERT INTO game_summaries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            game_id,
            game.rules.key,
            record.played.isoformat(timespec="microseconds"),
            game.finished,
            game.round,
            record.daily and record.daily.isoformat(),
            game.setup.real_dice,
            *(rolled[face] for face in FACES),
        ),
    )
    counts = game.finished and not is_replay(db, record)
    seats = zip(game.players, game.cards, game.places, strict=True)
    db.executemany(
        "INSERT INTO seat_summaries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?)",
        [
            (
                game_id,
                seat,
                None if player.bot else name_key(player.name),
                player.name,
                player.bot and player.bot.value,
                game.rules.key,
                card.total,
                place,
                len(game.players) - 1,
                card.upper_bonus,
                card.yahtzees,
                seat in record.assisted,
                counts and record.may_rank(seat),
                json.dumps(
                    {box: card.filled[box] for box in game.rules.boxes if box in card.filled}
                ),
            )
            for seat, (player, card, place) in enumerate(seats)
        ],
    )


def rebuild_summaries(db: Connection) -> None:
    for game_id, text in db.execute("SELECT id, record FROM games").fetchall():
        with suppress(BadRecord):
            write_summaries(db, game_id, read_stored(str(text)))


def is_replay(db: Connection, record: Record) -> bool:
    """Whether this is a daily game, but not its player's first of that day."""
    if record.daily is None:
        return False
    first = db.execute(
        "SELECT uid FROM daily_attempts WHERE player = ? AND day = ?",
        (name_key(record.game.players[0].name), record.daily.isoformat()),
    ).fetchone()
    return first is not None and first["uid"] != record.uid


def read_summaries(db: Connection, games: list[Row]) -> list[GameSummary]:
    """The summaries for these rows of `game_summaries`, less any that do not read."""
    summaries = []
    for game in games:
        seats = db.execute(
            "SELECT name, total, card FROM seat_summaries WHERE game = ? ORDER BY seat",
            (game["game"],),
        )
        with suppress(LookupError, TypeError, ValueError, AttributeError):
            summary = GameSummary(
                game["game"],
                RULE_SETS[game["rules"]],
                datetime.fromisoformat(game["played"]),
                bool(game["finished"]),
                int(game["round"]),
                game["daily"] and date.fromisoformat(game["daily"]),
                tuple(_seat_summary(*seat) for seat in seats),
            )
            summaries.append(summary)
    return summaries


def _seat_summary(name: str, total: int, card: str) -> SeatSummary:
    filled = {Box(box): int(points) for box, points in json.loads(card).items()}
    return SeatSummary(clean_name(name), int(total), filled)


def _freshly_rolled(game: Game) -> Counter[int]:
    """The faces that the program drew: neither kept dice nor real ones."""
    faces = []
    turn = 0
    for move in game.moves:
        if isinstance(move, Entry):
            turn += 1
        elif not game.setup.types_dice(turn % len(game.players)):
            faces += [face for at, face in enumerate(move.faces) if at not in move.kept]
    return Counter(faces)
