"""One turn from each of many states at once: how it ends, or what it is worth."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_tui.coach.holds import FIRST_HAND, HANDS, HOLD_NUMBER, HOLDS
from yahtzee_tui.coach.rolls import (
    Indices,
    Values,
    average_over_rolls,
    choose_best_holds,
    roll_the_rest,
    worth_of_turn,
)
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.engine.dice import ROLLS_PER_TURN

_BATCH = 256  # states: enough to hide the cost of a NumPy call, few enough to stay in cache

# A rank is a worth with the number of its row in the lowest bits. So the largest of several ranks
# also tells which row is best, and finding it takes far less time than argmax does.
_Ranks = NDArray[np.int32]
_ROW_BITS = 9
_ROW_MASK = (1 << _ROW_BITS) - 1
_STEPS_PER_POINT = 1024
_WORST = -(1 << (31 - _ROW_BITS))


class Transitions(NamedTuple):
    """The ways in which turns end, in the order of the states that they start from."""

    start: Indices
    """A place among the states that were asked about."""
    entry: Indices
    gain: Indices
    after: Indices
    chance: Values


def transitions(solution: Solution, states: Indices) -> Transitions:
    """How a turn that is played for points ends, from each of `states`."""
    parts = []
    for batch in batches(len(states)):
        gains, after = solution.space.outcomes(states[batch])
        luck = gains + solution.values.take(after) - solution.values.take(states[batch])
        chances = _entry_chances(luck, solution.space.entry_of)
        start, entry = np.divmod(np.flatnonzero(chances.T > 0), len(chances))
        at = entry, start
        parts.append(
            (start + batch.start, entry, gains[at].astype(np.intp), after[at], chances[at])
        )
    return Transitions(*map(np.concatenate, zip(*parts, strict=True)))


def worth_by_entries(entries: Values, entry_of: Indices) -> Values:
    """By column: the worth of a turn that is played best, given that of each entry."""
    return worth_of_turn(_best_by_hand(entries, _open_somewhere(entries, entry_of)))


def batches(count: int, size: int = _BATCH) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def _open_somewhere(entries: Values, entry_of: Indices) -> Indices:
    """`entry_of` without the boxes that are filled in every state."""
    return entry_of[np.isfinite(entries[entry_of[:, 0]]).any(axis=1)]


def _best_by_hand(entries: NDArray[Any], entry_of: Indices) -> NDArray[Any]:
    best: NDArray[Any] = entries.take(entry_of[0], axis=0)
    for rows in entry_of[1:]:
        np.maximum(best, entries.take(rows, axis=0), out=best)
    return best


def _entry_chances(entries: Values, entry_of: Indices) -> Values:
    """By entry and state: the chance that a turn ends in it, given the points that it is worth."""
    steps = np.maximum(entries * _STEPS_PER_POINT, _WORST)
    # Of equal ranks the later row wins, but of equal boxes the earlier should.
    best = _best_by_hand(_ranked(steps[::-1])[::-1], _open_somewhere(entries, entry_of))
    entered = len(entries) - 1 - (best & _ROW_MASK)

    holds = np.empty((len(HOLDS), entries.shape[1]), np.float32)
    kept = []  # by rolls left, hand and state
    for _ in range(ROLLS_PER_TURN - 1):
        holds[FIRST_HAND:] = best >> _ROW_BITS
        average_over_rolls(holds)
        ranks = _ranked(holds)
        choose_best_holds(ranks)
        best = ranks[FIRST_HAND:]
        kept.append(best & _ROW_MASK)

    hands = np.broadcast_to(_FIRST_ROLL, (len(HANDS), entries.shape[1]))
    for choice in reversed(kept):
        held = _summed_by_choice(hands, choice, len(HOLDS))
        roll_the_rest(held)
        hands = held[FIRST_HAND:]
    return _summed_by_choice(hands, entered, len(entries))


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


def _first_roll() -> Values:
    chances = np.zeros((len(HOLDS), 1), np.float32)
    chances[HOLD_NUMBER[()]] = 1
    roll_the_rest(chances)
    return chances[FIRST_HAND:]


_FIRST_ROLL = _first_roll()
