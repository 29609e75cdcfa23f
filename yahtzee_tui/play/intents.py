"""What a player can ask of a table. The engine's seat changes serve as intents too."""

from dataclasses import dataclass
from typing import NamedTuple

from yahtzee_tui.engine import Box, Dice, SeatChange, Written
from yahtzee_tui.storage.record import NOTHING_TYPED


@dataclass(frozen=True)
class _Plain:
    """An intent with no details. They share this, as each dataclass slows the start."""


class RollDice(_Plain):
    """Roll the dice that are not held."""


class ToggleHold(NamedTuple):
    position: int


class Enter(NamedTuple):
    """With real dice, `points` may stand in for the faces."""

    box: Box
    points: int | None = None


class TypeFace(NamedTuple):
    """Fill in the first of the real dice that is blank."""

    face: int


class EraseFace(NamedTuple):
    """Blank the typed die at `position`, or else the last one."""

    position: int | None = None


class TypeDice(NamedTuple):
    """Set all five real dice; by default, blank them."""

    faces: Dice = NOTHING_TYPED


class SeeTip(_Plain):
    """The player on turn is about to be shown a tip, and counts as assisted from here on."""


class Undo(_Plain):
    """Take back a person's last entry, or the move that cut the game short."""


class SeeReview(_Plain):
    """The best moves, or the playing strength, are about to be shown: undo ends for good."""


class Correct(NamedTuple):
    """Put `written` in place of a cell that was filled from real dice."""

    seat: int
    box: Box
    written: Written


class Rename(NamedTuple):
    """Correct a name, for this game and the rest of its series."""

    seat: int
    name: str


class Hurry(_Plain):
    """Let the computer players play without pauses, up to the next person's turn."""


class PlayAgain(_Plain):
    """Go on to the next game of the series."""


TurnIntent = RollDice | ToggleHold | Enter | TypeFace | EraseFace | TypeDice | SeeTip
RecordIntent = TurnIntent | Undo | SeeReview | Correct | Rename | SeatChange
Intent = RecordIntent | Hurry | PlayAgain
