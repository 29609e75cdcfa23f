"""The holds that nobody would make, however greedy or short-sighted."""

from collections.abc import Iterable

from yahtzee_tui.engine import UPPER_BOXES, Box, Choice, Dice, Keep, Position
from yahtzee_tui.engine.dice import DICE_COUNT

STRAIGHTS = (Box.SMALL_STRAIGHT, Box.LARGE_STRAIGHT)


def sensible(
    position: Position, choices: Iterable[tuple[Choice, float]]
) -> list[tuple[Choice, float]]:
    """`choices` without the holds that break up dice too good to throw."""
    must_keep = _too_good_to_throw(position)
    if not must_keep:
        return list(choices)
    return [
        (choice, worth)
        for choice, worth in choices
        if not isinstance(choice, Keep) or choice.faces == must_keep
    ]


def commonest(dice: Dice) -> Dice:
    """The largest group of one face; of equal groups, the highest."""
    face = max(dice, key=lambda face: (dice.count(face), face))
    return (face,) * dice.count(face)


def _too_good_to_throw(position: Position) -> Dice:
    """Four or five alike, or five in a row, if a box is open for them."""
    card, dice = position.card, position.dice
    alike = commonest(dice)
    if len(alike) >= DICE_COUNT - 1:
        boxes = (UPPER_BOXES[alike[0] - 1], Box.FOUR_OF_A_KIND, Box.YAHTZEE)
        return alike if any(box in card.open_boxes for box in boxes) else ()
    in_a_row = len(alike) == 1 and max(dice) - min(dice) == DICE_COUNT - 1
    return dice if in_a_row and any(map(card.legal_points(dice).get, STRAIGHTS)) else ()
