"""Kinds of mistake, told from the move that was made and the one that was best."""

from collections import Counter
from enum import Enum, auto

from yahtzee_tui.engine import UPPER_BOXES, Box, Choice, Dice, Keep, Position, RuleSet
from yahtzee_tui.engine.dice import DICE_COUNT, HANDS

_LEAST_RUN = 3


class Kind(Enum):
    STOPPED_EARLY = auto()
    ROLLED_ON = auto()
    SPENT_CHANCE = auto()
    WRONG_ZERO = auto()
    AVOIDED_ZERO = auto()
    POOR_UPPER = auto()
    MISSED_UPPER = auto()
    WRONG_BOX = auto()
    MISSED_STRAIGHT = auto()
    CHASED_STRAIGHT = auto()
    KEPT_TWO_PAIRS = auto()
    KEPT_TOO_MANY = auto()
    KEPT_TOO_FEW = auto()
    WRONG_DICE = auto()


def kind_of(position: Position, made: Choice, best: Choice) -> Kind:
    if not isinstance(made, Keep):
        return Kind.STOPPED_EARLY if isinstance(best, Keep) else _of_entries(position, made, best)
    return _of_holds(position, made.faces, best.faces) if isinstance(best, Keep) else Kind.ROLLED_ON


def is_straight(rules: RuleSet, box: Box) -> bool:
    """By what it takes: a player's own box may have any key."""
    runs = rules.patterns[box].faces if box in rules.patterns else ()
    return bool(runs) and all(_is_run(run) and run[-1] - run[0] < len(run) for run in runs)


def takes_any_dice(rules: RuleSet, box: Box) -> bool:
    return box in rules.patterns and len(rules.patterns[box].fitting) == len(HANDS)


def _of_entries(position: Position, made: Box, best: Box) -> Kind:
    card = position.card
    points = position.legal_points
    if takes_any_dice(card.rules, made):
        return Kind.SPENT_CHANCE
    if not points[made]:
        return Kind.WRONG_ZERO
    if made in UPPER_BOXES and card.enter(made, position.dice).pace < card.pace:
        return Kind.POOR_UPPER
    if not points[best]:
        return Kind.AVOIDED_ZERO
    return Kind.MISSED_UPPER if best in UPPER_BOXES and made not in UPPER_BOXES else Kind.WRONG_BOX


def _of_holds(position: Position, made: Dice, best: Dice) -> Kind:
    straight_open = any(is_straight(position.card.rules, box) for box in position.legal_points)
    if straight_open and _is_run(made) != _is_run(best):
        return Kind.CHASED_STRAIGHT if _is_run(made) else Kind.MISSED_STRAIGHT
    if list(Counter(made).values()) == [2, 2]:
        return Kind.KEPT_TWO_PAIRS
    if Counter(best) < Counter(made):
        return Kind.KEPT_TOO_MANY
    return Kind.KEPT_TOO_FEW if Counter(made) < Counter(best) else Kind.WRONG_DICE


def _is_run(held: Dice) -> bool:
    """Whether the dice are most of a straight."""
    return len(set(held)) == len(held) >= _LEAST_RUN and max(held) - min(held) < DICE_COUNT
