"""What a client says to a server, as JSON over a WebSocket at the table's link.

A client opens with `hello`, and is answered with `welcome` or `bye`. From then on the server sends
a `state` after each change, and answers each request, in order, with `done` or `refused`.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from yahtzee_tui.engine import Box, ComeBack, End, Join, Leave, Player, RuleSet
from yahtzee_tui.engine.rule_description import rules_from_json, rules_to_json
from yahtzee_tui.play import intents
from yahtzee_tui.storage.errors import BadRecord
from yahtzee_tui.storage.formats.move_json import level_from_json, player_from_json, player_to_json
from yahtzee_tui.storage.formats.record_json import best_of_from_json
from yahtzee_tui.storage.formats.strict_json import (
    WRONG_SHAPE,
    as_bool,
    as_dict,
    as_int,
    as_list,
    as_str,
    maybe,
)

VERSION = 1

Message = dict[str, Any]


class BadMessage(Exception):
    """The other side does not speak this protocol."""


class OtherVersion(BadMessage):
    """It speaks another version of it."""


@dataclass(frozen=True)
class Hello:
    languages: tuple[str, ...]
    name: str | None = None
    token: str | None = None
    """From an earlier welcome. If it is still good, the name does not count."""
    page: bool = False


@dataclass(frozen=True)
class Start:
    """Close the lobby, and begin the game."""


@dataclass(frozen=True)
class ChooseRules:
    rules: RuleSet


@dataclass(frozen=True)
class ChooseSeries:
    best_of: int | None


@dataclass(frozen=True)
class Remove:
    """Send a player, a watcher or a computer player from the table."""

    name: str


@dataclass(frozen=True)
class Ping:
    """A page cannot see the WebSocket's own pings, so it tests its link with this."""


# Join seats a computer player, or the watcher of that name; in the lobby too.
Request = intents.Intent | Start | ChooseRules | ChooseSeries | Remove


_REQUESTS: dict[str, tuple[type, dict[str, Callable[[Any], object]]]] = {
    "roll": (intents.RollDice, {}),
    "hold": (intents.ToggleHold, {"position": as_int}),
    "enter": (intents.Enter, {"box": Box}),
    "undo": (intents.Undo, {}),
    "hurry": (intents.Hurry, {}),
    "review": (intents.SeeReview, {}),
    "again": (intents.PlayAgain, {}),
    "rename": (intents.Rename, {"seat": as_int, "name": as_str}),
    "join": (Join, {"player": player_from_json}),
    "leave": (Leave, {"seat": as_int, "stand_in": level_from_json}),
    "back": (ComeBack, {"seat": as_int}),
    "end": (End, {}),
    "start": (Start, {}),
    "rules": (ChooseRules, {"rules": rules_from_json}),
    "series": (ChooseSeries, {"best_of": best_of_from_json}),
    "remove": (Remove, {"name": as_str}),
    "ping": (Ping, {}),
}
_NAMES = {kind: name for name, (kind, _fields) in _REQUESTS.items()}


@contextmanager
def reading() -> Iterator[None]:
    """Whatever is wrong with a message comes out as BadMessage."""
    try:
        yield
    except (*WRONG_SHAPE, RecursionError, BadRecord) as error:
        raise BadMessage from error


def decode(data: str | bytes) -> Message:
    with reading():
        message = as_dict(json.loads(as_str(data)))
        as_str(message["type"])
        return message


def hello_message(hello: Hello) -> Message:
    return {"type": "hello", "protocol": VERSION, **vars(hello)}


def read_hello(message: Message) -> Hello:
    check_version(message, "hello")
    with reading():
        return Hello(
            tuple(map(as_str, as_list(message.get("languages", [])))),
            maybe(as_str, message.get("name")),
            maybe(as_str, message.get("token")),
            as_bool(message.get("page", False)),
        )


def check_version(message: Message, kind: str) -> None:
    if message["type"] != kind:
        raise BadMessage
    if message.get("protocol") != VERSION:
        raise OtherVersion


def can_be_sent(request: Request) -> bool:
    """Tips and real dice are for one keyboard."""
    return type(request) in _NAMES


def is_move(request: Request | Ping) -> bool:
    """A move names the step of the game that it was made at, so that it can count only once."""
    return isinstance(request, intents.TurnIntent | intents.Undo)


def request_message(request: Request, step: int) -> Message:
    name = _NAMES[type(request)]
    fields = {field: _plain(getattr(request, field)) for field in _REQUESTS[name][1]}
    return {"type": name, "step": step, **fields}


def read_request(message: Message) -> tuple[Request | Ping, int | None]:
    """The request, and its step if it is a move."""
    with reading():
        kind, fields = _REQUESTS[message["type"]]
        request = kind(**{field: read(message[field]) for field, read in fields.items()})
        return request, as_int(message["step"]) if is_move(request) else None


def _plain(value: object) -> object:
    if isinstance(value, Player):
        return player_to_json(value)
    return rules_to_json(value) if isinstance(value, RuleSet) else value
