"""What storage has done or met by itself, and the player should be told."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from yahtzee_tui.storage.errors import Obstacle
from yahtzee_tui.storage.rule_files import RuleFileError


@dataclass
class Rescued:
    """The database was damaged or gone, and has been made anew."""

    from_backup: int
    from_damaged: int
    """Games that the backup lacked, or held in an earlier state."""
    backup_time: datetime | None
    """None if there was no backup."""
    damaged_file: Path | None
    """Where the old file is kept. None if it was gone."""


@dataclass
class OldBackupKept:
    """The backup may hold games that the database lacks, so the new one did not replace it."""

    path: Path


@dataclass
class NotBackedUp:
    """The backup could not be refreshed. Any earlier one is still there."""

    path: Path
    obstacle: Obstacle


@dataclass
class GamesElsewhere:
    """A second folder holds games too, and is not in use."""

    folder: Path


@dataclass
class SettingsUnreadable:
    """The file is there, but cannot be opened."""

    path: Path


@dataclass
class SettingsNotJson:
    """The file is malformed from `line` on."""

    path: Path
    line: int
    kept: tuple[str, ...]
    """The keys that were read all the same."""


@dataclass
class BadSetting:
    """A value that cannot be used. Its default stands in."""

    path: Path
    line: int
    key: str


@dataclass
class BadSeat:
    """One of the remembered players, counted from 1, is left out. The others are kept."""

    path: Path
    line: int
    number: int


@dataclass
class RulesNotFound:
    """The remembered rule set is gone, or its file is bad. The default stands in."""

    path: Path
    line: int
    cause: RuleFileError


SettingsProblem = SettingsUnreadable | SettingsNotJson | BadSetting | BadSeat | RulesNotFound
News = Rescued | OldBackupKept | NotBackedUp | GamesElsewhere | SettingsProblem
