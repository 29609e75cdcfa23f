"""What the coach says of a position: every move's worth, and where a hold is likely to lead."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from yahtzee_tui.coach.holds import (
    FIRST_HAND,
    HANDS,
    HOLD_NUMBER,
    HOLDS,
    ONE_DIE_MORE,
    TIE,
    first_best,
    hand_number,
    keeps_from,
)
from yahtzee_tui.coach.solution import Solution, remembered
from yahtzee_tui.coach.states import StateSpace, Values
from yahtzee_tui.coach.turns import average_over_rolls, choose_best_holds
from yahtzee_tui.engine import Box, Card, Choice, Dice, IllegalMove, Keep, Position


class TurnPlan:
    """The worth of any choice of one turn, given that of each entry. Hands go by their number."""

    def __init__(self, space: StateSpace, entries: Values) -> None:
        self._boxes = space.rules.boxes
        self._rerolls = space.rules.rolls - 1
        self._entries = entries.take(space.entry_of)
        self._first_entries = entries.take(space.first_entry_of)
        self._holds: dict[int, list[float]] = {}  # by rolls left
        holds = np.empty(len(HOLDS))
        holds[FIRST_HAND:] = self._entries.max(axis=0)
        for rolls_left in range(1, space.rules.rolls):
            if rolls_left > 1:
                choose_best_holds(holds)
            average_over_rolls(holds)
            self._holds[rolls_left] = holds[:FIRST_HAND].tolist()

    def choices(self, hand: int, rolls_left: int) -> list[tuple[Choice, float]]:
        """Each legal choice and its worth, in the order that settles ties: entries first."""
        by_box = self._first_entries if rolls_left == self._rerolls else self._entries
        entries = zip(self._boxes, by_box[:, hand].tolist(), strict=True)
        choices: list[tuple[Choice, float]] = [entry for entry in entries if entry[1] > -np.inf]
        if rolls_left:
            holds = self._holds[rolls_left]
            choices += [(keep, holds[hold]) for keep, hold in keeps_from(hand)]
        return choices

    def best(self, hand: int, rolls_left: int) -> Choice:
        return first_best(self.choices(hand, rolls_left))


def plan_turn(solution: Solution, card: Card, foresight: float = 1) -> TurnPlan:
    """The plan whose worths are the points to come. Those of later turns count by `foresight`."""
    return _plan_for_points(solution, solution.space.state_of(card), foresight)


@remembered(8)  # a turn asks after each of its rolls
def _plan_for_points(solution: Solution, state: int, foresight: float) -> TurnPlan:
    gains, after = solution.space.outcomes_of(state)
    return TurnPlan(solution.space, gains.astype(float) + solution.values.take(after) * foresight)


@dataclass(frozen=True)
class Advice:
    """A move, the points expected from here to the end after it, and the points it gives up.

    `win` is the chance of winning after it, in advice that looks at rivals or a target.
    """

    choice: Choice
    to_come: float
    loss: float
    win: float | None = None


Outlook = tuple[tuple[Box, bool, float], ...]
"""Where a turn ends: (box, whether it scores points there, chance), likeliest first."""


def advise(solution: Solution, position: Position) -> tuple[Advice, ...]:
    """Every legal move, most points first. Of equally good moves, entries come before rolls."""
    plan = plan_turn(solution, position.card)
    choices = plan.choices(hand_number(position.dice), position.rolls_left)
    most = max(worth for _, worth in choices)
    moves = (
        Advice(choice, most, 0.0) if most - worth < TIE else Advice(choice, worth, most - worth)
        for choice, worth in choices
    )
    return tuple(sorted(moves, key=lambda move: -move.to_come))


def outlook(solution: Solution, position: Position, keep: Keep) -> Outlook:
    """Where playing for points ends the turn after `keep`."""
    return outlook_under(plan_turn(solution, position.card), position, keep)


def outlook_under(plan: TurnPlan, position: Position, keep: Keep) -> Outlook:
    if not position.rolls_left:
        raise IllegalMove("No rolls are left: pick a box.")
    chances: dict[tuple[Box, bool], float] = defaultdict(float)
    for (box, dice), chance in endings(plan, position, keep).items():
        chances[box, position.card.legal_points(dice)[box] > 0] += chance
    likeliest = sorted(chances.items(), key=lambda ending: -ending[1])
    return tuple((box, scores, chance) for (box, scores), chance in likeliest)


def endings(plan: TurnPlan, position: Position, choice: Choice) -> dict[tuple[Box, Dice], float]:
    """The chance of each hand that the turn can end with, and the box that takes it."""
    if not isinstance(choice, Keep):
        return {(choice, HANDS[hand_number(position.dice)]): 1.0}
    chances: dict[tuple[Box, Dice], float] = defaultdict(float)
    held = {choice.faces: 1.0}
    for rolls_left in reversed(range(position.rolls_left)):
        hands, held = _roll(held), defaultdict(float)
        for hand, chance in hands.items():
            best = plan.best(hand, rolls_left)
            if isinstance(best, Keep):
                held[best.faces] += chance
            else:
                chances[best, HANDS[hand]] += chance
    return dict(chances)


def _roll(held: dict[Dice, float]) -> dict[int, float]:
    """From the chance of each hold, that of each hand once the other dice are rolled."""
    chances = [0.0] * len(HOLDS)
    for faces, chance in held.items():
        chances[HOLD_NUMBER[faces]] = chance
    for hold, one_more in enumerate(ONE_DIE_MORE):
        for larger in one_more:
            chances[larger] += chances[hold] / len(one_more)
    return {hand: chance for hand, chance in enumerate(chances[FIRST_HAND:]) if chance}
