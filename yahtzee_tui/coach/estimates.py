"""Spreads of states that have too many turns ahead to follow them all.

The two sections of the card are taken to score independently. Each is followed through the whole
game beside the richest state of the other that has the right number of boxes open: that ranks
moves better than a middling one does. The sum of the two is then moved to the mean that the
solution knows exactly.
"""

from collections.abc import Callable
from functools import cache
from math import ceil

import numpy as np

from yahtzee_tui.coach.holds import hand_number
from yahtzee_tui.coach.rolls import Indices, Values
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.spreads import Spreads
from yahtzee_tui.coach.turns import Transitions, transitions
from yahtzee_tui.engine import UPPER_BOXES
from yahtzee_tui.engine.dice import FIVE_ALIKE

_FINEST_GRAIN = 3
_GRAINS_PER_BONUS = 50


class Estimates:
    """Points are counted in grains of several, which keeps the rows short."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        space = solution.space
        self._yahtzee_bonuses = space.lower.yahtzee_bonuses()
        self._grain = max(_FINEST_GRAIN, ceil(self._yahtzee_bonuses.max() / _GRAINS_PER_BONUS))
        self._lower_open = np.bitwise_count(space.lower.masks).astype(np.intp)
        self._upper_open = np.bitwise_count(space.upper.masks).astype(np.intp)
        self._richest_lower, self._richest_upper = self._richest_states()
        every_lower, every_upper = map(np.arange, space.shape)
        self._lower = self._follower(
            self._joined(every_lower[:, None], self._richest_upper),
            self._beside_richest_upper,
            lambda states, turn: turn.gain - self._upper_gains(states, turn),
        )
        self._upper = self._follower(
            self._joined(self._richest_lower[:, None], every_upper),
            self._beside_richest_lower,
            self._upper_gains,
        )

    def spreads(self, states: Indices) -> Spreads:
        """`states` are sorted, and have the same number of boxes open."""
        boxes = int(self._open_boxes(states)[0])
        lower, upper = self._lower(boxes), self._upper(boxes)
        lower_rows = lower.chances[lower.rows_of(self._beside_richest_upper(states))]
        upper_rows = upper.chances[upper.rows_of(self._beside_richest_lower(states))]
        means = self._solution.values.take(states)
        rows = zip(lower_rows, upper_rows, means, strict=True)
        return Spreads(states, np.array([self._sum_with_mean(*row) for row in rows]))

    def _sum_with_mean(self, lower: Values, upper: Values, mean: float) -> Values:
        """The spread of the two together, in points."""
        chances: Values = np.convolve(lower, upper).astype(np.float64)
        chances /= chances.sum()
        points = np.arange(len(chances), dtype=np.float64) * self._grain
        points += mean - chances @ points
        tops = np.arange(len(chances) * self._grain) + 0.5
        at_most = np.interp(tops, points + self._grain / 2, chances.cumsum(), left=0)
        return np.asarray(np.diff(at_most, prepend=0), np.float32)

    def _follower(
        self,
        states: Indices,
        simplified: Callable[[Indices], Indices],
        gains: Callable[[Indices, Transitions], Indices],
    ) -> Callable[[int], Spreads]:
        """Gives the spreads of one section's `gains`, by the number of open boxes."""
        states = np.sort(states, axis=None)
        open_boxes = self._open_boxes(states)

        @cache
        def spreads(boxes: int) -> Spreads:
            layer = states[open_boxes == boxes]
            if not boxes:
                return Spreads.of_full_cards(layer)
            later = spreads(boxes - 1)
            turn = transitions(self._solution, layer)
            grains = np.rint(gains(layer, turn) / self._grain).astype(np.intp)
            turn = turn._replace(gain=grains, after=simplified(turn.after))
            return later.a_turn_earlier(layer, turn)

        return spreads

    def _upper_gains(self, states: Indices, turn: Transitions) -> Indices:
        """The Yahtzee bonus goes with the lower section, whose state remembers the Yahtzees."""
        entry_of = self._solution.space.entry_of
        is_upper, is_five_alike = np.zeros((2, entry_of.max() + 1), np.bool_)
        is_upper[entry_of[: len(UPPER_BOXES)]] = True
        is_five_alike[entry_of[:, list(map(hand_number, FIVE_ALIKE))]] = True
        bonuses = self._yahtzee_bonuses[self._split(states)[0]][turn.start]
        gains = turn.gain - np.where(is_five_alike[turn.entry], bonuses, 0)
        return np.where(is_upper[turn.entry], gains, 0)

    def _richest_states(self) -> tuple[Indices, Indices]:
        """By the number of open boxes: each section's state with the most points to come."""
        space, values = self._solution.space, self._solution.values
        lower = [_richest_of(layer, values[:, -1]) for layer in space.lower.layers()]
        upper = [_richest_of(layer, values[lower[-1]]) for layer in space.upper.layers()]
        return np.array(lower), np.array(upper)

    def _beside_richest_upper(self, states: Indices) -> Indices:
        lower, upper = self._split(states)
        return self._joined(lower, self._richest_upper[self._upper_open[upper]])

    def _beside_richest_lower(self, states: Indices) -> Indices:
        lower, upper = self._split(states)
        return self._joined(self._richest_lower[self._lower_open[lower]], upper)

    def _open_boxes(self, states: Indices) -> Indices:
        lower, upper = self._split(states)
        return np.asarray(self._lower_open[lower] + self._upper_open[upper])

    def _split(self, states: Indices) -> tuple[Indices, Indices]:
        return np.divmod(states, len(self._upper_open))

    def _joined(self, lower: Indices, upper: Indices) -> Indices:
        return lower * len(self._upper_open) + upper


def _richest_of(layer: range, worth: Values) -> int:
    return max(layer, key=lambda state: worth[state])
