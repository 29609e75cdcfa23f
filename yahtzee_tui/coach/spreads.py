"""Spreads: the chance of each number of points still to come, from 0 upwards."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from yahtzee_tui.coach.rolls import Indices, Values
from yahtzee_tui.coach.turns import Transitions, batches

_NEGLIGIBLE = 1e-7
_CELLS_AT_ONCE = 8192


class Spreads(NamedTuple):
    """A row of `chances` for each of `states`, which are sorted."""

    states: Indices
    chances: Values

    @classmethod
    def of_full_cards(cls, states: Indices) -> "Spreads":
        return cls(states, np.ones((len(states), 1), np.float32))

    def rows_of(self, states: Indices | int) -> Indices:
        return np.asarray(np.searchsorted(self.states, states))

    def a_turn_earlier(self, states: Indices, turn: Transitions) -> "Spreads":
        """The spreads of `states`, whose turns all end in the states of this one."""
        largest_gain = int(turn.gain.max())
        width = self.chances.shape[1] + largest_gain
        padded = np.pad(self.chances, ((0, 0), (largest_gain, largest_gain)))
        moved_up = sliding_window_view(padded, width, axis=1)[:, ::-1]  # by state and gain

        # A row of endings for each state, filled up with endings that have no chance.
        counts = np.bincount(turn.start)
        is_ending = np.arange(counts.max()) < counts[:, None]
        after, gain = np.zeros((2, *is_ending.shape), np.intp)
        chance = np.zeros(is_ending.shape, np.float32)
        after[is_ending], gain[is_ending] = self.rows_of(turn.after), turn.gain
        chance[is_ending] = turn.chance

        chances = np.empty((len(states), width), np.float32)
        by_count = np.argsort(counts)  # so that a batch has little filling
        for batch in batches(len(states), max(1, _CELLS_AT_ONCE // width)):
            rows = by_count[batch]
            at = rows, slice(counts[rows[-1]])
            chances[rows] = np.einsum("se,sep->sp", chance[at], moved_up[after[at], gain[at]])
        last = np.flatnonzero(chances.max(axis=0) > _NEGLIGIBLE)[-1]
        return Spreads(states, chances[:, : last + 1].copy())
