"""The cards that best play ends with, from many seeded games that are played side by side."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from yahtzee_tui.coach.holds import FIRST_HAND, HANDS, HOLD_NUMBER, HOLDS, ONE_DIE_MORE
from yahtzee_tui.coach.rolls import Indices, average_over_rolls, choose_best_holds
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.engine import Card
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, ROLLS_PER_TURN

_ONE_DIE_MORE = np.array(ONE_DIE_MORE)
_HOLDS_IN_HAND = np.array(
    [
        [HOLD_NUMBER[hold] for size in range(DICE_COUNT + 1) for hold in combinations(hand, size)]
        for hand in HANDS
    ]
)


def play_rounds(solution: Solution, games: int) -> Iterator[list[Card]]:
    """Every game's card after each round. The same call always plays the same games."""
    random = np.random.default_rng(games)
    boxes = solution.rules.boxes
    cards = [Card(solution.rules)] * games
    for _round in boxes:
        by_lower: dict[int, list[Card]] = defaultdict(list)
        for card in cards:
            by_lower[solution.space.lower.number_of(card)].append(card)
        cards = []
        for lower, group in by_lower.items():
            uppers = np.array([solution.space.upper.number_of(card) for card in group])
            chosen, hands = _play_turn(solution, lower, uppers, random)
            for card, box, hand in zip(group, chosen.tolist(), hands.tolist(), strict=True):
                cards.append(card.enter(boxes[box], HANDS[hand]))
        yield cards


def _play_turn(
    solution: Solution, lower: int, uppers: Indices, random: np.random.Generator
) -> tuple[Indices, Indices]:
    """For games that share a lower state: the number of each one's box, and of its hand."""
    space = solution.space
    distinct, column = np.unique(uppers, return_inverse=True)
    block = slice(lower, lower + 1), distinct
    entries = space.entry_values(solution.values, *block, np.float32)[space.entry_of]
    holds = np.empty((len(HOLDS), len(distinct)), np.float32)
    holds[FIRST_HAND:] = entries.max(axis=0)
    by_rolls_left = []
    for _reroll in range(ROLLS_PER_TURN - 1):
        average_over_rolls(holds)
        by_rolls_left.append(holds.copy())
        choose_best_holds(holds)

    hands = _roll(np.full(len(uppers), HOLD_NUMBER[()]), random)
    for worth in reversed(by_rolls_left):
        best = worth[_HOLDS_IN_HAND[hands], column[:, None]].argmax(axis=1)
        hands = _roll(_HOLDS_IN_HAND[hands, best], random)
    return entries[:, hands, column].argmax(axis=0), hands


def _roll(holds: Indices, random: np.random.Generator) -> Indices:
    """The hands that these holds become. `holds` is used up."""
    while (short := holds < FIRST_HAND).any():
        holds[short] = _ONE_DIE_MORE[holds[short], random.integers(len(FACES), size=short.sum())]
    return holds - FIRST_HAND
