"""One turn from each of many states at once: what it is worth, and how it ends.

Arrays have a row for each hold or entry, and may have a column for each state. The sweeps over
the holds go one die at a time, which is far less work than a matrix of holds by hands.
"""

from collections.abc import Iterator
from itertools import combinations, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_tui.coach.holds import FIRST_HAND, HANDS, HOLDS, OF_SIZE, ONE_DIE_FEWER, ONE_DIE_MORE
from yahtzee_tui.coach.states import Indices, StateSpace, Values
from yahtzee_tui.engine.dice import FACES

_BATCH = 384  # states: enough to hide the cost of a NumPy call, few enough to stay in cache

# A rank is a worth with the number of its row in the lowest bits. So the largest of several ranks
# also tells which row is best, and finding it takes far less time than argmax does.
_Ranks = NDArray[np.int32]
_ROW_BITS = 10
_ROW_MASK = (1 << _ROW_BITS) - 1
_STEPS_PER_POINT = 512
_WORST = -(1 << (31 - _ROW_BITS))


def _columns(rows: list[list[int]]) -> list[Indices]:
    return [np.array([n for n in column if n is not None]) for column in zip_longest(*rows)]


_DOWNWARD = [(size, _columns(ONE_DIE_MORE[size])) for size in reversed(OF_SIZE[:-1])]
_UPWARD = [
    (slice(size.start, size.start + len(smaller)), smaller)
    for size in OF_SIZE[1:]
    for smaller in _columns(ONE_DIE_FEWER[size])
]


def batches(count: int, size: int = _BATCH) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def average_over_rolls(holds: Values) -> None:
    """Given the worth of each hand, fill in that of rolling the rest from each smaller hold."""
    for size, (first, *others) in _DOWNWARD:
        total = holds.take(first, 0, mode="clip")  # "clip" spares a check of each index
        for larger in others:
            total += holds.take(larger, 0, mode="clip")
        np.divide(total, len(FACES), out=holds[size])  # a float32 sixth is too large


def choose_best_holds(holds: NDArray[Any]) -> None:
    """Raise the worth of each hold, hands included, to that of the best hold within it."""
    for rows, smaller in _UPWARD:
        larger = holds[rows]
        np.maximum(larger, holds.take(smaller, 0, mode="clip"), out=larger)


def roll_the_rest(chances: Values) -> None:
    """Given the chance of keeping each hold, add to each hand that of rolling it from a hold."""
    for rows, smaller in _UPWARD:
        one_face = chances.take(smaller, 0, mode="clip")
        one_face *= 1 / len(FACES)
        chances[rows] += one_face


def _first_roll() -> Values:
    chances = np.zeros(len(HOLDS))
    chances[0] = 1
    roll_the_rest(chances)
    return chances[FIRST_HAND:]


_FIRST_ROLL = _first_roll()
# How many rolls give each hand. In groups, as one long sum of float32 would lose a digit.
_ROLLS = np.rint(_FIRST_ROLL / _FIRST_ROLL.min()).astype(np.float32).reshape(14, -1)


class _Knockout:
    """Finds each hand's best entry among some boxes, two sides at a time.

    Many hands score alike in a few boxes, and those share one row of the work.
    """

    def __init__(self, row_of_hand: Indices, *sides: tuple["_Knockout", Indices]) -> None:
        self._row_of_hand, self._sides = row_of_hand, sides

    @classmethod
    def of(cls, entry_of: Indices) -> "_Knockout":
        left = [cls(entries) for entries in entry_of]
        while len(left) > 1:
            a, b = min(combinations(left, 2), key=lambda pair: len(set(pair[0]._with(pair[1]))))
            _, hands, rows = np.unique(a._with(b), return_index=True, return_inverse=True)
            if len(left) == 2:  # the final has a row for each hand
                hands = rows = np.arange(len(HANDS))
            winner = cls(rows, (a, a._row_of_hand[hands]), (b, b._row_of_hand[hands]))
            left = [*(side for side in left if side not in (a, b)), winner]
        return left[0]

    def _with(self, other: "_Knockout") -> list[int]:
        return list((self._row_of_hand << _ROW_BITS | other._row_of_hand).tolist())

    def best(self, entries: NDArray[Any], out: NDArray[Any] | None = None) -> NDArray[Any]:
        if not self._sides:
            return entries.take(self._row_of_hand, 0, out, mode="clip")
        left, right = (
            (side.best(entries) if side._sides else entries).take(rows, 0, mode="clip")
            for side, rows in self._sides
        )
        return np.asarray(np.maximum(left, right, out=left if out is None else out))


class Turns:
    """Best play through a turn of one rule set. `entries` has the worth of each, by state."""

    def __init__(self, space: StateSpace) -> None:
        self._rerolls = space.rules.rolls - 1
        self._boxes = _Knockout.of(space.entry_of)
        self._served = _Knockout.of(space.served_entry_of) if space.rules.served_boxes else None

    def worth(self, entries: Values) -> Values:
        """By state: the worth of the turn, before its first roll."""
        holds = np.empty((len(HOLDS), entries.shape[1]), entries.dtype)
        hands = self._boxes.best(entries, out=holds[FIRST_HAND:])
        for _ in range(self._rerolls):
            average_over_rolls(holds)
            choose_best_holds(holds)
        if self._served:
            np.maximum(hands, self._served.best(entries), out=hands)
        by_group = np.einsum("gh,ghs->gs", _ROLLS, hands.reshape(*_ROLLS.shape, -1))
        return np.asarray(by_group.sum(axis=0) / _ROLLS.sum())

    def chances(self, entries: Values) -> Values:
        """By entry and state: the chance that the turn ends in it. Worths are points near 0."""
        steps = np.maximum(entries * _STEPS_PER_POINT, _WORST)
        # Of equal ranks the later row wins, but of equal boxes the earlier should.
        entry_ranks = np.ascontiguousarray(_ranked(steps[::-1])[::-1])
        best = entered = self._boxes.best(entry_ranks)

        holds = np.empty((len(HOLDS), entries.shape[1]), np.float32)
        kept = []  # by rolls left, hand and state
        for _ in range(self._rerolls):
            holds[FIRST_HAND:] = best >> _ROW_BITS
            average_over_rolls(holds)
            ranks = _ranked(holds)
            choose_best_holds(ranks)
            best = ranks[FIRST_HAND:]
            kept.append(best & _ROW_MASK)

        hands = np.broadcast_to(_FIRST_ROLL.astype(np.float32)[:, None], best.shape)
        at_once: Values | float = 0
        if self._served:
            served = self._served.best(entry_ranks)
            stops = served >> _ROW_BITS >= best >> _ROW_BITS
            at_once = _summed_by_choice(hands * stops, served & _ROW_MASK, len(entries))
            hands = hands * ~stops
        for choice in reversed(kept):
            held = _summed_by_choice(hands, choice, len(HOLDS))
            roll_the_rest(held)
            hands = held[FIRST_HAND:]
        return (_summed_by_choice(hands, entered & _ROW_MASK, len(entries)) + at_once)[::-1]


def _ranked(steps: Values) -> _Ranks:
    ranks = np.rint(steps).astype(np.int32)
    ranks <<= _ROW_BITS
    ranks |= np.arange(len(ranks), dtype=np.int32)[:, None]
    return ranks


def _summed_by_choice(hands: Values, choice: _Ranks, choices: int) -> Values:
    """By choice and state: the chance of all the hands that make that choice."""
    states = hands.shape[1]
    cells = choice * states + np.arange(states, dtype=np.int32)
    sums = np.zeros(choices * states, np.float32)
    np.add.at(sums, cells.ravel(), hands.ravel())
    return sums.reshape(choices, states)
