"""What a roll is worth. Arrays have a row for each hold, and may have a column for each state.

The sweeps go one die at a time, which is far less work than a matrix of holds by hands.
"""

from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_tui.coach.holds import (
    FIRST_HAND,
    HOLD_NUMBER,
    HOLDS,
    OF_SIZE,
    ONE_DIE_FEWER,
    ONE_DIE_MORE,
)
from yahtzee_tui.engine.dice import FACES, ROLLS_PER_TURN

Values = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]


def _columns(rows: list[list[int]]) -> list[Indices]:
    return [np.array([n for n in column if n is not None]) for column in zip_longest(*rows)]


_DOWNWARD = [(size, np.array(ONE_DIE_MORE[size]).T) for size in reversed(OF_SIZE[:-1])]
_UPWARD = [
    (slice(size.start, size.start + len(smaller)), smaller)
    for size in OF_SIZE[1:]
    for smaller in _columns(ONE_DIE_FEWER[size])
]


def average_over_rolls(holds: Values) -> None:
    """Given the worth of each hand, fill in that of rolling the rest from each smaller hold."""
    for size, larger in _DOWNWARD:
        np.add.reduce(holds.take(larger, axis=0), axis=0, out=holds[size])
        holds[size] /= len(FACES)  # a float32 sixth is too large, and the error would add up


def choose_best_holds(holds: NDArray[Any]) -> None:
    """Raise the worth of each hold, hands included, to that of the best hold within it."""
    for rows, smaller in _UPWARD:
        np.maximum(holds[rows], holds.take(smaller, axis=0), out=holds[rows])


def worth_of_turn(final_hands: Values) -> Values:
    """By state: the worth of a whole turn, given that of each hand that it may end with."""
    holds = np.empty((len(HOLDS), final_hands.shape[1]), final_hands.dtype)
    holds[FIRST_HAND:] = final_hands
    for _ in range(ROLLS_PER_TURN - 1):
        average_over_rolls(holds)
        choose_best_holds(holds)
    average_over_rolls(holds)
    return holds[HOLD_NUMBER[()], :]


def roll_the_rest(chances: Values) -> None:
    """Given the chance of keeping each hold, add to each hand that of rolling it from a hold."""
    for rows, smaller in _UPWARD:
        one_face = chances.take(smaller, axis=0)
        one_face *= 1 / len(FACES)
        chances[rows] += one_face
