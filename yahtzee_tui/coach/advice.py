"""What the coach says of a position: every move's worth, and where a hold is likely to lead."""

from collections import defaultdict
from dataclasses import dataclass

from yahtzee_tui.coach.holds import (
    FIRST_HAND,
    HANDS,
    HOLD_NUMBER,
    HOLDS,
    ONE_DIE_MORE,
    hand_number,
)
from yahtzee_tui.coach.plan import plan_turn
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.ties import TIE
from yahtzee_tui.engine import Box, Choice, Dice, Keep, Position
from yahtzee_tui.engine.errors import NoRollsLeft


@dataclass(frozen=True)
class Advice:
    """A move, the points expected from here to the end after it, and what it gives up."""

    choice: Choice
    to_come: float
    loss: float


def advise(solution: Solution, position: Position) -> tuple[Advice, ...]:
    """Every legal move, best first. Of equally good moves, entries come before rolls."""
    plan = plan_turn(solution, position.card)
    choices = plan.choices(hand_number(position.dice), position.rolls_left)
    most = max(worth for _, worth in choices)
    moves = (
        Advice(choice, most, 0.0) if most - worth < TIE else Advice(choice, worth, most - worth)
        for choice, worth in choices
    )
    return tuple(sorted(moves, key=lambda move: -move.to_come))


def outlook(
    solution: Solution, position: Position, keep: Keep
) -> tuple[tuple[Box, bool, float], ...]:
    """Where best play ends the turn after `keep`: (box, scores points, chance), likeliest first."""
    if not position.rolls_left:
        raise NoRollsLeft
    plan = plan_turn(solution, position.card)
    endings: dict[tuple[Box, bool], float] = defaultdict(float)
    held = {keep.faces: 1.0}
    for rolls_left in reversed(range(position.rolls_left)):
        hands, held = _roll(held), defaultdict(float)
        for hand, chance in hands.items():
            choice = plan.best(hand, rolls_left)
            if isinstance(choice, Keep):
                held[choice.faces] += chance
            else:
                endings[choice, position.card.points_in(choice, HANDS[hand]) > 0] += chance
    likeliest = sorted(endings.items(), key=lambda ending: -ending[1])
    return tuple((box, scores, chance) for (box, scores), chance in likeliest)


def _roll(held: dict[Dice, float]) -> dict[int, float]:
    """From the chance of each hold, that of each hand once the other dice are rolled."""
    chances = [0.0] * len(HOLDS)
    for faces, chance in held.items():
        chances[HOLD_NUMBER[faces]] = chance
    for hold, one_more in enumerate(ONE_DIE_MORE):
        for larger in one_more:
            chances[larger] += chances[hold] / len(one_more)
    return {hand: chance for hand, chance in enumerate(chances[FIRST_HAND:]) if chance}
