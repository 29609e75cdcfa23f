"""What playing for points will add to a card: exactly if the end is near, or else estimated."""

from functools import cached_property, lru_cache

import numpy as np

from yahtzee_tui.coach.estimates import Estimates
from yahtzee_tui.coach.rolls import Indices, Values
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.spreads import Spreads
from yahtzee_tui.coach.turns import transitions
from yahtzee_tui.engine import Card

_MOST_STATES_FOLLOWED = 4000


class Forecaster:
    """A state is one number here, as in `StateSpace.outcomes`."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.spreads_after = lru_cache(maxsize=16)(self._spreads_after)
        self.spread = lru_cache(maxsize=256)(self._spread)

    def state_of(self, card: Card) -> int:
        space = self.solution.space
        return int(np.ravel_multi_index(space.state_of(card), space.shape))

    def open_boxes(self, state: int) -> int:
        return sum(mask.bit_count() for mask in self._masks(state))

    @cached_property
    def _estimates(self) -> Estimates:
        return Estimates(self.solution)

    def _spread(self, state: int) -> Values:
        """The chance of each number of points to come."""
        if not self.open_boxes(state):
            return np.ones(1)
        states = np.array([state])
        spreads = self.spreads_after(state).a_turn_earlier(
            states, transitions(self.solution, states)
        )
        chances: Values = spreads.chances[0].astype(np.float64)
        chances /= chances.sum()
        return chances

    def _spreads_after(self, state: int) -> Spreads:
        """The spreads of all the states that an entry can lead to."""
        gains, after = self.solution.space.outcomes(np.array([state]))
        states = np.unique(after[np.isfinite(gains)])
        if self._states_ahead(state) > _MOST_STATES_FOLLOWED:
            return self._estimates.spreads(states)
        return self._followed(states, self.open_boxes(state) - 1)

    def _followed(self, states: Indices, turns: int) -> Spreads:
        if not turns:
            return Spreads.of_full_cards(states)
        turn = transitions(self.solution, states)
        return self._followed(np.unique(turn.after), turns - 1).a_turn_earlier(states, turn)

    def _states_ahead(self, state: int) -> int:
        """No fewer than can be reached: all those with no other boxes open."""
        space = self.solution.space
        lower, upper = self._masks(state)
        lowers = np.count_nonzero(space.lower.masks | lower == lower)
        uppers = np.count_nonzero(space.upper.masks | upper == upper)
        return int(lowers * uppers)

    def _masks(self, state: int) -> tuple[int, int]:
        space = self.solution.space
        lower, upper = divmod(state, len(space.upper))
        return int(space.lower.masks[lower]), int(space.upper.masks[upper])


forecaster_for = lru_cache(maxsize=4)(Forecaster)
