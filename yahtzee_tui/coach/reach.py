"""The highest and the lowest total that the rules let a card end on, with any dice at all."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from yahtzee_tui.engine import YAHTZEE, Box, Card, Dice, RuleSet
from yahtzee_tui.engine.dice import FIVE_ALIKE, HANDS, five_alike


@lru_cache(maxsize=16)  # a turn asks after each of its rolls
def highest_total(card: Card) -> int:
    return max(end.total for end in _ends(card, _for_most_points(card), max, served=True))


@lru_cache(maxsize=16)
def lowest_total(card: Card) -> int:
    # A forced joker may bar the five ones that are the least in Chance, early or late.
    order = _for_most_points(card)
    ends = (end for boxes in (order, order[::-1]) for end in _ends(card, boxes, min, served=False))
    return min(end.total for end in ends)


def can_win(card: Card, rivals: Iterable[Card]) -> bool:
    """A shared win counts."""
    return highest_total(card) >= max(map(lowest_total, rivals), default=0)


def _for_most_points(card: Card) -> list[Box]:
    """The Yahtzee box opens the way to bonuses, and the upper boxes the way to jokers."""
    return sorted(card.open_boxes, key=lambda box: box != YAHTZEE)


def _ends(card: Card, wish: list[Box], pick: Callable[..., Card], served: bool) -> list[Card]:
    """The extreme full cards, one for each history of Yahtzees.

    The boxes are filled in the order of `wish`, as far as the rules allow.
    """
    cards = [card]
    for _ in wish:
        box = next(box for box in wish if box in cards[0].allowed_boxes)
        by_history: dict[object, list[Card]] = {}
        for before in cards:
            for dice in _extreme_dice(before, box):
                after = before.enter(box, dice, served)
                by_history.setdefault(after.yahtzee_history, []).append(after)
        cards = [pick(alike, key=lambda card: card.total) for alike in by_history.values()]
    return cards


def _extreme_dice(card: Card, box: Box) -> Iterator[Dice]:
    yield from _least_and_most(card.rules, box)
    yield from (dice for dice in FIVE_ALIKE if box in card.legal_points(dice))


@lru_cache(maxsize=64)
def _least_and_most(rules: RuleSet, box: Box) -> tuple[Dice, Dice]:
    """The hands that score so in `box`, five alike aside."""
    hands = sorted(
        (dice for dice in HANDS if not five_alike(dice)),
        key=lambda dice: rules.ordinary_points(dice)[box],
    )
    return hands[0], hands[-1]
