"""A player's place in a game."""

from typing import NamedTuple

from yahtzee_tui.engine.card import Card
from yahtzee_tui.engine.dice import Dice
from yahtzee_tui.engine.players import Level, Player


class Seat(NamedTuple):
    player: Player
    card: Card
    dropped: bool = False
    """The player has left, and nobody plays the remaining turns."""
    stand_in: Level | None = None
    """The computer player that plays while the player is gone."""
    helped: bool = False
    """A stand-in has made a move."""

    # The turn in progress belongs to the seat, so that leaving and coming back gives no new roll.
    dice: Dice = ()
    rolls: tuple[int, ...] = ()
    """Where this turn's rolls stand in the game's moves."""
    typed: bool = False
    """The dice are real ones, of which the game knows only the final faces."""

    @property
    def computer(self) -> Level | None:
        """The level that plays the seat just now, unless a person does."""
        return self.stand_in or self.player.bot

    @property
    def gone(self) -> bool:
        return self.dropped or self.stand_in is not None

    @property
    def has_turns(self) -> bool:
        return bool(self.card.open_boxes) and not self.dropped

    @property
    def own_work(self) -> bool:
        """Whether the card is full, and its player filled all of it."""
        return not (self.card.open_boxes or self.helped)
