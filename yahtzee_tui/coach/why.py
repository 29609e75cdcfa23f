"""Why one move is better than another: the part of its worth that makes the most difference.

A move's worth is split with the help of the same rules solved without an upper bonus. What a
card is worth there comes from its open boxes; what it is worth beyond that, from the bonus.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from yahtzee_tui.coach.advice import endings, plan_turn
from yahtzee_tui.coach.holds import TIE
from yahtzee_tui.coach.solution import Solution, solve
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.engine import UPPER_BOXES, Box, Choice, Position, RuleSet
from yahtzee_tui.engine.boxes import YAHTZEE
from yahtzee_tui.engine.dice import five_alike

_TELLING_CHANCE = 0.02  # a smaller gap between two chances explains nothing to a player
_WORTH_NAMING = 0.1  # a rarer ending is not what a player keeps dice for, five alike aside


class Factor(Enum):
    """All but the last two add up to a move's worth."""

    POINTS = auto()
    """What this turn scores, with any Yahtzee bonus."""
    UPPER_BONUS = auto()
    """What the prospect of the upper bonus is worth after this turn."""
    BOX = auto()
    """What the boxes that stay open are worth, the upper bonus aside."""
    LATER_YAHTZEES = auto()
    """What five alike now add to the bonuses for later ones."""
    WIN = auto()
    TARGET = auto()


@dataclass(frozen=True)
class Reason:
    """Each pair has the better move's figure first."""

    position: Position
    moves: tuple[Choice, Choice]
    factor: Factor
    figures: tuple[float, float]
    box: Box | None = None
    """Between two holds: the box behind most of a difference in POINTS, or in BOX."""
    chances: tuple[float, float] = (0.0, 0.0)
    """Of scoring in `box`, or of using it up. For POINTS, the Yahtzee box means five alike."""


@dataclass(frozen=True)
class _Tally:
    """By box: the chance that a turn ends there, and the points that this adds on average."""

    chances: dict[Box, float]
    points: dict[Box, float]

    def add(self, box: Box, chance: float, points: float) -> None:
        self.chances[box] += chance
        self.points[box] += chance * points


class _Worth:
    """One move's worth, by factor, with a tally by box of what is scored and what is used up."""

    def __init__(self, solution: Solution, position: Position, choice: Choice) -> None:
        card = position.card
        plain = _without_upper_bonus(solution.rules) if solution.rules.upper_bonus else solution
        worth_without = {
            box: plain.to_come(replace(card, filled={**card.filled, box: 0}))
            for box in card.open_boxes
        }
        self.factors: dict[Factor, float] = defaultdict(float)
        self.scored = _Tally(defaultdict(float), defaultdict(float))
        self.used = _Tally(defaultdict(float), defaultdict(float))
        whole_worth = plain.to_come(card)
        for (box, hand), chance in endings(plan_turn(solution, card), position, choice).items():
            after = card.enter(box, hand)
            points = after.filled[box] + card.bonus_for(hand)
            from_boxes = plain.to_come(after)
            from_bonus = after.upper_bonus + solution.to_come(after) - from_boxes
            self.factors[Factor.POINTS] += chance * points
            self.factors[Factor.UPPER_BONUS] += chance * from_bonus
            self.factors[Factor.BOX] += chance * worth_without[box]
            self.factors[Factor.LATER_YAHTZEES] += chance * (from_boxes - worth_without[box])
            self.used.add(box, chance, whole_worth - worth_without[box])
            if five_alike(hand):
                self.scored.add(YAHTZEE, chance, points)
            if after.filled[box] and box not in (*UPPER_BOXES, "chance", YAHTZEE):
                self.scored.add(box, chance, points)


def explain(
    solution: Solution,
    position: Position,
    better: Choice,
    other: Choice,
    wins: tuple[float, float] | None = None,
    for_target: bool = False,
) -> Reason | None:
    """None if `better` is no better.

    `wins` are the moves' chances of winning, or with `for_target` of reaching a target. They are
    the reason only where points are not.
    """
    moves = better, other
    ours, theirs = (_Worth(solution, position, move) for move in moves)
    gains = {factor: worth - theirs.factors[factor] for factor, worth in ours.factors.items()}
    if sum(gains.values()) < TIE:
        if wins and wins[0] > wins[1]:
            return Reason(position, moves, Factor.TARGET if for_target else Factor.WIN, wins)
        return None
    factor = max(gains, key=gains.__getitem__)
    reason = Reason(position, moves, factor, (ours.factors[factor], theirs.factors[factor]))
    if isinstance(better, Box) or isinstance(other, Box):  # an entry names its box itself
        return reason
    if factor is Factor.POINTS and (box := _main_box(ours.scored, theirs.scored, gains[factor])):
        return replace(
            reason, box=box, chances=(ours.scored.chances[box], theirs.scored.chances[box])
        )
    if factor is Factor.BOX and (box := _main_box(theirs.used, ours.used, gains[factor])):
        return replace(reason, box=box, chances=(ours.used.chances[box], theirs.used.chances[box]))
    return reason


def _main_box(more: _Tally, less: _Tally, gain: float) -> Box | None:
    """The box that gives `more` most of its lead of `gain`, if it is also clearly likelier."""
    leads = {box: points - less.points[box] for box, points in more.points.items()}
    box = max(leads, key=leads.__getitem__, default=None)
    if box is None or leads[box] < gain / 2:
        return None
    if more.chances[box] < _WORTH_NAMING and box != YAHTZEE:
        return None
    return box if more.chances[box] - less.chances[box] >= _TELLING_CHANCE else None


@lru_cache(maxsize=4)
def _without_upper_bonus(rules: RuleSet) -> Solution:
    """Quick to solve, as the upper sum is then no part of a state."""
    return solve(StateSpace(replace(rules, upper_bonus=0)))
