"""Why one move is better than another: the part of its worth that makes the most difference.

A move's worth is split with the help of the same rules solved without an upper bonus. What a
card is worth there comes from its open boxes; what it is worth beyond that, from the bonus.
"""

from collections import defaultdict
from dataclasses import replace
from enum import Enum, auto
from itertools import combinations_with_replacement

from msgspec import Struct

from yahtzee_tui.coach.advice import advise, endings, outlook, plan_turn
from yahtzee_tui.coach.holds import TIE
from yahtzee_tui.coach.solution import Solution, remembered, solve
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.engine import UPPER_FACE, YAHTZEE, Box, Choice, Keep, Order, Position, RuleSet
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, Dice, five_alike

_TELLING_GAP = 0.1  # a smaller one between two chances explains nothing to a player
_AIMED_AT = 0.25  # the chance of a box that a hold is clearly meant for


class Factor(Enum):
    """The first three add up to a move's worth."""

    POINTS = auto()
    """What this turn scores, with any Yahtzee bonus."""
    UPPER_BONUS = auto()
    """What the prospect of the upper bonus is worth after this turn."""
    BOX = auto()
    """What the boxes that stay open are worth, the upper bonus aside."""
    WIN = auto()
    TARGET = auto()


class Reason(Struct, frozen=True):
    """Each pair has the better move's figure first."""

    position: Position
    moves: tuple[Choice, Choice]
    factor: Factor
    figures: tuple[float, float]
    """Those of the factor; or with a `box`, the chances of ending with dice that score in it."""
    cost: float = 0.0
    """What the other move gives up in all."""
    bonus: float = 0.0
    """The part of that which lies in the upper bonus."""
    box: Box | None = None
    """The lower box behind much of a hold's lead."""
    filled: Box | None = None
    """The other hold is meant for this box, and would be the better one if it were open."""


class _Worth:
    """One move's worth by factor; and by lower box, the chance of making it and its points."""

    def __init__(self, solution: Solution, position: Position, choice: Choice) -> None:
        card, rules = position.card, solution.rules
        hands = endings(plan_turn(solution, card), position, choice)
        self.chances = {
            box: sum(chance for (_box, hand), chance in hands.items() if hand in pattern.fitting)
            for box, pattern in rules.lower
        }
        # Hands that put the same on the card are worth the same, and one stands for them all.
        alike: dict[object, tuple[Box, Dice, float]] = {}
        for (box, hand), chance in hands.items():
            entry = box, hand if five_alike(hand) else rules.ordinary_points(hand)[box]
            alike[entry] = box, hand, chance + (alike[entry][2] if entry in alike else 0)

        plain = without_upper_bonus(solution) if rules.upper_bonus else solution
        self.factors: dict[Factor, float] = defaultdict(float)
        self.points: dict[Box, float] = defaultdict(float)
        for box, hand, chance in alike.values():
            after = card.enter(box, hand, position.served and not isinstance(choice, Keep))
            points, from_boxes = after.filled[box] + card.bonus_for(hand), plain.to_come(after)
            from_bonus = after.upper_bonus + solution.to_come(after) - from_boxes
            self.factors[Factor.POINTS] += chance * points
            self.factors[Factor.UPPER_BONUS] += chance * from_bonus
            self.factors[Factor.BOX] += chance * from_boxes
            self.points[YAHTZEE if five_alike(hand) else box] += chance * points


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
    if (cost := sum(gains.values())) < TIE:
        if wins and wins[0] > wins[1]:
            return Reason(position, moves, Factor.TARGET if for_target else Factor.WIN, wins)
        return None
    factor = max(gains, key=gains.__getitem__)
    figures, box = (ours.factors[factor], theirs.factors[factor]), None
    if factor is not Factor.UPPER_BONUS and isinstance(better, Keep):
        box = _main_box(solution.rules, better, ours, theirs, cost)
        figures = (ours.chances[box], theirs.chances[box]) if box else figures
    filled = _missed_box(solution, position, better, other) if isinstance(other, Keep) else None
    return Reason(position, moves, factor, figures, cost, gains[Factor.UPPER_BONUS], box, filled)


def sure_of(rules: RuleSet, keep: Keep, box: Box) -> int:
    """What `box` is sure to offer, whatever the other dice show."""
    rolls = combinations_with_replacement(FACES, DICE_COUNT - len(keep.faces))
    return min(rules.ordinary_points(keep.faces + roll)[box] for roll in rolls)


def _main_box(rules: RuleSet, keep: Keep, ours: _Worth, theirs: _Worth, gain: float) -> Box | None:
    """The box that gives `keep` a good part of its lead, and that it makes clearly more often."""
    leads = {
        box: ours.points[box] - theirs.points[box]
        for box in rules.lower_boxes
        if ours.chances[box] - theirs.chances[box] >= _TELLING_GAP and not sure_of(rules, keep, box)
    }
    box = max(leads, key=leads.__getitem__, default=None)
    return box if box and leads[box] >= gain / 2 else None


def _missed_box(solution: Solution, position: Position, better: Choice, other: Keep) -> Box | None:
    """Each filled box is opened in turn, which leaves a possible card only in free order."""
    card, rules = position.card, solution.rules
    kept = better.faces if isinstance(better, Keep) else ()
    least = min(2, len(other.faces))
    collected = {face for face in other.faces if other.faces.count(face) >= least} - set(kept)
    chances: dict[Box, float] = {}
    for box in card.filled if rules.order is Order.FREE and other.faces else ():
        if box in UPPER_FACE and UPPER_FACE[box] not in collected:
            continue
        filled = {each: points for each, points in card.filled.items() if each != box}
        reopened = replace(position, card=replace(card, filled=filled))
        losses = {move.choice: move.loss for move in advise(solution, reopened)}
        if better in losses and losses[other] < losses[better]:
            ends = outlook(solution, reopened, other)
            chances[box] = sum(chance for end, scores, chance in ends if end == box and scores)
    aimed_at = (box for box, chance in chances.items() if chance >= _AIMED_AT)
    return max(aimed_at, key=chances.__getitem__, default=None)


@remembered(1)
def without_upper_bonus(solution: Solution) -> Solution:
    """Quick to solve, as the upper sum is then no part of a state."""
    return solve(StateSpace(replace(solution.rules, upper_bonus=0)))
