"""The dynamic programme: every state's worth, backwards from the full card."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from yahtzee_tui.coach.holds import FIRST_HAND, HOLDS
from yahtzee_tui.coach.rolls import Indices, Values, average_over_rolls, choose_best_holds
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.coach.table import Table
from yahtzee_tui.engine.dice import ROLLS_PER_TURN

Progress = Callable[[float], None]

_BLOCK_STATES = 512  # enough to hide the cost of a NumPy call, few enough to stay in cache


def solve(space: StateSpace, progress: Progress | None = None) -> Table:
    """`progress` hears of the share done after each block of states, and may raise to cancel."""
    to_come = np.zeros(space.shape, np.float32)
    best_entry = _BestEntry(space.entry_of)
    solved = 1
    for lower, upper in _blocks(space):
        entries = space.entry_values(to_come, lower, upper, np.float32)
        holds = np.empty((len(HOLDS), entries.shape[1]), np.float32)
        holds[FIRST_HAND:] = best_entry.among(entries)[best_entry.row_of_hand]
        for _ in range(ROLLS_PER_TURN - 1):
            average_over_rolls(holds)
            choose_best_holds(holds)
        average_over_rolls(holds)
        block = to_come[lower, upper]
        block.flat = holds[0]
        solved += block.size
        if progress:
            progress(solved / to_come.size)
    return Table(space, to_come)


def _blocks(space: StateSpace) -> Iterator[tuple[slice, slice]]:
    layers = product(space.lower.layers(), space.upper.layers())
    next(layers)  # nothing is to come on a full card
    for lower, upper in layers:
        height = max(1, _BLOCK_STATES // len(upper))
        for start in lower[::height]:
            yield slice(start, min(start + height, lower.stop)), slice(upper.start, upper.stop)


class _BestEntry:
    def __init__(self, entry_of: Indices) -> None:
        self._halves = []
        self.row_of_hand = entry_of[0]
        if len(entry_of) > 1:
            middle = len(entry_of) // 2
            halves = _BestEntry(entry_of[:middle]), _BestEntry(entry_of[middle:])
            rows = [half.row_of_hand for half in halves]
            pairs, self.row_of_hand = np.unique(rows, axis=1, return_inverse=True)
            self._halves = list(zip(halves, pairs, strict=True))

    def among(self, entries: Values) -> Values:
        if not self._halves:
            return entries
        left, right = (half.among(entries).take(rows, axis=0) for half, rows in self._halves)
        return np.maximum(left, right, out=left)
