"""Playing for a payoff to the end of the card, exactly: a sweep over every state and total."""

from typing import NamedTuple

import numpy as np

from yahtzee_tui.coach.rolls import Indices, Values
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.coach.turns import batches, worth_by_entries


class Arrivals(NamedTuple):
    """The ways to arrive between two turns. Many of them lead to one state and total."""

    states: Indices
    rows: Indices
    """For each way, its place in `states`."""
    totals: Indices


def best_payoffs(
    space: StateSpace, payoff: Values, arrivals: Arrivals, turns: int, most_ways: float
) -> Values | None:
    """By way of arriving: the payoff that best play of the last `turns` averages.

    None if some turn can end in more than `most_ways`.
    """
    if not turns:
        return payoff.take(arrivals.totals, mode="clip").astype(np.float32)
    rows, totals, pair_of_way = _distinct_pairs(arrivals, len(payoff) - 1)
    gains, after = space.outcomes(arrivals.states)
    legal = np.isfinite(gains)
    if legal.sum(axis=0)[rows].sum() > most_ways:
        return None

    next_arrivals = _after_entries(gains, after, rows, totals)
    later = best_payoffs(space, payoff, next_arrivals, turns - 1, most_ways)
    if later is None:
        return None

    worths, used = [], 0  # `later` has the ways of one pair after another
    for batch in batches(len(rows)):
        is_way = legal.T[rows[batch]]
        entries = np.full(is_way.shape, -np.inf, np.float32)
        ways = int(np.count_nonzero(is_way))
        entries[is_way] = later[used : used + ways]
        used += ways
        worths.append(worth_by_entries(np.ascontiguousarray(entries.T), space.entry_of))
    return np.concatenate(worths)[pair_of_way]


def _after_entries(gains: Values, after: Indices, rows: Indices, totals: Indices) -> Arrivals:
    """Where each legal entry leads, for one pair of a row and a total after another."""
    legal = np.isfinite(gains)
    states = np.unique(after[legal])
    is_way = legal.T[rows]
    next_rows = np.searchsorted(states, after.T).astype(np.int32, order="C")
    points = np.where(legal, gains, 0).T.astype(np.int16, order="C")
    before = np.repeat(totals, is_way.sum(axis=1))
    return Arrivals(states, next_rows[rows][is_way].astype(np.intp), before + points[rows][is_way])


def _distinct_pairs(arrivals: Arrivals, enough: int) -> tuple[Indices, Indices, Indices]:
    """The rows and the totals of the distinct pairs, and which pair each way leads to."""
    totals = np.minimum(arrivals.totals, enough)
    least = totals.min()
    width = totals.max() - least + 1
    cells = arrivals.rows * width + totals - least
    reached = np.zeros(len(arrivals.states) * width, np.bool_)
    reached[cells] = True
    rows, above_least = np.divmod(np.flatnonzero(reached), width)
    return rows, least + above_least, reached.cumsum()[cells] - 1
