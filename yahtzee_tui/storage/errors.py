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
    """Another process has changed this game since it was loaded."""

    def __init__(self, game_id: int) -> None:
        line = Phrase("Game {id} has been changed in another window.", id=game_id)
        super().__init__(line.message, **line.values)


class DamagedGame(Unavailable):
    """The stored record of this game does not read."""

    def __init__(self, game_id: int) -> None:
        line = Phrase(
            "Game {id} is damaged and cannot be opened. Records can delete it.", id=game_id
        )
        super().__init__(line.message, **line.values)
        self.game_id = game_id


class NoSuchGame(BadInput):
    def __init__(self, game_id: int) -> None:
        line = Phrase("There is no game {id}: “yahtzee-tui history” lists them.", id=game_id)
        super().__init__(line.message, **line.values)
