"""What can go wrong with stored things."""

from enum import Enum, auto
from pathlib import Path

from yahtzee_tui.engine import BadInput, IllegalMove, RuleSet
from yahtzee_tui.engine.rule_errors import BadRules


class StorageError(Exception):
    """Something could not be read or written."""


class Obstacle(Enum):
    BUSY = auto()
    FULL = auto()
    NO_ACCESS = auto()
    NEWER_VERSION = auto()
    NO_LOCKS = auto()
    OLD_SQLITE = auto()
    REPAIRING = auto()


class Unavailable(StorageError):
    """The database cannot be used just now. It has not been harmed."""

    def __init__(self, obstacle: Obstacle, path: Path) -> None:
        super().__init__(obstacle, path)
        self.obstacle = obstacle
        self.path = path


class _AboutGame(StorageError):
    def __init__(self, game_id: int) -> None:
        super().__init__(game_id)
        self.game_id = game_id


class NoSuchGame(_AboutGame):
    """No game has this id."""


class DamagedGame(_AboutGame):
    """The stored record of this game does not read."""


class Behind(_AboutGame):
    """Another process has changed this game since it was loaded."""


class PlayedTogether(_AboutGame):
    """Two names to be merged both played in this game, so they are two people."""


class BadRecord(StorageError):
    """Not a valid record of a game."""


class TooLarge(BadRecord):
    """Far larger than any game's record."""


class TooDeep(BadRecord):
    """Nested more deeply than any game's record."""


class NotJson(BadRecord):
    """Not JSON from `line` on, counting from 1."""

    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


class NotUnicode(BadRecord):
    """Not text in any encoding that JSON allows."""


class UnknownRules(BadRecord):
    """A rule set that this version lacks."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.key = key


class BadCustomRules(BadRecord):
    """The rules that it carries are no valid rule set."""

    def __init__(self, cause: BadRules) -> None:
        super().__init__(cause)
        self.cause = cause


class NewerRecord(BadRecord):
    """Written by a later version of the program."""


class BadField(BadRecord):
    """A field that is missing, or holds the wrong kind of value."""

    def __init__(self, field: str) -> None:
        super().__init__(field)
        self.field = field


class BadSeats(BadRecord):
    """Its players could not have been seated."""

    def __init__(self, cause: BadInput) -> None:
        super().__init__(cause)
        self.cause = cause


class BadMove(BadRecord):
    """Move `number`, from 1, is illegal; or it is no move at all, if there is no `cause`."""

    def __init__(self, number: int, rules: RuleSet, cause: IllegalMove | None = None) -> None:
        super().__init__(number, cause)
        self.number = number
        self.rules = rules
        self.cause = cause


class SourceFault(Enum):
    NO_GAMES = auto()
    DAMAGED = auto()
    NEWER_VERSION = auto()


class BadSource(Exception):
    """Something that was to be imported cannot be. The store itself is well."""

    def __init__(self, path: Path, cause: SourceFault | StorageError | OSError) -> None:
        super().__init__(path, cause)
        self.path = path
        self.cause = cause
