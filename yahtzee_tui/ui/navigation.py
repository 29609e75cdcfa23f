"""The messages with which a screen asks the app for another one."""

from dataclasses import dataclass

from textual.message import Message

from yahtzee_tui.play.controller import Controller


@dataclass
class OpenSetup(Message):
    """Close everything, and show the first screen."""

    continuing: bool = False
    """A game was left in the middle, so Enter goes back to it."""


@dataclass
class _OnGame(Message):
    """For a screen that follows a game."""

    controller: Controller


class OpenGame(_OnGame):
    """Close everything, and show the board; or the results, if the game is over."""


@dataclass
class OpenScorecard(_OnGame):
    """Everyone's whole card."""

    from_records: bool = False
    correcting: bool = False


class OpenReview(_OnGame):
    pass


class OpenPlayers(_OnGame):
    pass


class OpenRecords(Message):
    pass


class OpenLearn(Message):
    pass


class OpenGuide(Message):
    """The guided first game."""


class OpenHost(Message):
    """Open a table for other devices, with the remembered rules; or show the one that is open."""
