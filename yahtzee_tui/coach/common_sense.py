"""The holds that nobody would make, however greedy or short-sighted."""

from collections.abc import Iterable

from yahtzee_tui.engine import UPPER_BOXES, Box, Choice, Dice, Keep, Position
from yahtzee_tui.engine.boxes import STRAIGHTS, YAHTZEE
from yahtzee_tui.engine.dice import DICE_COUNT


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


def pays_well(points: dict[Box, int], boxes: Iterable[Box], dice: Dice) -> bool:
    """Whether one of `boxes` gives at least half the dice's sum. A user's rules may give less."""
    return any(points.get(box, 0) >= sum(dice) / 2 for box in boxes)


def _too_good_to_throw(position: Position) -> Dice:
    """Four or five alike, or five in a row, if a box that pays well is open for them."""
    card, dice = position.card, position.dice
    alike = commonest(dice)
    if len(alike) >= DICE_COUNT - 1:
        goal = (alike[0],) * DICE_COUNT
        boxes = {UPPER_BOXES[alike[0] - 1], "four-of-a-kind", YAHTZEE} & {*card.open_boxes}
        return alike if pays_well(card.rules.ordinary_points(goal), boxes, goal) else ()
    in_a_row = len(alike) == 1 and max(dice) - min(dice) == DICE_COUNT - 1
    return dice if in_a_row and pays_well(card.legal_points(dice), STRAIGHTS, dice) else ()
