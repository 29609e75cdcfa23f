"""The solver and the computer players under rules that nobody has tuned them for."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest

from tests.coach.plain_solver import plain_to_come
from tests.coach.positions import played_out
from tests.games import dice, new_game
from tests.rule_sets import custom, random_rules
from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.solution import solve
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.engine import Card, Keep, Level, Position
from yahtzee_tui.engine.dice import FACES, HANDS

FIVE_ALIKE = [(face,) * 5 for face in FACES]


def shortened(rules, random):
    """With the Yahtzee box and two other lower ones, so that it is solved in a moment."""
    others = [box for box in rules.lower_boxes if box != "yahtzee"]
    kept = {"yahtzee", *random.sample(others, 2)}
    return replace(rules, lower=tuple(entry for entry in rules.lower if entry[0] in kept))


def late_card(rules, random, open_boxes):
    """A card from a game with many Yahtzees."""
    card = Card(rules)
    while len(card.open_boxes) > open_boxes:
        hand = random.choice(FIVE_ALIKE if random.random() < 0.4 else HANDS)
        points = card.legal_points(hand)
        scoring = [box for box in points if points[box]]
        card = card.enter(random.choice(scoring or list(points)), hand)
    return card


@pytest.mark.parametrize("seed", range(16))
def test_the_solver_agrees_with_a_plain_one(seed):
    random = Random(seed)
    rules = shortened(random_rules(random), random)
    solution = solve(StateSpace(rules))
    for open_boxes in (1, 1, 2, 2):
        card = late_card(rules, random, open_boxes)
        assert solution.to_come(card) == pytest.approx(plain_to_come(card), abs=1e-3)


@pytest.mark.parametrize("needs_box", [True, False])
def test_the_last_bonuses_within_a_limit_are_counted(needs_box):
    rules = custom("yacht", yahtzee_bonus=500, yahtzee_bonus_limit=2)
    rules = replace(rules, yahtzee_bonus_needs_box=needs_box)
    solution = solve(StateSpace(rules))
    filled = {box: 0 for box in rules.boxes if box not in ("ones", "chance")}
    cards = [Card(rules, filled | {"yahtzee": 50}, 1 + paid, 500 * paid) for paid in range(3)]
    worths = [solution.to_come(card) for card in cards]
    assert worths == pytest.approx([plain_to_come(card) for card in cards], abs=1e-3)
    assert worths[0] > worths[1] > worths[2]


@pytest.mark.parametrize("seed", range(3))
def test_every_level_finishes_a_game(seed):
    random = Random(seed)
    rules = shortened(random_rules(random), random) if seed else custom("yacht", joker="forced")
    solution = solve(StateSpace(rules))
    for level in Level:
        game = played_out(new_game(rules, seed=seed), partial(choose, level, solution=solution))
        assert not game.card.open_boxes


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM])
def test_no_level_clings_to_a_straight_that_pays_next_to_nothing(level):
    rules = custom(points={"small-straight": 1, "large-straight": 1})
    assert isinstance(choose(level, Position(Card(rules), dice("12345"), 2), None), Keep)
