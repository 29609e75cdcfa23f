"""What a player can ask of a table. The engine's seat changes serve as intents too."""

from msgspec import Struct

from yahtzee_tui.engine import Box, Dice, SeatChange, Written
from yahtzee_tui.engine.record import NOTHING_TYPED


class RollDice(Struct, frozen=True):
    """Roll the dice that are not held."""


class ToggleHold(Struct, frozen=True):
    position: int


class Enter(Struct, frozen=True):
    """With real dice, `points` may stand in for the faces."""

    box: Box
    points: int | None = None


class TypeFace(Struct, frozen=True):
    """Fill in the first of the real dice that is blank."""

    face: int


class EraseFace(Struct, frozen=True):
    """Blank the typed die at `position`, or else the last one."""

    position: int | None = None


class TypeDice(Struct, frozen=True):
    """Set all five real dice; by default, blank them."""

    faces: Dice = NOTHING_TYPED


class SeeTip(Struct, frozen=True):
    """The player on turn is about to be shown a tip, and counts as assisted from here on."""


class Undo(Struct, frozen=True):
    """Take back a person's last entry, or the move that cut the game short."""


class SeeReview(Struct, frozen=True):
    """The best moves, or the playing strength, are about to be shown: undo ends for good."""


class Correct(Struct, frozen=True):
    """Put `written` in place of a cell that was filled from real dice."""

    seat: int
    box: Box
    written: Written


class Rename(Struct, frozen=True):
    """Correct a name, for this game and the rest of its series."""

    seat: int
    name: str


class Hurry(Struct, frozen=True):
    """Let the computer players play without pauses, up to the next person's turn."""


class PlayAgain(Struct, frozen=True):
    """Go on to the next game of the series."""


TurnIntent = RollDice | ToggleHold | Enter | TypeFace | EraseFace | TypeDice | SeeTip
RecordIntent = TurnIntent | Undo | SeeReview | Correct | Rename | SeatChange
Intent = RecordIntent | Hurry | PlayAgain
