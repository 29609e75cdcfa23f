"""Rows derived from the records, so that lists and statistics never have to replay a game."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from sqlite3 import Connection, Row
from typing import NamedTuple, TypeVar

from yahtzee_tui.engine import BadInput, Box, Entry, Game, Move, Roll, RuleSet
from yahtzee_tui.engine.dice import FACES
from yahtzee_tui.engine.players import clean_name, name_key
from yahtzee_tui.engine.record import Record, moment_text, read_moment
from yahtzee_tui.storage.records import read_rules as read_rules
from yahtzee_tui.storage.records import read_stored, rules_text, stored

T = TypeVar("T")
Columns = dict[str, object]

# Damage can leave a value of any type in any column, or none.
DAMAGED_VALUE = (LookupError, TypeError, ValueError, OverflowError, AttributeError)
RECORD_TEXT = "coalesce(CAST(record AS TEXT), '')"
OPENING_MOVES = 8  # with free dice, no two games share so many by chance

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
    head_start: int = 0
    """It is part of `total`."""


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
    last_round: int | None = None
    """If one was called: the game then ends with a winner, but with no full card."""


def readable(rows: Iterable[Row], read: Callable[..., T]) -> list[T]:
    """What `read` makes of each row's values. A damaged row is left out, and hides no other."""
    results = []
    for row in rows:
        with suppress(*DAMAGED_VALUE):
            results.append(read(*row))
    return results


def record_text(db: Connection, game_id: int) -> str:
    """Empty if there is no such game."""
    row = db.execute(f"SELECT {RECORD_TEXT} FROM games WHERE id = ?", (game_id,)).fetchone()
    return str(row[0]) if row else ""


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


def _summary(db: Connection, row: Row) -> GameSummary:
    first, *others = db.execute(
        """SELECT name, total, score, card, dropped, helped FROM seat_summaries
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
        seats=tuple(map(_seat_summary, (first, *others))),
        ended_early=bool(row["ended_early"]),
        real_dice=bool(row["real_dice"]),
        late=bool(row["late"]),
        series=_series_game(row),
        waiting=bool(row["waiting"]),
        last_round=row["last_round"] and int(row["last_round"]),
    )


def _series_game(row: Row) -> SeriesGame | None:
    if row["series_game"] is None:
        return None
    best_of = None if row["best_of"] is None else int(row["best_of"])
    return SeriesGame(str(row["series"]), int(row["series_game"]), best_of)


def _seat_summary(row: Row) -> SeatSummary:
    name, total, score, card, dropped, helped = row
    filled = {box: int(points) for box, points in json.loads(card).items()}
    head_start = int(total) - int(score)
    return SeatSummary(
        clean_name(name), int(total), filled, bool(dropped), bool(helped), head_start
    )


def write_summaries(db: Connection, game_id: int, record: Record) -> None:
    _replace(db, "game_summaries", {"game": game_id, **_game_columns(record)})
    _note_daily_attempt(db, record)
    first_attempt = not is_replay(db, record)
    seats = [_seat_columns(record, seat, first_attempt) for seat in range(len(record.game.seats))]
    query = f"SELECT seat, {', '.join(seats[0])} FROM seat_summaries WHERE game = ?"
    before = {seat: values for seat, *values in db.execute(query, (game_id,))}
    for seat, columns in enumerate(seats):
        # Most moves change no seat. Leaving a row alone is quicker.
        if before.pop(seat, None) != list(columns.values()):
            _replace(db, "seat_summaries", {"game": game_id, "seat": seat, **columns})
    for seat in before:
        db.execute("DELETE FROM seat_summaries WHERE game = ? AND seat = ?", (game_id, seat))


def rebuild(db: Connection, game_ids: Iterable[int]) -> None:
    """Rewrite these games' records in the current form, and derive their rows anew."""
    for game_id in game_ids:
        with suppress(BadInput):  # it stays as it is, and says so when it is opened
            record = read_stored(record_text(db, game_id))
            db.execute("UPDATE games SET record = ? WHERE id = ?", (stored(record), game_id))
            write_summaries(db, game_id, record)


def is_replay(db: Connection, record: Record) -> bool:
    """Whether this is a daily game, but not its player's first of that day."""
    if record.daily is None:
        return False
    first = db.execute(
        "SELECT uid FROM daily_attempts WHERE player = ? AND day = ?",
        (name_key(record.game.players[0].name), record.daily.isoformat()),
    ).fetchone()
    return first is not None and first["uid"] != record.uid


def opening(game: Game) -> list[str]:
    """A word for each of the first moves, by which a game that has no uid is found again."""
    words = []
    for move in game.moves[:OPENING_MOVES]:
        if isinstance(move, Roll):
            words.append("".join(map(str, move.faces)) + " ")
        elif isinstance(move, Entry):
            words.append(move.box + " ")
    return words or [" "]


def _game_columns(record: Record) -> Columns:
    game, series = record.game, record.series
    rolled = _freshly_rolled(game)
    return {
        "rules": game.rules.fingerprint,
        "rules_json": rules_text(game.rules),
        "played": moment_text(record.played),
        "finished": game.finished,
        "ended_early": game.ended_early,
        "last_round": game.rounds if game.shortened else None,
        "round": game.round,
        "real_dice": game.setup.real_dice,
        "chosen_seed": str(game.setup.seed) if record.seed_chosen else None,
        "daily": record.daily and record.daily.isoformat(),
        "late": record.late,
        "series": series.uid if series else record.uid,
        "series_game": series and series.games + 1,
        "best_of": series and series.best_of,
        "undecided": not game.finished or record.standing.undecided,
        "opening": "".join(opening(game)),
        **{f"rolled_{face}": rolled.count(face) for face in FACES},
    }


def _seat_columns(record: Record, number: int, first_attempt: bool) -> Columns:
    game = record.game
    seat = game.seats[number]
    player, card = seat.player, seat.card
    placed = game.finished and number in game.contenders
    has_result = placed and not game.shortened
    filled = {box: card.filled[box] for box in game.rules.boxes if box in card.filled}
    return {
        "player": None if player.bot else name_key(player.name),
        "name": player.name,
        "bot": player.bot and player.bot.value,
        "rules": game.rules.fingerprint,
        "ended": moment_text(record.played) if has_result else None,
        "total": card.total,
        "score": card.score,
        "place": game.places[number] if placed else None,
        "opponents": len(game.contenders) - 1 if placed else 0,
        "upper_bonus": card.upper_bonus,
        "yahtzees": card.yahtzees,
        "dropped": seat.dropped,
        "helped": seat.helped,
        "assisted": number in record.assisted,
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
            None if game.cards[0].open_boxes else game.cards[0].score,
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
