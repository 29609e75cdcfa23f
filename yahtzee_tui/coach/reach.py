"""The highest and the lowest total that the rules let a card end on, with any dice at all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from yahtzee_tui.engine import Box, Card, Dice, RuleSet
from yahtzee_tui.engine.boxes import YAHTZEE
from yahtzee_tui.engine.dice import FIVE_ALIKE, HANDS, five_alike


def highest_total(card: Card) -> int:
    return max(end.total for end in _ends(card, _for_most_points(card), max))


def lowest_total(card: Card) -> int:
    # A forced joker may bar the five ones that are the least in Chance, early or late.
    order = _for_most_points(card)
    return min(end.total for boxes in (order, order[::-1]) for end in _ends(card, boxes, min))


def can_win(card: Card, rivals: Iterable[Card]) -> bool:
    """A shared win counts."""
    return highest_total(card) >= max(map(lowest_total, rivals), default=0)


def _for_most_points(card: Card) -> list[Box]:
    """The Yahtzee box opens the way to bonuses, and the upper boxes the way to jokers."""
    return sorted(card.open_boxes, key=lambda box: box != YAHTZEE)


def _ends(card: Card, boxes: Sequence[Box], pick: Callable[..., Card]) -> list[Card]:
    """The extreme cards after filling `boxes` in order: one for each history of Yahtzees."""
    cards = [card]
    for box in boxes:
        by_history: dict[object, list[Card]] = {}
        for before in cards:
            for after in _extreme_entries(before, box):
                by_history.setdefault(after.yahtzee_history, []).append(after)
        cards = [pick(alike, key=lambda card: card.total) for alike in by_history.values()]
    return cards


def _extreme_entries(card: Card, box: Box) -> Iterator[Card]:
    legal = (dice for dice in FIVE_ALIKE if box in card.legal_points(dice))
    return (card.enter(box, dice) for dice in (*_least_and_most(card.rules, box), *legal))


@lru_cache(maxsize=64)
def _least_and_most(rules: RuleSet, box: Box) -> tuple[Dice, Dice]:
    """The hands that score so in `box`, five alike aside."""
    hands = sorted(
        (dice for dice in HANDS if not five_alike(dice)),
        key=lambda dice: rules.ordinary_points(dice)[box],
    )
    return hands[0], hands[-1]
