"""Rows derived from the records, so that lists and statistics never have to replay a game."""

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from sqlite3 import Connection

from yahtzee_tui.engine import Game, Move, Roll
from yahtzee_tui.engine.dice import FACES
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.engine.record import Record, moment_text
from yahtzee_tui.engine.rule_description import rules_to_json
from yahtzee_tui.storage.errors import BadRecord
from yahtzee_tui.storage.records import read_stored
from yahtzee_tui.storage.sqlite.rows import record_text

Columns = dict[str, object]


def write_summaries(db: Connection, game_id: int, record: Record) -> None:
    _replace(db, "game_summaries", {"game": game_id, **_game_columns(record)})
    _note_daily_attempt(db, record)
    first_attempt = not is_replay(db, record)
    seats = [_seat_columns(record, seat, first_attempt) for seat in range(len(record.game.seats))]
    query = f"SELECT seat, {', '.join(seats[0])} FROM seat_summaries WHERE game = ?"
    before = {seat: values for seat, *values in db.execute(query, (game_id,))}
    for seat, columns in enumerate(seats):
        # Most moves change no seat. Leaving a row alone is quicker, and keeps its strength.
        if before.pop(seat, None) != list(columns.values()):
            _replace(db, "seat_summaries", {"game": game_id, "seat": seat, **columns})
    for seat in before:
        db.execute("DELETE FROM seat_summaries WHERE game = ? AND seat = ?", (game_id, seat))


def rebuild_summaries(db: Connection, game_ids: Iterable[int]) -> None:
    """Derive the rows of these games from their records, where those can be read."""
    for game_id in game_ids:
        with suppress(BadRecord):
            write_summaries(db, game_id, read_stored(record_text(db, game_id)))


def is_replay(db: Connection, record: Record) -> bool:
    """Whether this is a daily game, but not its player's first of that day."""
    if record.daily is None:
        return False
    first = db.execute(
        "SELECT uid FROM daily_attempts WHERE player = ? AND day = ?",
        (name_key(record.game.players[0].name), record.daily.isoformat()),
    ).fetchone()
    return first is not None and first["uid"] != record.uid


def _game_columns(record: Record) -> Columns:
    game, series = record.game, record.series
    rolled = _freshly_rolled(game)
    return {
        "rules": game.rules.fingerprint,
        "rules_json": json.dumps(rules_to_json(game.rules)),
        "played": moment_text(record.played),
        "finished": game.finished,
        "ended_early": game.ended_early,
        "round": game.round,
        "real_dice": game.setup.real_dice,
        "daily": record.daily and record.daily.isoformat(),
        "late": record.late,
        "series": series.uid if series else record.uid,
        "series_game": series and series.games + 1,
        "best_of": series and series.best_of,
        "undecided": not game.finished or record.standing.undecided,
        **{f"rolled_{face}": rolled.count(face) for face in FACES},
    }


def _seat_columns(record: Record, number: int, first_attempt: bool) -> Columns:
    game = record.game
    seat = game.seats[number]
    player, card = seat.player, seat.card
    has_result = game.finished and number in game.contenders
    filled = {box: card.filled[box] for box in game.rules.boxes if box in card.filled}
    return {
        "player": None if player.bot else name_key(player.name),
        "name": player.name,
        "bot": player.bot and player.bot.value,
        "rules": game.rules.fingerprint,
        "ended": moment_text(record.played) if has_result else None,
        "total": card.total,
        "place": game.places[number] if has_result else None,
        "opponents": len(game.contenders) - 1 if has_result else 0,
        "upper_bonus": card.upper_bonus,
        "yahtzees": card.yahtzees,
        "dropped": seat.dropped,
        "helped": seat.helped,
        "rated": has_result and record.is_rated(number),
        "ranked": has_result and first_attempt and record.may_rank(number),
        "card": json.dumps(filled),
    }


def _note_daily_attempt(db: Connection, record: Record) -> None:
    if record.daily is None:
        return
    game = record.game
    db.execute(
        """INSERT INTO daily_attempts VALUES (?, ?, ?, ?, ?, ?)
           ON CONFLICT (player, day) DO UPDATE
           SET total = excluded.total, late = excluded.late WHERE uid = excluded.uid""",
        (
            name_key(game.players[0].name),
            record.daily.isoformat(),
            record.uid,
            game.cards[0].total if game.finished and not game.ended_early else None,
            game.players[0].name,
            record.late or record.reseeded,
        ),
    )


def _replace(db: Connection, table: str, columns: Columns) -> None:
    names, blanks = ", ".join(columns), ", ".join("?" * len(columns))
    db.execute(f"REPLACE INTO {table} ({names}) VALUES ({blanks})", tuple(columns.values()))


def _freshly_rolled(game: Game) -> bytes:
    """The faces that the program drew: neither kept dice nor real ones."""
    real = {index for turn in game.turns if turn.real_dice for index in turn.moves}
    moves = (move for index, move in enumerate(game.moves) if index not in real)
    return b"".join(map(_drawn_faces, moves if real else game.moves))


@lru_cache(maxsize=1024)
def _drawn_faces(move: Move) -> bytes:
    if not isinstance(move, Roll):
        return b""
    return bytes(face for at, face in enumerate(move.faces) if at not in move.kept)
