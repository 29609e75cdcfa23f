"""Solving a rule set: every state's worth, backwards from the full card."""

from collections.abc import Callable, Hashable, Iterator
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

_BLOCK_STATES = 520  # enough to hide the cost of a NumPy call, few enough to stay in cache
_SCRATCH_BYTES = 16 << 20  # more than the arrays of one block take together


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
    blocks = [block for layer in space.layers()[1:] for block in _blocks(*layer)]  # no full card
    for done, states in enumerate(blocks, start=1):
        block = solution.values[states]
        entries = space.entry_values(solution.values, *states)
        block[:] = solution.turns.worth(entries).reshape(block.shape)
        if progress:
            progress(done / len(blocks))
    return solution


def _keep_scratch_memory() -> None:
    """Stop glibc from returning each block's memory to the system, which nearly doubles the time.

    It keeps up to twice the size of the largest allocation freed so far: see mallopt(3).
    """
    np.empty(_SCRATCH_BYTES, np.uint8)


def _blocks(lower: range, upper: range) -> Iterator[_Block]:
    width = ceil(len(upper) / ceil(len(upper) / _BLOCK_STATES))
    height = _BLOCK_STATES // width
    for top, left in product(lower[::height], upper[::width]):
        yield slice(top, min(top + height, lower.stop)), slice(left, min(left + width, upper.stop))
