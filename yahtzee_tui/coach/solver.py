"""The dynamic programme: every state's worth, backwards from the full card."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from yahtzee_tui.coach.holds import FIRST_HAND, HOLD_NUMBER, HOLDS
from yahtzee_tui.coach.rolls import Indices, Values, average_over_rolls, choose_best_holds
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.coach.table import Table
from yahtzee_tui.engine.dice import ROLLS_PER_TURN

Progress = Callable[[float], None]

_BLOCK_STATES = 512  # enough to hide the cost of a NumPy call, few enough to stay in cache
_SCRATCH_BYTES = 8 << 20  # more than the arrays of one block take together


def solve(space: StateSpace, progress: Progress | None = None) -> Table:
    """`progress` hears of the share done after each block of states, and may raise to cancel."""
    _keep_scratch_memory()
    to_come = np.zeros(space.shape, np.float32)
    best_entry = _BestEntry(space.entry_of)
    blocks = list(_blocks(space))
    for done, (lower, upper) in enumerate(blocks, start=1):
        entries = space.entry_values(to_come, lower, upper, np.float32)
        block = to_come[lower, upper]
        block[:] = _turn_worth(best_entry.by_hand(entries)).reshape(block.shape)
        if progress:
            progress(done / len(blocks))
    return Table(space, to_come)


def _keep_scratch_memory() -> None:
    """Stop glibc from returning each block's memory to the system, which nearly doubles the time.

    It keeps up to twice the size of the largest allocation freed so far: see mallopt(3).
    """
    np.empty(_SCRATCH_BYTES, np.uint8)


def _blocks(space: StateSpace) -> Iterator[tuple[slice, slice]]:
    """Rectangles of states, each after all the states that its entries lead to."""
    layers = product(space.lower.layers(), space.upper.layers())
    next(layers)  # nothing is to come on a full card
    for lower, upper in layers:
        height = max(1, _BLOCK_STATES // len(upper))
        for start in lower[::height]:
            yield slice(start, min(start + height, lower.stop)), slice(upper.start, upper.stop)


def _turn_worth(final_hands: Values) -> Values:
    """By state: the worth of a whole turn, given that of each hand that it may end with."""
    holds = np.empty((len(HOLDS), final_hands.shape[1]), np.float32)
    holds[FIRST_HAND:] = final_hands
    for _ in range(ROLLS_PER_TURN - 1):
        average_over_rolls(holds)
        choose_best_holds(holds)
    average_over_rolls(holds)
    return holds[HOLD_NUMBER[()], :]


class _BestEntry:
    """Finds each hand's best box in a knockout: half of the boxes against the other half.

    Many hands score alike in a few boxes, and those share one row of the work.
    """

    def __init__(self, entry_of: Indices) -> None:
        self._halves: list[tuple[_BestEntry, Indices]] = []
        self._row_of_hand: Indices = entry_of[0]
        if len(entry_of) > 1:
            halves = [_BestEntry(boxes) for boxes in np.array_split(entry_of, 2)]
            rows = [half._row_of_hand for half in halves]
            pairs, row_of_hand = np.unique(rows, axis=1, return_inverse=True)
            self._halves = list(zip(halves, pairs, strict=True))
            self._row_of_hand = row_of_hand.ravel()  # NumPy 2.0.0 gives it a second axis

    def by_hand(self, entries: Values) -> Values:
        return self._by_row(entries).take(self._row_of_hand, axis=0)

    def _by_row(self, entries: Values) -> Values:
        if not self._halves:
            return entries
        left, right = (half._by_row(entries).take(rows, axis=0) for half, rows in self._halves)
        np.maximum(left, right, out=left)
        return left
