"""A player's place in a game, and whose turn is next."""

from typing import NamedTuple

from yahtzee_tui.engine.card import Card
from yahtzee_tui.engine.dice import Dice
from yahtzee_tui.engine.moves import ComeBack, Leave
from yahtzee_tui.engine.players import MAX_PLAYERS, Level, Player
from yahtzee_tui.engine.refusal import IllegalMove
from yahtzee_tui.engine.rules import RuleSet


class Seat(NamedTuple):
    player: Player
    card: Card
    rounds: int
    """The turns that it gets: one for each box, unless a last round was called."""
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

    @classmethod
    def taken(cls, player: Player, rules: RuleSet, rounds: int) -> "Seat":
        return cls(player, Card(rules, head_start=player.head_start), rounds)

    @property
    def computer(self) -> Level | None:
        """The level that plays the seat just now, unless a person does."""
        return self.stand_in or self.player.bot

    @property
    def gone(self) -> bool:
        return self.dropped or self.stand_in is not None

    @property
    def has_turns(self) -> bool:
        return len(self.card.filled) < self.rounds and not self.dropped

    @property
    def own_work(self) -> bool:
        """Whether the card is full, and its player filled all of it."""
        return not (self.card.open_boxes or self.helped)

    def rolled(self, dice: Dice, move_number: int, typed: bool) -> "Seat":
        rolls = (*self.rolls, move_number)
        return self._replace(helped=self.helped or self.gone, dice=dice, rolls=rolls, typed=typed)

    def entered(self, card: Card) -> "Seat":
        """With its turn over, and `card` as the result."""
        helped = self.helped or self.gone
        return Seat(self.player, card, self.rounds, stand_in=self.stand_in, helped=helped)

    def after(self, move: Leave | ComeBack) -> "Seat":
        if isinstance(move, Leave):
            seat = self._replace(dropped=move.stand_in is None, stand_in=move.stand_in)
        else:
            seat = self._replace(dropped=False, stand_in=None)
        if seat == self or len(self.card.filled) == self.rounds:
            raise IllegalMove("There is nothing to change for this player.")
        return seat


def next_to_play(seats: tuple[Seat, ...], first: int) -> int:
    """Whoever has had the fewest turns, so that those who joined late catch up first."""

    def order(number: int) -> tuple[bool, bool, int, int]:
        seat, after_first = seats[number], (number - first) % MAX_PLAYERS
        return not seat.has_turns, seat.dropped, len(seat.card.filled), after_first

    return min(range(len(seats)), key=order)
