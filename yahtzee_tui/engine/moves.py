"""The moves of a game, and the choices behind them."""

from dataclasses import dataclass

from yahtzee_tui.engine.boxes import Box
from yahtzee_tui.engine.card import Card
from yahtzee_tui.engine.dice import Dice


@dataclass(frozen=True)
class Roll:
    """The positions (from 0) that stayed on the table, and all five faces afterwards."""

    kept: frozenset[int]
    faces: Dice


@dataclass(frozen=True)
class Entry:
    box: Box


Move = Roll | Entry


@dataclass(frozen=True)
class Keep:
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
    """The cards of the others who can still win."""


@dataclass(frozen=True)
class Turn:
    """A finished turn, and all that it added to the card."""

    seat: int
    round: int
    dice: Dice
    box: Box
    points: int
    yahtzee_bonus: int
    upper_bonus: int
