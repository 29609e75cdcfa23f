"""Solving a rule set: every state's worth, backwards from the full card."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import product

import numpy as np

from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.coach.turns import Indices, Values, worth_of_turn
from yahtzee_tui.engine import Card, RuleSet


@dataclass(frozen=True, eq=False)
class Solution:
    """For every state between turns, the points still to come under best play."""

    space: StateSpace
    values: Values

    @property
    def rules(self) -> RuleSet:
        return self.space.rules

    @property
    def expected(self) -> float:
        """The average score of best play."""
        return self.to_come(Card(self.rules))

    def to_come(self, card: Card) -> float:
        """The points that best play adds to `card` on average, bonuses not yet earned included."""
        return float(self.values[self.space.state_of(card)])


Progress = Callable[[float], None]
_Block = tuple[slice, slice]  # a rectangle of states: the lower section's by the upper's

_MOST_THREADS = 2  # they take turns at the GIL between NumPy's calls, and the screen needs it too
_BLOCK_STATES = 1024  # enough to hide the cost of a NumPy call, few enough to stay in cache
_SCRATCH_BYTES = 8 << 20  # more than the arrays of one block take together


def solve(space: StateSpace, progress: Progress | None = None) -> Solution:
    """`progress` hears of the share done after each block of states, and may raise to cancel."""
    _keep_scratch_memory()
    to_come = np.zeros(space.shape, np.float32)
    best_entry = _BestEntry(space.entry_of)

    def solve_block(states: _Block) -> None:
        entries = space.entry_values(to_come, *states, np.float32)
        block = to_come[states]
        block[:] = worth_of_turn(best_entry.by_hand(entries)).reshape(block.shape)

    layers = list(_layers(space))
    blocks = sum(map(len, layers))
    pool = ThreadPoolExecutor(min(_MOST_THREADS, _usable_cores()))
    try:
        solved = (block for layer in layers for block in pool.map(solve_block, layer))
        for done, _ in enumerate(solved, start=1):
            if progress:
                progress(done / blocks)
    finally:
        pool.shutdown(cancel_futures=True)
    return Solution(space, to_come)


def _keep_scratch_memory() -> None:
    """Stop glibc from returning each block's memory to the system, which nearly doubles the time.

    It keeps up to twice the size of the largest allocation freed so far: see mallopt(3).
    """
    np.empty(_SCRATCH_BYTES, np.uint8)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _layers(space: StateSpace) -> Iterator[list[_Block]]:
    """Entries lead only to earlier layers, so the blocks of one can be solved at the same time."""
    layers = product(space.lower.layers(), space.upper.layers())
    next(layers)  # nothing is to come on a full card
    for lower, upper in layers:
        height = max(1, _BLOCK_STATES // len(upper))
        yield [
            (slice(start, min(start + height, lower.stop)), slice(upper.start, upper.stop))
            for start in lower[::height]
        ]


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
