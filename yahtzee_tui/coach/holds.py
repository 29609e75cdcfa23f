"""The 462 ways to hold none to five dice, and which of them differ by one die.

A hold of all five is a hand. Holds are numbered from the smallest, so the hands come last.
"""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, combinations, combinations_with_replacement, pairwise

from yahtzee_tui.engine import Choice, Dice, Keep
from yahtzee_tui.engine.dice import DICE_COUNT, FACES

# Within a size, most different faces first: the holds with an nth face to drop form a prefix.
_BY_SIZE = [
    sorted(combinations_with_replacement(FACES, size), key=lambda hold: -len(set(hold)))
    for size in range(DICE_COUNT + 1)
]
_STARTS = accumulate(map(len, _BY_SIZE), initial=0)

HOLDS = [hold for holds in _BY_SIZE for hold in holds]
HOLD_NUMBER = {hold: number for number, hold in enumerate(HOLDS)}
OF_SIZE = [slice(start, stop) for start, stop in pairwise(_STARTS)]
HANDS = _BY_SIZE[DICE_COUNT]  # the engine's, in the order that gives them their numbers
FIRST_HAND = len(HOLDS) - len(HANDS)

ONE_DIE_MORE = [
    [HOLD_NUMBER[tuple(sorted((*hold, face)))] for face in FACES] for hold in HOLDS[:FIRST_HAND]
]
ONE_DIE_FEWER = [
    sorted({HOLD_NUMBER[hold[:at] + hold[at + 1 :]] for at in range(len(hold))}) for hold in HOLDS
]


def hand_number(dice: Dice) -> int:
    """Where `dice`, in any order, stand in HANDS."""
    return HOLD_NUMBER[tuple(sorted(dice))] - FIRST_HAND


@cache
def keeps_from(hand: int) -> tuple[tuple[Keep, int], ...]:
    """Each distinct way to roll again from a hand, with its hold's number; most dice first."""
    sizes = reversed(range(DICE_COUNT))
    holds = dict.fromkeys(hold for size in sizes for hold in combinations(HANDS[hand], size))
    return tuple((Keep(hold), HOLD_NUMBER[hold]) for hold in holds)


TIE = 1e-4  # points; a solution holds float32, so closer values may differ by rounding alone
WIN_TIE = 1e-6  # the same for chances of winning


def first_best(choices: Sequence[tuple[Choice, float]]) -> Choice:
    """The first of the choices that are worth the most."""
    most = max([worth for _, worth in choices])
    return next(choice for choice, worth in choices if most - worth < TIE)
