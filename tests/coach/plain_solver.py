"""A slow solver that shares nothing with the coach: it asks the engine about every entry."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from yahtzee_tui.engine import Card
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, HANDS, ROLLS_PER_TURN


def plain_to_come(card: Card, known: dict | None = None) -> float:
    """The points that best play adds to `card` on average."""
    if not card.open_boxes:
        return 0
    known = {} if known is None else known
    state = (card.open_boxes, card.upper_sum, card.yahtzee_history)
    if state not in known:
        entered = {hand: _best_entry(card, hand, known) for hand in HANDS}
        worth = entered
        for _ in range(ROLLS_PER_TURN - 1):
            held = {hold: _average(hold, worth) for hold in _all_holds()}
            worth = {hand: max(held[hold] for hold in _holds(hand)) for hand in HANDS}
        known[state] = _average((), worth)
    return known[state]


def _best_entry(card, hand, known):
    cards = [card.enter(box, hand) for box in card.legal_points(hand)]
    return max(after.total - card.total + plain_to_come(after, known) for after in cards)


def _average(hold, worth):
    return sum(chance * worth[hand] for hand, chance in _outcomes(hold))


@cache
def _holds(hand):
    return {hold for size in range(DICE_COUNT + 1) for hold in combinations(hand, size)}


@cache
def _all_holds():
    return {hold for hand in HANDS for hold in _holds(hand)}


@cache
def _outcomes(hold):
    rolls = list(product(FACES, repeat=DICE_COUNT - len(hold)))
    hands = Counter(tuple(sorted(hold + roll)) for roll in rolls)
    return [(hand, count / len(rolls)) for hand, count in hands.items()]
