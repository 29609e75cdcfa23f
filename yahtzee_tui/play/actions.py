"""What a device can ask of a table. On the wire each is an object with its name as `type`."""

from typing import Any

from msgspec import Struct

from yahtzee_tui.engine import Box, Dice, Level, Written


class _Action(Struct, frozen=True, tag=True):
    pass


class _OnPerson(_Action, frozen=True):
    person: str


# The turn


class RollDice(_Action, frozen=True):
    """Roll the dice that are not held."""


class ToggleHold(_Action, frozen=True):
    position: int


class Enter(_Action, frozen=True):
    """Put the dice that are showing in a box. Of real ones it says if they were the first roll."""

    box: Box
    served: bool = False


class TypeFace(_Action, frozen=True):
    """Fill in the first of the real dice that is blank."""

    face: int


class EraseFace(_Action, frozen=True):
    """Blank the typed die at `position`, or else the last one."""

    position: int | None = None


class ClearFaces(_Action, frozen=True):
    """Blank all five real dice."""


class SeeTip(_Action, frozen=True):
    """The player on turn is about to be shown a tip, and counts as assisted from here on."""


# The game


class Write(_Action, frozen=True):
    """Fill any open cell from real dice: by their five faces, or else by their points."""

    seat: int
    box: Box
    dice: Dice = ()
    points: int | None = None
    served: bool = False

    @property
    def written(self) -> Written:
        return Written(self.box, self.dice, self.points, self.served)


class Correct(_Action, frozen=True):
    """Replace a cell of real dice, in any box or column. With nothing, it is open again."""

    seat: int
    box: Box
    to: Write | None = None


class Undo(_Action, frozen=True):
    """Take back a person's last entry, or the move that cut the game short."""


class SeeReview(_Action, frozen=True):
    """The best moves, or the playing strength, are about to be shown: undo ends."""


class Hurry(_Action, frozen=True):
    """Let the computer players play without pauses, up to the next person's turn."""


class Start(_Action, frozen=True):
    """Begin the next game, with those who are seated."""


class CallLastRound(_Action, frozen=True):
    """Everyone gets as many turns as whoever is furthest, and the leader wins."""


class EndGame(_Action, frozen=True):
    """Stop now, with no winner."""


# The people


class AddPerson(_Action, frozen=True):
    """Someone for whom this device plays. Without a name, they are given one."""

    name: str = ""


class AddComputer(_Action, frozen=True):
    level: Level


class Rename(_OnPerson, frozen=True):
    name: str


class SetLevel(_OnPerson, frozen=True):
    level: Level


class SetHeadStart(_OnPerson, frozen=True):
    points: int


class Reorder(_OnPerson, frozen=True):
    """Change places with the next player above or below."""

    up: bool


class Shuffle(_Action, frozen=True):
    """Draw lots for the order of play."""


class Sit(_OnPerson, frozen=True):
    """Take one's card back; or else a seat in the next game."""


class SitOut(_OnPerson, frozen=True):
    """Only watch from now on. Any turns that are left are dropped."""


class StandIn(_OnPerson, frozen=True):
    """Let a computer play for them."""

    level: Level


class DealIn(_OnPerson, frozen=True):
    """Bring a watcher into the game in play: on a new card, or on one that was left."""

    seat: int | None = None


class Remove(_OnPerson, frozen=True):
    """Leave the table, or be sent from it."""


# The devices


class OfferSeat(_OnPerson, frozen=True):
    """Get a one-time code with which another device takes over."""


class KeepSeat(_OnPerson, frozen=True):
    """Make that code useless."""


class TakeSeat(_Action, frozen=True):
    code: str


class Claim(_OnPerson, frozen=True):
    """Ask to play for them on this device."""


class Answer(_Action, frozen=True):
    """To what that device asks. A no to oneself withdraws it."""

    device: str
    yes: bool


class NewLink(_Action, frozen=True):
    """Open the table to other devices; or, if it is open, make its old link useless."""


class CloseLink(_Action, frozen=True):
    """Go back to one keyboard, which then plays for everyone."""


class Lock(_Action, frozen=True):
    """Whether newcomers wait for the host's yes."""

    on: bool


# The settings


class SetRules(_Action, frozen=True):
    rules: str | dict[str, Any]
    """As `rules_to_json` gives them."""


class SetSeries(_Action, frozen=True):
    best_of: int | None


class SetDice(_Action, frozen=True):
    real: bool


class SetTips(_Action, frozen=True):
    on: bool


Typing = TypeFace | EraseFace | ClearFaces
TurnAction = RollDice | ToggleHold | Enter | Typing | SeeTip
GameAction = TurnAction | Write | Correct | Undo | SeeReview | CallLastRound | EndGame
SeatAction = Rename | SetLevel | SetHeadStart | Reorder | Sit | SitOut | StandIn | DealIn | Remove
PeopleAction = AddPerson | AddComputer | Shuffle | SeatAction
DeviceAction = OfferSeat | KeepSeat | TakeSeat | Claim | Answer | NewLink | CloseLink | Lock
Setting = SetRules | SetSeries | SetDice | SetTips
Action = GameAction | Hurry | Start | PeopleAction | DeviceAction | Setting
