"""Play without a table: judge each box by itself, and look only one roll ahead."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import inf
from operator import itemgetter

from yahtzee_tui.coach.holds import FIRST_HAND, HANDS, ONE_DIE_MORE, hand_number, keeps_from
from yahtzee_tui.engine import Box, Card, Choice, Dice, Position, RuleSet
from yahtzee_tui.engine.dice import FACES, five_alike

_ONE_DIE_MORE = [itemgetter(*larger) for larger in ONE_DIE_MORE]
_FIVE_ALIKE = [hand for hand in HANDS if five_alike(hand)]


@dataclass(frozen=True)
class RuleOfThumb:
    """An entry is worth its points, less `thrift` times what the box usually gets.

    With no thrift a player grabs the most points in sight, and spends Chance on the first turn.
    """

    thrift: float

    def choose(self, position: Position) -> Choice:
        choices: list[tuple[Choice, float]] = [*self._entries(position.card, position.dice)]
        if position.rolls_left:
            holds = self._holds(position.card)
            choices += [(keep, holds[hold]) for keep, hold in keeps_from(hand_number(position.dice))]
        return max(choices, key=lambda choice: round(choice[1], 9))[0]

    def _entries(self, card: Card, dice: Dice) -> list[tuple[Box, float]]:
        usual, bonus = _usual_points(card.rules), card.bonus_for(dice)
        legal = card.legal_points(dice).items()
        return [(box, points + bonus - self.thrift * usual[box]) for box, points in legal]

    @lru_cache(maxsize=1)
    def _holds(self, card: Card) -> list[float]:
        by_box = _worth(self.thrift, card.rules)
        hands = list(map(max, zip(*(by_box[box] for box in card.open_boxes))))
        for hand in _FIVE_ALIKE:
            hands[hand_number(hand)] = max(worth for _, worth in self._entries(card, hand))
        return _average_over_rolls(hands)


@cache
def _worth(thrift, rules):
    usual = _usual_points(rules)
    return {box: [rules.ordinary_points(hand)[box] - thrift * usual[box] for hand in HANDS] for box in rules.boxes}

@cache
def _usual_points(rules: RuleSet) -> dict[Box, float]:
    usual = {}
    for box in rules.boxes:
        hands = [rules.ordinary_points(hand)[box] for hand in HANDS]
        for _ in range(2):
            holds = _average_over_rolls(hands)
            hands = [max(hands[h], *(holds[k] for _, k in keeps_from(h))) for h in range(len(HANDS))]
        usual[box] = _average_over_rolls(hands)[0]
    return usual


def _average_over_rolls(hands: Iterable[float]) -> list[float]:
    holds = [0.0] * FIRST_HAND + list(hands)
    for hold in reversed(range(FIRST_HAND)):
        holds[hold] = sum(_ONE_DIE_MORE[hold](holds)) / len(FACES)
    return holds
