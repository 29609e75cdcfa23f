"""Playing for a payoff to the end of the card, exactly: a sweep over every state and total."""

import numpy as np

from yahtzee_tui.coach.rolls import Indices, Values
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.coach.turns import batches, turn_worth

MOST_TURNS = 4


def best_payoffs(
    space: StateSpace, payoff: Values, states: Indices, totals: Indices, turns: int
) -> Values:
    """For each state and its total: the payoff that best play of the last `turns` averages."""
    if not turns:
        return payoff.take(totals, mode="clip").astype(np.float32)
    # Many ways lead to one state and total, so each pair becomes a number and is solved once.
    codes = states * len(payoff) + np.minimum(totals, len(payoff) - 1)
    distinct, place = np.unique(codes, return_inverse=True)
    states, totals = np.divmod(distinct, len(payoff))

    few_states, column = np.unique(states, return_inverse=True)
    gains, after = space.outcomes(few_states)
    legal = np.isfinite(gains).take(column, axis=1)
    entry, pair = np.nonzero(legal)
    at = entry, column[pair]
    entries = np.full(legal.shape, -np.inf, np.float32)
    entries[legal] = best_payoffs(
        space, payoff, after[at], totals[pair] + gains[at].astype(np.intp), turns - 1
    )
    worths = [turn_worth(entries[:, batch], space.entry_of) for batch in batches(len(states))]
    return np.concatenate(worths)[place]
