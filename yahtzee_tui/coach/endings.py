"""How a turn ends, if best play follows a move."""

from collections import defaultdict

from yahtzee_tui.coach.holds import (
    FIRST_HAND,
    HANDS,
    HOLD_NUMBER,
    HOLDS,
    ONE_DIE_MORE,
    hand_number,
)
from yahtzee_tui.coach.plan import TurnPlan
from yahtzee_tui.engine import Box, Choice, Dice, Keep, Position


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
