"""The remembered choices. A wrong value costs only itself."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import Any

import json5
from msgspec import Struct

from yahtzee_tui.engine import DEFAULT_RULES, BadInput, Level, Phrase, Player, Refusal, RuleSet
from yahtzee_tui.engine.players import (
    MAX_HEAD_START,
    MAX_NAME_LENGTH,
    MAX_PLAYERS,
    clean_name,
    seated,
)
from yahtzee_tui.engine.rule_description import build_rules, describe
from yahtzee_tui.engine.series import SERIES_LENGTHS
from yahtzee_tui.paths import data_folder, dated_path, write_atomically
from yahtzee_tui.storage import codec
from yahtzee_tui.storage.rule_files import find_rules

_MAX_BYTES = 64_000


class Pace(StrEnum):
    """How fast computer players move."""

    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"


@dataclass(frozen=True)
class Settings:
    """What is remembered from one run to the next."""

    players: tuple[Player, ...] = (Player(""),)
    """An empty name stands for the default one, in whichever language is in use."""
    rules: RuleSet = DEFAULT_RULES
    real_dice: bool = False
    best_of: int | None = None
    """The length of a series. None is a single game."""
    language: str | None = None
    """None follows the locale."""
    theme: str | None = None
    """`dark`, `light` or the name of a Textual theme. None until the player chooses."""
    pace: Pace = Pace.NORMAL
    coach: bool = False
    animation: bool = True
    ascii: bool = False
    sorted_dice: bool = False
    chances: bool = True
    """Whether the board shows each player's chance of winning."""
    aim_at_record: bool = False
    tip_warning_seen: bool = False
    guide_offered: bool = False


class _Seat(Struct):
    name: str
    bot: str | None = None
    head_start: int = 0


def load_settings() -> Settings:
    return _read()[0]


def settings_problems() -> list[Phrase]:
    """What is wrong in the file. Ask before `remember`, which may replace a wrong value."""
    return _read()[1]


def remember(**changes: Any) -> None:
    """Store these settings and leave the rest, a later version's too.

    If the file cannot be read or written, it stays as it is, and they last for this run only.
    """
    if "players" in changes:
        changes["players"] = [
            {"name": player.name, "bot": player.bot}
            | ({"head_start": player.head_start} if player.head_start else {})
            for player in changes["players"]
        ]
    if rules := changes.get("rules"):
        changes["rules"] = rules.key if _is_found_by_key(rules) else describe(rules)
    with suppress(BadInput, OSError):
        document = _document()
        if document | changes != document:
            _keep_comments()
            write_atomically(_path(), json.dumps(document | changes, indent=2).encode())


def _keep_comments() -> None:
    """Writing would drop them, so a file that is more than plain JSON is copied first."""
    content = _path().read_bytes() if _path().exists() else b""
    try:
        json.loads(content or "{}")
    except ValueError:
        write_atomically(dated_path(_path(), "old"), content)


def _is_found_by_key(rules: RuleSet) -> bool:
    """Not so for a rule file outside the rules folder, which is remembered whole."""
    try:
        return find_rules(rules.key) == rules
    except Refusal:
        return False


def _path() -> Path:
    return data_folder() / "settings.json"


def _document() -> dict[str, Any]:
    """Raises BadInput."""
    try:
        content = _path().read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise BadInput("It cannot be read: {cause}.", cause=error.strerror) from None
    return _parsed(content)


@lru_cache(maxsize=1)
def _parsed(content: bytes) -> dict[str, Any]:
    """People edit it, so it may have comments and trailing commas. The parser is slow."""
    codec.require_small(content, _MAX_BYTES)
    text = codec.text_of(content)
    try:
        document = json5.loads(text) if text.strip() else {}
    except (ValueError, RecursionError) as error:
        place = re.match(r"<string>:(\d+)", str(error))
        raise BadInput("It is not JSON at line {line}.", line=place[1] if place else 1) from None
    return codec.convert(document, dict[str, Any])


def _read() -> tuple[Settings, list[Phrase]]:
    try:
        document = _document()
    except BadInput as reason:
        problem = Phrase(
            "{path}: {reason} Until it is mended or removed, no setting is read or stored.",
            path=_path(),
            reason=reason,
        )
        return Settings(), [problem]
    values: dict[str, Any] = {}
    reasons: list[Phrase] = []
    for field in fields(Settings):
        if (key := field.name) not in document:
            continue
        try:
            if key == "players":
                values[key] = _players(document[key], reasons) or Settings.players
            else:
                values[key] = _value(key, document[key], field.type)
        except Refusal as reason:
            reasons.append(reason if key == "rules" else codec.bad_field(key))
    return Settings(**values), [
        Phrase("{path}: {reason} The other settings are kept.", path=_path(), reason=reason)
        for reason in reasons
    ]


def _value(key: str, value: object, kind: Any) -> object:
    if key == "rules":
        return find_rules(value) if isinstance(value, str) else build_rules(value)
    if key == "best_of" and value not in (None, *SERIES_LENGTHS):
        raise codec.bad_field(key)
    if isinstance(value, str):
        value = clean_name(value.lower())
    return codec.convert(value, kind)


def _players(value: object, reasons: list[Phrase]) -> tuple[Player, ...]:
    """Those that read. Why each of the others does not is added to `reasons`."""
    seats = codec.convert(value, list[Any])
    if not 1 <= len(seats) <= MAX_PLAYERS:
        raise codec.bad_field("players")
    players: list[Player] = []
    for number, each in enumerate(seats, 1):
        try:
            seat = codec.convert(each, _Seat)
            level = None if seat.bot is None else Level(seat.bot.strip().lower())
            head_start = min(max(seat.head_start, 0), MAX_HEAD_START)
            player = Player(clean_name(seat.name)[:MAX_NAME_LENGTH], level, head_start)
            if player.name:
                seated([*(each for each in players if each.name), player])  # refuses a namesake
            players.append(player)
        except ValueError:
            reasons.append(
                Phrase(
                    "Player {number} in “players” has a wrong “name” or “bot”, and is left out.",
                    number=number,
                )
            )
    return tuple(players)
