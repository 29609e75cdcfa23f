"""The moves of a game, and the choices behind them."""

from dataclasses import dataclass
from typing import NamedTuple

from yahtzee_tui.engine.boxes import Box
from yahtzee_tui.engine.card import Card
from yahtzee_tui.engine.dice import Dice
from yahtzee_tui.engine.distinct import distinct
from yahtzee_tui.engine.players import Level, Player


@distinct
class Roll(NamedTuple):
    """The positions (from 0) of the dice that were kept, and all five faces afterwards."""

    kept: frozenset[int]
    faces: Dice


@distinct
class Entry(NamedTuple):
    """`points` is given only for real dice whose faces were not typed."""

    box: Box
    points: int | None = None


@distinct
class Join(NamedTuple):
    """A new player takes the next seat, and plays the missed turns first."""

    player: Player


@distinct
class Leave(NamedTuple):
    """A computer player of the level `stand_in` plays on; without one, the turns are dropped."""

    seat: int
    stand_in: Level | None = None


@distinct
class ComeBack(NamedTuple):
    """A player who left takes the seat back, and plays any missed turns first."""

    seat: int


@distinct
class End(NamedTuple):
    """The game stops before the cards are full, with no winner."""


SeatChange = Join | Leave | ComeBack | End
Move = Roll | Entry | SeatChange


@distinct
class Keep(NamedTuple):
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
    by_computer: bool
    moves: tuple[int, ...]
    """Where its rolls and its entry stand in the game's moves."""
