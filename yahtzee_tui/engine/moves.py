"""The moves of a game, and the choices behind them."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from yahtzee_tui.engine.boxes import Box
from yahtzee_tui.engine.card import Card
from yahtzee_tui.engine.dice import Dice
from yahtzee_tui.engine.players import Level, Player


class Roll(Struct, frozen=True):
    """The positions (from 0) of the dice that were kept, and all five faces afterwards."""

    kept: frozenset[int]
    faces: Dice


class Entry(Struct, frozen=True):
    box: Box
    points: int | None = None
    """Given only for real dice whose faces were not typed."""
    served: bool = False
    """Given only for real dice: they came with the turn's first roll."""


class OutOfTurn(Struct, frozen=True):
    """With real dice, the next turn to be written down is this seat's."""

    seat: int


class Join(Struct, frozen=True):
    """A new player takes the next seat, and plays the missed turns first."""

    player: Player


class Leave(Struct, frozen=True):
    """A computer player of the level `stand_in` plays on; without one, the turns are dropped."""

    seat: int
    stand_in: Level | None = None


class ComeBack(Struct, frozen=True):
    """A player who left takes the seat back, and plays any missed turns first."""

    seat: int


class LastRound(Struct, frozen=True):
    """The game stops once everyone has had this many turns, and the leader wins."""

    round: int


class End(Struct, frozen=True):
    """The game stops before the cards are full, with no winner."""


SeatChange = Join | Leave | ComeBack | LastRound | End
Move = Roll | Entry | OutOfTurn | SeatChange


class Keep(Struct, frozen=True):
    """The choice to roll again with these faces held: sorted, none to four of them."""

    faces: Dice


Choice = Keep | Box


@dataclass(frozen=True)
class Position:
    """All that a player may know when choosing: no seed, and so no coming dice."""

    card: Card
    dice: Dice
    rolls_left: int
    rivals: tuple[Card, ...] = ()
    """The cards of the others who are still in the game."""

    @property
    def served(self) -> bool:
        """Whether the dice came with the turn's first roll."""
        return self.rolls_left == self.card.rules.rolls - 1

    @property
    def legal_points(self) -> dict[Box, int]:
        return self.card.legal_points(self.dice, self.served)


class Turn(NamedTuple):
    """A finished turn, and all that it added to the card."""

    seat: int
    round: int
    dice: Dice
    """Empty where only the points of real dice were given."""
    box: Box
    points: int
    yahtzee_bonus: int
    upper_bonus: int
    five_alike: bool
    real_dice: bool
    served: bool
    """The dice came with the turn's first roll."""
    by_computer: bool
    moves: tuple[int, ...]
    """Where its rolls and its entry stand in the game's moves."""
