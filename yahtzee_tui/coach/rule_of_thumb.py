"""Play without a solution, or NumPy: judge each box by itself, and look only one roll ahead."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from yahtzee_tui.coach.common_sense import sensible
from yahtzee_tui.coach.holds import (
    FIRST_HAND,
    HANDS,
    HOLD_NUMBER,
    ONE_DIE_MORE,
    hand_number,
    keeps_from,
)
from yahtzee_tui.coach.ties import first_best
from yahtzee_tui.engine import Box, Card, Choice, Dice, Keep, Position, RuleSet
from yahtzee_tui.engine.dice import FACES, FIVE_ALIKE, ROLLS_PER_TURN

_RULE_SETS_KEPT = 32  # a server may meet any number of them
_WITH_ONE_DIE_MORE = [itemgetter(*larger) for larger in ONE_DIE_MORE]


@dataclass(frozen=True)
class RuleOfThumb:
    """An entry is worth its points, less `thrift` times what its box usually gets.

    With little thrift a player grabs the most points in sight, and spends Chance early.
    """

    thrift: float

    def choose(self, position: Position) -> Choice:
        card, dice = position.card, position.dice
        choices: list[tuple[Choice, float]] = [*_entries(card, dice, self.thrift)]
        if position.rolls_left:
            holds = _holds(card, self.thrift)
            choices += [(keep, holds[hold]) for keep, hold in keeps_from(hand_number(dice))]
        return first_best(sensible(position, choices))

    def prospect(self, card: Card, keep: Keep) -> float:
        """The worth of rolling once from `keep`, and then making the best entry."""
        return _holds(card, self.thrift)[HOLD_NUMBER[keep.faces]]


def _entries(card: Card, dice: Dice, thrift: float) -> list[tuple[Box, float]]:
    usual, bonus = _usual_points(card.rules), card.bonus_for(dice)
    legal = card.legal_points(dice).items()
    return [(box, points + bonus - thrift * usual[box]) for box, points in legal]


@lru_cache(maxsize=1)  # a turn asks several times
def _holds(card: Card, thrift: float) -> list[float]:
    by_box = _worth_by_hand(card.rules, thrift)
    hands = list(map(max, zip(*(by_box[box] for box in card.open_boxes), strict=True)))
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
        for _ in range(ROLLS_PER_TURN - 1):
            holds = _average_over_rolls(_best_hold(holds, hand) for hand in range(len(HANDS)))
        usual[box] = holds[HOLD_NUMBER[()]]
    return usual


def _best_hold(holds: list[float], hand: int) -> float:
    return max(holds[FIRST_HAND + hand], *(holds[hold] for _, hold in keeps_from(hand)))


def _average_over_rolls(hands: Iterable[float]) -> list[float]:
    """From the worth of each hand, that of each hold, as `rolls` does it with NumPy."""
    holds = [0.0] * FIRST_HAND + list(hands)
    for hold in reversed(range(FIRST_HAND)):
        holds[hold] = sum(_WITH_ONE_DIE_MORE[hold](holds)) / len(FACES)
    return holds
