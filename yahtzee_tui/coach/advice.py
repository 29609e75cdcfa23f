"""What the coach says of a position: every move's worth, and where a hold is likely to lead."""

from collections import defaultdict
from dataclasses import dataclass

from yahtzee_tui.coach.endings import endings
from yahtzee_tui.coach.holds import hand_number
from yahtzee_tui.coach.plan import TurnPlan, plan_turn
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.ties import TIE
from yahtzee_tui.engine import Box, Choice, IllegalMove, Keep, Position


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
