"""What a game refuses. The words for each live in `i18n`."""

from yahtzee_tui.engine.boxes import Box


class IllegalMove(ValueError):
    """A move that the rules do not allow. The game is as it was."""


class GameOver(IllegalMove):
    """Every card is full."""


class NotRolled(IllegalMove):
    """The turn's first roll is still to come."""


class NoRollsLeft(IllegalMove):
    """The turn has had all its rolls."""


class AllHeld(IllegalMove):
    """A roll needs at least one free die."""


class BadDice(IllegalMove):
    """The faces are not five numbers from 1 to 6."""


class BadHold(IllegalMove):
    """The dice said to be kept are not the dice on the table."""


class NothingToUndo(IllegalMove):
    """No person has made an entry yet."""


class RolledSince(IllegalMove):
    """A person has rolled since the last entry, and a person's roll stands."""


class UndoClosed(IllegalMove):
    """The review has shown the best moves, so the game stands."""


class ComputersTurn(IllegalMove):
    """A person may not move for a computer player."""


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
    """A table that cannot be seated."""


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
