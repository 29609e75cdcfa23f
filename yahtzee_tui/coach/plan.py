"""Best play through one turn, worked out from the worth of each way to end it."""

from functools import lru_cache

import numpy as np

from yahtzee_tui.coach.holds import FIRST_HAND, HOLDS, keeps_from
from yahtzee_tui.coach.rolls import Values, average_over_rolls, choose_best_holds
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.coach.ties import first_best
from yahtzee_tui.engine import Card, Choice
from yahtzee_tui.engine.dice import ROLLS_PER_TURN


class TurnPlan:
    """The worth of any choice of one turn, given that of each entry. Hands go by their number."""

    def __init__(self, space: StateSpace, entries: Values) -> None:
        self._boxes = space.rules.boxes
        self._entries = entries.take(space.entry_of)
        self._holds: dict[int, list[float]] = {}  # by rolls left
        holds = np.empty(len(HOLDS))
        holds[FIRST_HAND:] = self._entries.max(axis=0)
        for rolls_left in range(1, ROLLS_PER_TURN):
            if rolls_left > 1:
                choose_best_holds(holds)
            average_over_rolls(holds)
            self._holds[rolls_left] = holds[:FIRST_HAND].tolist()

    def choices(self, hand: int, rolls_left: int) -> list[tuple[Choice, float]]:
        """Each legal choice and its worth, in the order that settles ties: entries first."""
        entries = zip(self._boxes, self._entries[:, hand].tolist(), strict=True)
        choices: list[tuple[Choice, float]] = [entry for entry in entries if entry[1] > -np.inf]
        if rolls_left:
            holds = self._holds[rolls_left]
            choices += [(keep, holds[hold]) for keep, hold in keeps_from(hand)]
        return choices

    def best(self, hand: int, rolls_left: int) -> Choice:
        return first_best(self.choices(hand, rolls_left))


def plan_turn(solution: Solution, card: Card) -> TurnPlan:
    """The plan whose worths are the points to come."""
    return _plan_for_points(solution, *solution.space.state_of(card))


@lru_cache(maxsize=8)  # a turn asks after each of its rolls
def _plan_for_points(solution: Solution, lower: int, upper: int) -> TurnPlan:
    block = slice(lower, lower + 1), slice(upper, upper + 1)
    entries = solution.space.entry_values(solution.values, *block, np.float64)
    return TurnPlan(solution.space, entries)
