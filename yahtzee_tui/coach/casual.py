"""Casual play, which needs neither a solution nor NumPy: by habit, or one roll ahead."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from yahtzee_tui.coach.holds import (
    FIRST_HAND,
    HANDS,
    HOLD_NUMBER,
    ONE_DIE_MORE,
    first_best,
    hand_number,
    keeps_from,
)
from yahtzee_tui.engine import UPPER_BOXES, Box, Card, Choice, Dice, Keep, Position, RuleSet
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, FIVE_ALIKE

_HIGH_FACES = (5, 6)
_SHORTEST_RUN = 4
_RULE_SETS_KEPT = 32  # a server may meet any number of them
_WITH_ONE_DIE_MORE = [itemgetter(*larger) for larger in ONE_DIE_MORE]


@dataclass(frozen=True)
class Greedy:
    """An entry is worth its points, less `thrift` times what its box usually gets.

    With little thrift a player grabs the most points in sight, and spends Chance early.
    """

    thrift: float

    def choose(self, position: Position) -> Choice:
        card, dice = position.card, position.dice
        choices: list[tuple[Choice, float]] = [*_entries(card, dice, self.thrift, position.served)]
        if position.rolls_left:
            holds = _holds(card, self.thrift)
            choices += [(keep, holds[hold]) for keep, hold in keeps_from(hand_number(dice))]
        return first_best(sensible(position, choices))

    def prospect(self, card: Card, keep: Keep) -> float:
        """The worth of rolling once from `keep`, and then making the best entry."""
        return _holds(card, self.thrift)[HOLD_NUMBER[keep.faces]]


def _entries(
    card: Card, dice: Dice, thrift: float, served: bool = False
) -> list[tuple[Box, float]]:
    usual, bonus = _usual_points(card.rules), card.bonus_for(dice)
    legal = card.legal_points(dice, served).items()
    return [(box, points + bonus - thrift * usual[box]) for box, points in legal]


@lru_cache(maxsize=1)  # a turn asks several times
def _holds(card: Card, thrift: float) -> list[float]:
    by_box = _worth_by_hand(card.rules, thrift)
    hands = list(map(max, zip(*(by_box[box] for box in card.allowed_boxes), strict=True)))
    for hand in FIVE_ALIKE:  # their jokers and bonuses depend on the card
        hands[hand_number(hand)] = max(worth for _, worth in _entries(card, hand, thrift))
    return _average_over_rolls(hands)


@lru_cache(maxsize=_RULE_SETS_KEPT)
def _worth_by_hand(rules: RuleSet, thrift: float) -> dict[Box, list[float]]:
    return {
        box: [rules.ordinary_points(hand)[box] - thrift * usual for hand in HANDS]
        for box, usual in _usual_points(rules).items()
    }


@lru_cache(maxsize=_RULE_SETS_KEPT)
def _usual_points(rules: RuleSet) -> dict[Box, float]:
    """What each box gets on average from a turn that is played for it alone."""
    usual = {}
    for box in rules.boxes:
        holds = _average_over_rolls(rules.ordinary_points(hand)[box] for hand in HANDS)
        for _ in range(rules.rolls - 1):
            holds = _average_over_rolls(_best_hold(holds, hand) for hand in range(len(HANDS)))
        usual[box] = holds[HOLD_NUMBER[()]]
    return usual


def _best_hold(holds: list[float], hand: int) -> float:
    return max(holds[FIRST_HAND + hand], *(holds[hold] for _, hold in keeps_from(hand)))


def _average_over_rolls(hands: Iterable[float]) -> list[float]:
    """From the worth of each hand, that of each hold, as `turns` does it with NumPy."""
    holds = [0.0] * FIRST_HAND + list(hands)
    for hold in reversed(range(FIRST_HAND)):
        holds[hold] = sum(_WITH_ONE_DIE_MORE[hold](holds)) / len(FACES)
    return holds


def choose_by_habit(position: Position) -> Choice:
    """Cling to matching and high dice, and take a straight or a full house at once."""
    card, dice, greedy = position.card, position.dice, Greedy(thrift=0.0)
    made = [*_straights(card), *_for_alike(card, (3, 2))]
    if not position.rolls_left or _pays_well(position.legal_points, made, dice):
        return first_best(_entries(card, dice, greedy.thrift, position.served))
    habit = _habitual_hold(card, dice)
    if habit and greedy.prospect(card, habit) > 0:  # not a hold that is sure to score nothing
        return habit
    return greedy.choose(position)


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
    patterns = card.rules.patterns
    chances = [box for box, pattern in patterns.items() if not (pattern.alike or pattern.faces)]
    return any(points[box] for box in card.allowed_boxes if box not in chances)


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


def _pays_well(points: dict[Box, int], boxes: Iterable[Box], dice: Dice) -> bool:
    """Whether one of `boxes` gives at least half the dice's sum. A user's rules may give less."""
    return any(points.get(box, 0) >= sum(dice) / 2 for box in boxes)


def _too_good_to_throw(position: Position) -> Dice:
    """Four or five alike, or five in a row, if a box that pays well is open for them."""
    card, dice = position.card, position.dice
    alike = commonest(dice)
    if len(alike) >= DICE_COUNT - 1:
        goal = (alike[0],) * DICE_COUNT
        boxes = {UPPER_BOXES[alike[0] - 1], *_for_alike(card, (4,)), *_for_alike(card, (5,))}
        boxes &= {*card.allowed_boxes}
        return alike if _pays_well(card.rules.ordinary_points(goal), boxes, goal) else ()
    in_a_row = len(alike) == 1 and max(dice) - min(dice) == DICE_COUNT - 1
    return dice if in_a_row and _pays_well(position.legal_points, _straights(card), dice) else ()


def _for_alike(card: Card, groups: tuple[int, ...]) -> list[Box]:
    return [box for box, pattern in card.rules.patterns.items() if pattern.alike == groups]


def _straights(card: Card) -> list[Box]:
    return [
        box
        for box, pattern in card.rules.patterns.items()
        if pattern.faces and min(map(len, pattern.faces)) >= _SHORTEST_RUN
    ]
