"""What a player can ask of a table. The engine's seat changes serve as intents too."""

from typing import NamedTuple

from yahtzee_tui.engine import Box, Dice, SeatChange, Written
from yahtzee_tui.engine.distinct import distinct
from yahtzee_tui.storage.record import NOTHING_TYPED


@distinct
class RollDice(NamedTuple):
    """Roll the dice that are not held."""


@distinct
class ToggleHold(NamedTuple):
    position: int


@distinct
class Enter(NamedTuple):
    """With real dice, `points` may stand in for the faces."""

    box: Box
    points: int | None = None


@distinct
class TypeFace(NamedTuple):
    """Fill in the first of the real dice that is blank."""

    face: int


@distinct
class EraseFace(NamedTuple):
    """Blank the typed die at `position`, or else the last one."""

    position: int | None = None


@distinct
class TypeDice(NamedTuple):
    """Set all five real dice; by default, blank them."""

    faces: Dice = NOTHING_TYPED


@distinct
class SeeTip(NamedTuple):
    """The player on turn is about to be shown a tip, and counts as assisted from here on."""


@distinct
class Undo(NamedTuple):
    """Take back a person's last entry, or the move that cut the game short."""


@distinct
class SeeReview(NamedTuple):
    """The best moves, or the playing strength, are about to be shown: undo ends for good."""


@distinct
class Correct(NamedTuple):
    """Put `written` in place of a cell that was filled from real dice."""

    seat: int
    box: Box
    written: Written


@distinct
class Rename(NamedTuple):
    """Correct a name, for this game and the rest of its series."""

    seat: int
    name: str


@distinct
class Hurry(NamedTuple):
    """Let the computer players play without pauses, up to the next person's turn."""


@distinct
class PlayAgain(NamedTuple):
    """Go on to the next game of the series."""


TurnIntent = RollDice | ToggleHold | Enter | TypeFace | EraseFace | TypeDice | SeeTip
RecordIntent = TurnIntent | Undo | SeeReview | Correct | Rename | SeatChange
Intent = RecordIntent | Hurry | PlayAgain
