"""What playing for points will add to a card: exactly if the end is near, or else estimated."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yahtzee_tui.coach.estimates import Estimates
from yahtzee_tui.coach.rolls import Indices, Values
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.spreads import Spreads
from yahtzee_tui.coach.turns import transitions
from yahtzee_tui.engine import Card

_ALWAYS_FOLLOWED = 4  # open boxes
# A state takes some work for its turn, and more for each point that one turn can add to its spread.
_WORK_OF_A_TURN = 50
_MOST_WORK = 500_000  # 2,500 states under `official`


class Standing(NamedTuple):
    """All that the end of a card depends on. A state is one number, as in `StateSpace.outcomes`."""

    state: int
    total: int


class Forecaster:
    """Remembers the spreads that were asked for last. Threads may share it."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        rules = solution.rules
        most_points = max(max(rules.possible_points(box)) for box in rules.boxes)
        self._most_states = _MOST_WORK // (_WORK_OF_A_TURN + most_points + rules.yahtzee_bonus)
        self._estimates = Estimates(solution)
        self.spreads_after = lru_cache(maxsize=16)(self._spreads_after)
        self.spread = lru_cache(maxsize=1024)(self._spread)  # a server has hundreds of cards

    def standing(self, card: Card) -> Standing:
        space = self.solution.space
        return Standing(int(np.ravel_multi_index(space.state_of(card), space.shape)), card.total)

    def final_totals(self, standing: Standing) -> Values:
        """The chance of each, from 0 upwards."""
        return np.pad(self.spread(standing.state), (standing.total, 0))

    def entries(self, state: int) -> tuple[Values, Indices]:
        """By entry: what it earns, -inf if it is illegal, and the state that it leads to."""
        gains, after = self.solution.space.outcomes(np.array([state]))
        return gains.ravel(), after.ravel()

    def open_boxes(self, state: int) -> int:
        return sum(mask.bit_count() for mask in self._masks(state))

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
        gains, after = self.entries(state)
        states = np.unique(after[np.isfinite(gains)])
        turns = self.open_boxes(state)
        if turns > _ALWAYS_FOLLOWED and self._states_ahead(state) > self._most_states:
            return self._estimates.spreads(states)
        return self._followed(states, turns - 1)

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


forecaster_for = lru_cache(maxsize=8)(Forecaster)
