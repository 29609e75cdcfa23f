"""Play by habit: cling to matching and high dice, and take any pattern at once."""

from dataclasses import replace

from yahtzee_tui.coach.common_sense import commonest, pays_well
from yahtzee_tui.coach.rule_of_thumb import RuleOfThumb
from yahtzee_tui.engine import Card, Choice, Dice, Keep, Position
from yahtzee_tui.engine.boxes import STRAIGHTS
from yahtzee_tui.engine.dice import DICE_COUNT

_GREED = RuleOfThumb(thrift=0.0)
_PATTERNS = ("full-house", *STRAIGHTS)
_HIGH_FACES = (5, 6)


def choose_by_habit(position: Position) -> Choice:
    card, dice = position.card, position.dice
    if not position.rolls_left or pays_well(card.legal_points(dice), _PATTERNS, dice):
        return _GREED.choose(replace(position, rolls_left=0))
    habit = _habitual_hold(card, dice)
    if habit and _GREED.prospect(card, habit) > 0:  # not a hold that is sure to score nothing
        return habit
    return _GREED.choose(position)


def _habitual_hold(card: Card, dice: Dice) -> Keep | None:
    """None if the card has no use for the commonest face, or there is nothing left to collect."""
    alike = commonest(dice)
    if len(alike) == DICE_COUNT or not _has_use_for(card, alike[0]):
        return None
    liked = (face for face in dice if dice.count(face) > 1 or face in _HIGH_FACES)
    held = tuple(sorted(face for face in liked if _has_use_for(card, face)))
    return Keep(held if len(held) < DICE_COUNT else alike)


def _has_use_for(card: Card, face: int) -> bool:
    points = card.rules.ordinary_points((face,) * DICE_COUNT)
    return any(points[box] for box in card.open_boxes if box != "chance")
