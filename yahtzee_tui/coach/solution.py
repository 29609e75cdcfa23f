"""Solving a rule set: every state's worth, backwards from the full card."""

import os
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, lru_cache, wraps
from itertools import product
from math import ceil
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary, ref

import numpy as np

from yahtzee_tui.coach.states import StateSpace, Values
from yahtzee_tui.coach.turns import Turns
from yahtzee_tui.engine import Card, RuleSet

Progress = Callable[[float], None]
_Function = TypeVar("_Function", bound=Callable[..., Any])
_Block = tuple[slice, slice]  # a rectangle of states: the lower section's by the upper's

_MOST_THREADS = 2  # they take turns at the GIL between NumPy's calls, and the screen needs it too
_BLOCK_STATES = 800  # enough to hide the cost of a NumPy call, few enough to stay in cache
_SCRATCH_BYTES = 8 << 20  # more than the arrays of one block take together


@dataclass(frozen=True, eq=False)
class Solution:
    """For every state between turns, the points still to come under best play."""

    space: StateSpace
    values: Values

    @property
    def rules(self) -> RuleSet:
        return self.space.rules

    @cached_property
    def turns(self) -> Turns:
        return Turns(self.space)

    @property
    def expected(self) -> float:
        """The average score of best play."""
        return self.to_come(Card(self.rules))

    def to_come(self, card: Card) -> float:
        """The points that best play adds to `card` on average, bonuses not yet earned included."""
        return float(self.values.flat[self.space.state_of(card)])

    def under(self, rules: RuleSet) -> "Solution":
        """The same, for rules that play alike but have their own name, labels or card order."""
        return self if rules == self.rules else Solution(StateSpace(rules), self.values)


def remembered(size: int) -> Callable[[_Function], _Function]:
    """`lru_cache` for a function of a solution and more, which forgets when the solution goes."""

    def decorate(function: _Function) -> _Function:
        caches: WeakKeyDictionary[Solution, Callable[..., Any]] = WeakKeyDictionary()

        @wraps(function)
        def cached(solution: Solution, *arguments: Hashable) -> Any:
            if solution not in caches:
                alive = ref(solution)
                caches[solution] = lru_cache(size)(lambda *rest: function(alive(), *rest))
            return caches[solution](*arguments)

        return cast(_Function, cached)

    return decorate


def solve(space: StateSpace, progress: Progress | None = None) -> Solution:
    """`progress` hears of the share done after each block of states, and may raise to cancel."""
    _keep_scratch_memory()
    solution = Solution(space, np.zeros(space.shape, np.float32))
    to_come, turns = solution.values, solution.turns

    def solve_block(states: _Block) -> None:
        entries = space.entry_values(to_come, *states, np.float32)
        block = to_come[states]
        block[:] = turns.worth(entries).reshape(block.shape)

    layers = [list(_blocks(*layer)) for layer in space.layers()[1:]]  # the first is the full card
    blocks = sum(map(len, layers))
    pool = ThreadPoolExecutor(min(_MOST_THREADS, _usable_cores()))
    try:
        solved = (block for layer in layers for block in pool.map(solve_block, layer))
        for done, _ in enumerate(solved, start=1):
            if progress:
                progress(done / blocks)
    finally:
        pool.shutdown(cancel_futures=True)
    return solution


def _keep_scratch_memory() -> None:
    """Stop glibc from returning each block's memory to the system, which nearly doubles the time.

    It keeps up to twice the size of the largest allocation freed so far: see mallopt(3).
    """
    np.empty(_SCRATCH_BYTES, np.uint8)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _blocks(lower: range, upper: range) -> Iterator[_Block]:
    """Those of one layer can be solved at the same time."""
    width = ceil(len(upper) / ceil(len(upper) / _BLOCK_STATES))
    height = _BLOCK_STATES // width
    for top, left in product(lower[::height], upper[::width]):
        yield slice(top, min(top + height, lower.stop)), slice(left, min(left + width, upper.stop))
