"""A record as JSON, version 1: what `export` prints, `review` reads and the database holds."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from typing import Any, TypeVar

from yahtzee_tui.engine import (
    RULE_SETS,
    BadPlayers,
    Box,
    Dice,
    Entry,
    Game,
    IllegalMove,
    Level,
    Move,
    Player,
    Roll,
    RuleSet,
    Setup,
)
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, POSITIONS, checked
from yahtzee_tui.engine.errors import NoSuchBox
from yahtzee_tui.engine.players import MAX_NAME_LENGTH, clean_name
from yahtzee_tui.storage import errors
from yahtzee_tui.storage.record import BLANK, Draft, Record, read_moment

FORMAT = "yahtzee-tui"
VERSION = 1
MAX_BYTES = 1_000_000
MAX_DEPTH = 16

Document = dict[str, Any]
T = TypeVar("T")


def exported(record: Record) -> str:
    """The public form, a move to a line. The seed would tell the coming dice, so it waits."""
    document = _document(record)
    if not record.game.finished:
        del document["seed"]
    fields = []
    for key, value in document.items():
        text = json.dumps(value)
        if isinstance(value, list) and value:
            text = "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"
        fields.append(f'  "{key}": {text}')
    return "{\n" + ",\n".join(fields) + "\n}"


def stored(record: Record) -> str:
    """The database's form: the public one, and what it takes to play on."""
    draft = record.draft
    state = {
        "uid": record.uid,
        "reviewed": record.reviewed,
        "held": _numbered(draft.held),
        "held_at_entry": _numbered(draft.held_at_entry),
        "typed": draft.typed,
        "taken_back": [],
    }
    head = _compact({**_head(record), "state": state})
    moves = ",".join(map(_move_text, record.game.moves))
    return f'{head[:-1]},"moves":[{moves}]}}'


def renamed(stored_text: str, seat: int, name: str) -> str:
    """A stored record with one name changed. It replays no move, so thousands are quick."""
    document = _parsed(stored_text.encode())
    with _reading("players"):
        document["players"][seat]["name"] = name
    return _compact(document)


def read_exported(content: bytes) -> Record:
    """Raises BadRecord, and nothing else, whatever `content` is."""
    document = _parsed(content)
    _check_depth(document)
    return _record(document)


def read_stored(text: str) -> Record:
    document = _parsed(text.encode())
    record = _record(document)
    if record.game.setup.seed is None:
        raise errors.BadField("seed")
    with _reading("state"):
        state = document["state"]
        draft = Draft(
            _positions(state["held"]) if record.game.dice else frozenset(),
            _positions(state["held_at_entry"]),
            _typed(state["typed"]),
        )
        return replace(
            record, uid=_a(str, state["uid"]), reviewed=_a(bool, state["reviewed"]), draft=draft
        )


def _document(record: Record) -> Document:
    return {**_head(record), "moves": [*map(_move_document, record.game.moves)]}


def _head(record: Record) -> Document:
    game = record.game
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": game.rules.key,
        "real_dice": game.setup.real_dice,
        "seed": game.setup.seed,
        "seed_chosen": record.seed_chosen,
        "daily": record.daily and record.daily.isoformat(),
        "played": record.played.isoformat(),
        "players": [
            {"name": player.name, "bot": player.bot, "assisted": seat in record.assisted}
            for seat, player in enumerate(game.players)
        ],
    }


def _move_document(move: Move) -> Document:
    if isinstance(move, Entry):
        return {"box": move.box}
    return {"kept": _numbered(move.kept), "faces": move.faces}


@lru_cache(maxsize=1024)
def _move_text(move: Move) -> str:
    """Each key press stores all the moves again."""
    return _compact(_move_document(move))


def _compact(document: Document) -> str:
    return json.dumps(document, separators=(",", ":"), check_circular=False)


def _parsed(content: bytes) -> Document:
    if len(content) > MAX_BYTES:
        raise errors.TooLarge
    try:
        document = json.loads(content)  # given bytes, it tells UTF-8, -16 and -32 and skips a BOM
    except RecursionError:
        raise errors.TooDeep from None
    except UnicodeDecodeError:
        raise errors.NotUnicode from None
    except ValueError as error:  # a number of thousands of digits has no line
        raise errors.NotJson(getattr(error, "lineno", 1)) from None
    if not isinstance(document, dict):
        _check_depth(document)
        raise errors.BadField("format")
    return document


def _check_depth(document: object) -> None:
    level = [document]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
    if level:
        raise errors.TooDeep


def _record(document: Document) -> Record:
    def field(name: str, read: Callable[[Any], T]) -> T:
        with _reading(name):
            return read(document.get(name))

    if document.get("format") != FORMAT:
        raise errors.BadField("format")
    version = field("version", lambda value: _a(int, value))
    if version != VERSION:
        raise errors.NewerRecord if version > VERSION else errors.BadField("version")
    seats = field("players", lambda seats: [_seat(seat) for seat in _a(list, seats)])
    try:
        setup = Setup(
            field("rules", _rules),
            tuple(player for player, _ in seats),
            field("seed", lambda seed: None if seed is None else _a(int, seed)),
            field("real_dice", lambda flag: _a(bool, flag)),
        )
    except BadPlayers as cause:
        raise errors.BadSeats(cause) from None
    return Record(
        _replayed(setup, field("moves", lambda moves: _a(list, moves))),
        seed_chosen=field("seed_chosen", lambda flag: _a(bool, flag)),
        daily=field("daily", lambda day: None if day is None else date.fromisoformat(day)),
        assisted=frozenset(seat for seat, (_, assisted) in enumerate(seats) if assisted),
        played=field("played", read_moment),
    )


def _rules(key: Any) -> RuleSet:
    if _a(str, key) not in RULE_SETS:
        raise errors.UnknownRules(clean_name(key)[:MAX_NAME_LENGTH])
    return RULE_SETS[key]


def _replayed(setup: Setup, moves: list[Any]) -> Game:
    game = Game.start(setup)
    for number, move in enumerate(moves, start=1):
        try:
            game = game.apply(_move(move))
        except IllegalMove as cause:
            raise errors.BadMove(number, setup.rules, cause) from None
        except (LookupError, TypeError, ValueError):
            raise errors.BadMove(number, setup.rules) from None
    return game


def _move(move: Any) -> Move:
    if ("box" in _a(dict, move)) == ("faces" in move):
        raise ValueError(move)
    if "box" in move:
        if _a(str, move["box"]) not in set(Box):
            raise NoSuchBox
        return Entry(Box(move["box"]))
    return Roll(_positions(move["kept"]), checked(_a(list, move["faces"])))


def _seat(seat: Any) -> tuple[Player, bool]:
    bot = None if _a(dict, seat)["bot"] is None else Level(seat["bot"])
    return Player(_a(str, seat["name"]), bot), _a(bool, seat["assisted"])


@cache
def _numbered(positions: frozenset[int]) -> tuple[int, ...]:
    """A record numbers the dice from 1, as the keys do."""
    return tuple(sorted(position + 1 for position in positions))


def _positions(numbers: Any) -> frozenset[int]:
    positions = frozenset(_a(int, number) - 1 for number in _a(list, numbers))
    if len(positions) != len(numbers) or not positions <= set(POSITIONS):
        raise ValueError(numbers)
    return positions


def _typed(faces: Any) -> Dice:
    if len(faces) != DICE_COUNT or any(_a(int, face) not in (BLANK, *FACES) for face in faces):
        raise ValueError(faces)
    return tuple(faces)


def _a(kind: type[T], value: object) -> T:
    if type(value) is not kind:  # not isinstance: true is no number
        raise TypeError(value)
    return value


@contextmanager
def _reading(field: str) -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, OverflowError):
        raise errors.BadField(field) from None
