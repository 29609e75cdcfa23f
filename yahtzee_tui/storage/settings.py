"""The remembered choices. A part of the file that does not read costs only itself."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any

from yahtzee_tui.engine import DEFAULT_RULES, Player, RuleSet
from yahtzee_tui.engine.players import MAX_NAME_LENGTH, MAX_PLAYERS, clean_name
from yahtzee_tui.engine.rule_description import build_rules, describe
from yahtzee_tui.paths import data_folder, dated_path, write_atomically
from yahtzee_tui.storage.formats.loose_json import Member, first_faulty_line, readable_members
from yahtzee_tui.storage.formats.move_json import level_from_json, player_to_json
from yahtzee_tui.storage.formats.record_json import best_of_from_json
from yahtzee_tui.storage.formats.strict_json import WRONG_SHAPE, as_bool, as_str, maybe
from yahtzee_tui.storage.news import (
    BadSeat,
    BadSetting,
    RulesNotFound,
    SettingsNotJson,
    SettingsProblem,
    SettingsUnreadable,
)
from yahtzee_tui.storage.rule_files import RuleFileError, find_rules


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


_KEYS = tuple(setting.name for setting in fields(Settings))


@dataclass
class _Reading:
    """What the settings file holds, and what came of it."""

    content: bytes = b""
    document: dict[str, Any] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    problems: list[SettingsProblem] = field(default_factory=list)


def load_settings() -> Settings:
    return Settings(**_read().values)


def settings_problems() -> list[SettingsProblem]:
    """What is wrong in the file. Ask before `remember`, which may write a sound one."""
    return _read().problems


def remember(**changes: Any) -> None:
    """Store these settings and leave the rest, a later version's too.

    If that fails, they last for this run only.
    """
    if "players" in changes:
        changes["players"] = [*map(player_to_json, changes["players"])]
    if rules := changes.get("rules"):
        changes["rules"] = rules.key if _is_found_by_key(rules) else describe(rules)
    path, old = _path(), _read()
    if SettingsUnreadable(path) in old.problems:
        return
    with suppress(OSError):
        if any(_would_be_overwritten(problem, changes) for problem in old.problems):
            write_atomically(dated_path(path, "damaged"), old.content)
        if (content := json.dumps(old.document | changes, indent=2).encode()) != old.content:
            write_atomically(path, content)


def _is_found_by_key(rules: RuleSet) -> bool:
    """Not so for a rule file outside the rules folder, which is remembered whole."""
    try:
        return find_rules(rules.key) == rules
    except RuleFileError:
        return False


def _would_be_overwritten(problem: SettingsProblem, changes: dict[str, Any]) -> bool:
    match problem:
        case BadSetting(key=key):
            return key in changes
        case RulesNotFound():
            return "rules" in changes
        case BadSeat():
            return "players" in changes
    return True


def _path() -> Path:
    return data_folder() / "settings.json"


def _read() -> _Reading:
    path = _path()
    try:
        content = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return _Reading()
    except OSError:
        return _Reading(problems=[SettingsUnreadable(path)])
    text = content.decode(json.detect_encoding(content), errors="replace")
    if not text.strip():
        return _Reading()
    members = readable_members(text)
    reading = _Reading(content, {key: member.value for key, member in members.items()})
    for key in _KEYS:
        if key in members:
            _read_setting(reading, path, key, members[key])
    if line := first_faulty_line(text):
        reading.problems.insert(0, SettingsNotJson(path, line, tuple(reading.values)))
        # The keys within a broken value would pass for settings of a later version.
        reading.document = {key: members[key].value for key in _KEYS if key in members}
    return reading


def _read_setting(reading: _Reading, path: Path, key: str, member: Member) -> None:
    try:
        if key == "players":
            players, left_out = _players(member.value)
            reading.values[key] = players
            reading.problems += [BadSeat(path, member.line, number) for number in left_out]
        else:
            reading.values[key] = _READERS.get(key, as_bool)(member.value)
    except RuleFileError as error:
        reading.problems.append(RulesNotFound(path, member.line, error))
    except WRONG_SHAPE:
        reading.problems.append(BadSetting(path, member.line, key))


def _players(seats: Any) -> tuple[tuple[Player, ...], list[int]]:
    """The players that read, and the numbers of those that do not."""
    if not isinstance(seats, list) or len(seats) > MAX_PLAYERS:
        raise ValueError(seats)
    players, left_out = [], []
    for number, seat in enumerate(seats, 1):
        try:
            name = _name(seat["name"])[:MAX_NAME_LENGTH]
            level = level_from_json(maybe(_word, seat.get("bot")))
            players.append(Player(name, level))
        except WRONG_SHAPE:
            left_out.append(number)
    if not players:
        raise ValueError(seats)
    return tuple(players), left_out


def _rules(value: object) -> RuleSet:
    return find_rules(value) if isinstance(value, str) else build_rules(value)


def _word(value: object) -> str:
    return as_str(value).strip().lower()


def _name(value: object) -> str:
    return clean_name(as_str(value))


_READERS: dict[str, Callable[[Any], object]] = {
    "rules": _rules,
    "best_of": best_of_from_json,
    "language": partial(maybe, _name),
    "theme": partial(maybe, _name),
    "pace": lambda value: Pace(_word(value)),
}
