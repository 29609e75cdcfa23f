"""A slow solver that shares nothing with the coach: it asks the engine about every entry."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from yahtzee_tui.engine import Card
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, HANDS


def plain_to_come(card: Card) -> float:
    """The points that best play adds to `card` on average."""
    known = {}

    def to_come(card):
        state = (card.open_boxes, card.upper_sum, card.yahtzee_history)
        if state not in known:
            known[state] = plain_turn(card, to_come) if card.open_boxes else 0
        return known[state]

    return to_come(card)


def plain_turn(card: Card, later) -> float:
    """The same, given what `later` says is to come on each card after this turn."""

    def best_entry(hand, served):
        cards = [card.enter(box, hand, served) for box in card.legal_points(hand)]
        return max(after.total - card.total + later(after) for after in cards)

    worth = {hand: best_entry(hand, served=False) for hand in HANDS}
    for _ in range(card.rules.rolls - 1):
        held = {hold: _average(hold, worth) for hold in _all_holds()}
        worth = {hand: max(held[hold] for hold in _holds(hand)) for hand in HANDS}
    return _average((), {hand: max(worth[hand], best_entry(hand, served=True)) for hand in HANDS})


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
