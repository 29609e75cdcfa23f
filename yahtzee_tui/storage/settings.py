"""The remembered choices. A file or a value that does not read gives way to the default."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields
from enum import StrEnum
from pathlib import Path
from typing import Any

from yahtzee_tui.engine import DEFAULT_RULES, RULE_SETS, Level, Player, RuleSet
from yahtzee_tui.engine.players import MAX_NAME_LENGTH, MAX_PLAYERS, clean_name
from yahtzee_tui.paths import data_folder, write_atomically


class Theme(StrEnum):
    DARK = "dark"
    LIGHT = "light"


class Pace(StrEnum):
    """How fast computer players move."""

    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"


@dataclass(frozen=True)
class Settings:
    players: tuple[Player, ...] = (Player(""),)
    """An empty name stands for the default one, in whichever language is in use."""
    rules: RuleSet = DEFAULT_RULES
    real_dice: bool = False
    language: str | None = None
    """None follows the locale."""
    theme: Theme = Theme.DARK
    pace: Pace = Pace.NORMAL
    coach: bool = False
    animation: bool = True
    ascii: bool = False


def load_settings() -> Settings:
    document = _document()
    values: dict[str, Any] = {}
    for field in fields(Settings):
        with suppress(LookupError, TypeError, ValueError):
            values[field.name] = _READERS.get(field.name, _flag)(document[field.name])
    return Settings(**values)


def remember(**changes: Any) -> None:
    """Store these settings and leave the rest, a later version's too.

    If that fails, they last for this run only.
    """
    if "players" in changes:
        changes["players"] = [vars(player) for player in changes["players"]]
    if "rules" in changes:
        changes["rules"] = changes["rules"].key
    with suppress(OSError):
        write_atomically(_path(), json.dumps(_document() | changes, indent=2).encode())


def _document() -> dict[str, Any]:
    try:
        document = json.loads(_path().read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return document if isinstance(document, dict) else {}


def _path() -> Path:
    return data_folder() / "settings.json"


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise TypeError(value)
    return value


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return clean_name(value)[:MAX_NAME_LENGTH]


def _players(seats: list[dict[str, Any]]) -> tuple[Player, ...]:
    if not 1 <= len(seats) <= MAX_PLAYERS:
        raise ValueError(seats)
    return tuple(
        Player(_text(seat["name"]), None if seat["bot"] is None else Level(seat["bot"]))
        for seat in seats
    )


_READERS: dict[str, Callable[[Any], object]] = {
    "players": _players,
    "rules": RULE_SETS.__getitem__,
    "language": _text,
    "theme": Theme,
    "pace": Pace,
}
