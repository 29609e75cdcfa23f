"""The refusals of storage that a caller tells apart. Any other is a plain `BadInput`."""

from yahtzee_tui.engine import BadInput, Phrase, Refusal


class Unavailable(Refusal):
    """Something cannot be read or written just now, through no fault in what was asked."""

    @property
    def not_saved(self) -> Phrase:
        """One line for the board: the value `cause` alone, where the message has one."""
        cause = self.values.get("cause")
        return Phrase("Not saved: {cause}.", cause=cause) if cause else self


class Behind(Unavailable):
    """Another process has changed the game since it was loaded."""


class DamagedGame(Unavailable):
    """The stored record of the game does not read."""


class NoSuchGame(BadInput):
    """No stored game has that number."""
