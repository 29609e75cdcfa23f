"""What a game refuses. The words for each live in `i18n`."""

from yahtzee_tui.engine.boxes import Box


class IllegalMove(ValueError):
    """A move that the rules do not allow. The game is as it was."""


class GameOver(IllegalMove):
    """Every card is full, or the game was ended early."""


class NotRolled(IllegalMove):
    """The turn's first roll is still to come."""


class NoRollsLeft(IllegalMove):
    """The turn has had all its rolls."""


class AllHeld(IllegalMove):
    """A roll needs at least one free die."""


class BadDice(IllegalMove):
    """The faces are not five numbers from 1 to 6."""


class BadHold(IllegalMove):
    """The dice said to be kept are not among those rolled."""


class NothingToUndo(IllegalMove):
    """No person has made an entry yet."""


class RolledSince(IllegalMove):
    """A person has rolled since the last entry, and a person's roll stands."""


class SeatsChangedSince(IllegalMove):
    """Someone has come or gone since the last entry."""


class UndoClosed(IllegalMove):
    """The review has shown the best moves, so the game stands."""


class ComputersTurn(IllegalMove):
    """A person may not move for a computer player."""


class NotYourTurn(IllegalMove):
    """A player may move only for their own seat."""


class NotYourEntry(IllegalMove):
    """At a shared table, only the player who made an entry may undo it."""


class NotYours(IllegalMove):
    """Only the host, or the player concerned, may do this."""


class NoTips(IllegalMove):
    """Neither the daily game nor a shared table has tips."""


class DailyIsSolo(IllegalMove):
    """The daily game's player cannot be joined, replaced or renamed."""


class NotFinished(IllegalMove):
    """The game is still going on."""


class PlayedElsewhere(IllegalMove):
    """Another window has played on, and the game is now as that one left it."""


class NoSuchSeat(IllegalMove):
    """No player has this number."""


class NothingToChange(IllegalMove):
    """The seat is as asked already, or has no turn left."""


class LastPlayer(IllegalMove):
    """Nobody would be left to play."""


class NotRealDice(IllegalMove):
    """Points stand in only for real dice whose faces are not known."""


class NotCorrectable(IllegalMove):
    """Only a cell that was filled from real dice can be corrected."""


class BadPoints(IllegalMove):
    """No dice score that in the box."""

    def __init__(self, box: Box, possible: list[int]) -> None:
        super().__init__(box, possible)
        self.box = box
        self.possible = possible


class BreaksOtherEntry(IllegalMove):
    """After a correction, the entry that round `round` made in `box` would be illegal."""

    def __init__(self, round_number: int, box: Box, cause: IllegalMove) -> None:
        super().__init__(round_number, box, cause)
        self.round = round_number
        self.box = box
        self.cause = cause


class DiceNotTyped(IllegalMove):
    """Not all faces of the real dice are known yet."""


class AllTyped(IllegalMove):
    """There is no sixth die to type."""


class NoSuchBox(IllegalMove):
    """The card of this rule set has no such box."""


class BoxFilled(IllegalMove):
    """The box holds points already."""

    def __init__(self, box: Box) -> None:
        super().__init__(box)
        self.box = box


class BoxBarred(IllegalMove):
    """The box is open, but the extra-Yahtzee rule demands one of `allowed`."""

    def __init__(self, allowed: tuple[Box, ...]) -> None:
        super().__init__(allowed)
        self.allowed = allowed


class BadPlayers(ValueError):
    """Players who cannot be seated."""


class PlayerCount(BadPlayers):
    """Too few or too many players."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.count = count


class EmptyName(BadPlayers):
    """A name with nothing to show."""


class _BadName(BadPlayers):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


class NameTooLong(_BadName):
    """A name of more characters than a card has room for."""


class DuplicateName(_BadName):
    """Two seats that would be the same player."""
