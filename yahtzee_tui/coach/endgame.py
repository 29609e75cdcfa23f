"""Playing for a payoff to the end of the card: a sweep over every state and total."""

from math import ceil
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.states import Indices, Values
from yahtzee_tui.coach.turns import batches


class Arrivals(NamedTuple):
    """The ways to arrive between two turns. Many of them lead to one state and total."""

    states: Indices
    rows: NDArray[np.integer[Any]]
    """For each way, its place in `states`."""
    totals: Indices


def states_ahead(solution: Solution, state: int) -> int:
    """No fewer than a sweep from `state` passes: all that can occur with no other boxes open."""
    space = solution.space
    ahead = [
        np.flatnonzero(section.masks & ~section.masks[half] == 0)
        for section, half in zip((space.lower, space.upper), space.halves(state), strict=True)
    ]
    return int(np.count_nonzero(solution.values[np.ix_(*ahead)]))


def best_payoffs(
    solution: Solution, payoff: Values, arrivals: Arrivals, most_pairs: float
) -> Values:
    """By way of arriving: the payoff that best play averages from there.

    It is exact unless a turn starts from more than `most_pairs` of a state and a total. Then
    only every few totals are solved, and those between are interpolated.
    """
    if not solution.space.open_counts(arrivals.states[0]):
        return payoff.take(arrivals.totals, mode="clip").astype(np.float32)
    totals = np.minimum(arrivals.totals, len(payoff) - 1)
    least = totals.min()
    reached = np.zeros((len(arrivals.states), totals.max() - least + 1), np.bool_)
    cells = arrivals.rows * reached.shape[1] + (totals - least)
    del totals  # millions of them, which would be held through all the later turns
    reached.put(cells, True)

    grain = max(1, ceil(np.count_nonzero(reached) / most_pairs))
    step, rest = np.divmod(np.arange(reached.shape[1]), grain)
    above = step + (rest > 0)
    rows, columns = np.nonzero(reached)
    solved = np.zeros((len(reached), above[-1] + 1), np.bool_)
    solved[rows, step[columns]] = solved[rows, above[columns]] = True

    rows, steps = np.nonzero(solved)
    worths = np.zeros(solved.shape, np.float32)
    pairs = Arrivals(arrivals.states, rows, least + steps * grain)
    worths[solved] = _turn_worths(solution, payoff, pairs, most_pairs)
    share = (rest / grain).astype(np.float32)
    return np.asarray((worths[:, step] * (1 - share) + worths[:, above] * share).take(cells))


def _turn_worths(solution: Solution, payoff: Values, pairs: Arrivals, most_pairs: float) -> Values:
    gains, after = solution.space.outcomes(pairs.states)
    legal = np.isfinite(gains)
    states = np.unique(after[legal])
    is_way = legal.T[pairs.rows]  # so that the ways of one pair come after those of another
    rows = np.searchsorted(states, after.T).astype(np.int32, order="C")[pairs.rows][is_way]
    points = np.where(legal, gains, 0).T.astype(np.int16, order="C")[pairs.rows][is_way]
    ends = is_way.sum(axis=1)
    ways = Arrivals(states, rows, pairs.totals.astype(np.int32).repeat(ends) + points)
    del gains, after, points
    later = best_payoffs(solution, payoff, ways, most_pairs)

    worths, used = [], 0
    for batch in batches(len(is_way)):
        entries = np.full(is_way[batch].shape, -np.inf, np.float32)
        count = ends[batch].sum()
        entries[is_way[batch]] = later[used : used + count]
        used += count
        worths.append(solution.turns.worth(np.ascontiguousarray(entries.T)))
    return np.concatenate(worths)
