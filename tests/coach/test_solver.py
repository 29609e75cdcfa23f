from dataclasses import replace
from itertools import pairwise, product
from random import Random

import pytest

from tests.coach.positions import card_with, random_card
from yahtzee_tui.coach.advice import advise
from yahtzee_tui.coach.solution import solve
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.engine import RULE_SETS, UPPER_BOXES, Card, Position
from yahtzee_tui.engine.dice import FACES, HANDS

AVERAGES = {
    "house": 254.7996,
    "official": 254.5877,
    "free-joker": 254.5896,
    "yatzy": 248.4400,
    "yacht": 166.9551,
    "classic": 245.8708,
    "yacht-dice": 191.7744,
}
YAHTZEE_IN_THREE_ROLLS = 2_783_176 / 6**10


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_average_of_best_play(solutions, rules):
    assert solutions(rules).expected == pytest.approx(AVERAGES[rules], abs=0.0002)


@pytest.mark.parametrize(
    ("card", "to_come"),
    [
        (card_with(), 0),
        (card_with("chance", yahtzees=4), 70 / 3),
        (card_with("yahtzee"), 50 * YAHTZEE_IN_THREE_ROLLS),
        (card_with("yahtzee", yahtzees=1), 150 * YAHTZEE_IN_THREE_ROLLS),
        (card_with("yahtzee", yahtzees=3), 150 * YAHTZEE_IN_THREE_ROLLS),
        (card_with("yahtzee", yahtzees=4), 50 * YAHTZEE_IN_THREE_ROLLS),
        (card_with("yahtzee", yahtzees=15), 50 * YAHTZEE_IN_THREE_ROLLS),
        (card_with("yahtzee", rules="official", yahtzees=1), 50 * YAHTZEE_IN_THREE_ROLLS),
    ],
)
def test_last_turns_with_a_known_worth(solutions, card, to_come):
    assert solutions(card.rules.key).to_come(card) == pytest.approx(to_come, abs=1e-4)


@pytest.mark.parametrize(
    ("twos", "fours", "chance_of_bonus"),
    [(2, 0, 0), (4, 8, 1 - (5 / 6) ** 15), (10, 20, 0)],
    ids=["out of reach", "one short", "earned"],
)
def test_the_upper_bonus_is_to_come_only_while_at_stake(solutions, twos, fours, chance_of_bonus):
    card = card_with("ones", rules="yatzy", twos=twos, fours=fours, fives=20, sixes=30)
    ones = 5 * (1 - (5 / 6) ** 3)
    assert solutions("yatzy").to_come(card) == pytest.approx(ones + 50 * chance_of_bonus, abs=1e-4)


@pytest.mark.parametrize("rules", ["house", "yacht"])
def test_every_upper_sum_has_a_state(solutions, rules):
    solution = solutions(rules)
    for is_filled in product((False, True), repeat=len(UPPER_BOXES)):
        by_sum = {0: {}}
        for face, box, filled in zip(FACES, UPPER_BOXES, is_filled, strict=True):
            if filled:
                by_sum = {
                    total + points: {**boxes, box: points}
                    for total, boxes in by_sum.items()
                    for points in range(0, 6 * face, face)
                }
        assert all(solution.to_come(Card(solution.rules, boxes)) > 0 for boxes in by_sum.values())


@pytest.mark.parametrize("rules", RULE_SETS)
def test_entries_agree_with_the_engine(solutions, rules):
    """The solver's arrays hold no rule of their own: check them on five alike above all."""
    solution, random = solutions(rules), Random(1)
    for _ in range(100):
        card = random_card(random, rules)
        for dice in [*((face,) * 5 for face in FACES), *random.sample(HANDS, 3)]:
            after = {box: card.enter(box, dice) for box in card.legal_points(dice)}
            expected = {
                box: new.total - card.total + solution.to_come(new) for box, new in after.items()
            }
            moves = advise(solution, Position(card, dice, 0))
            assert {move.choice: move.to_come for move in moves} == pytest.approx(
                expected, abs=2e-4
            )


def test_progress_rises_to_one_in_small_steps():
    rules = RULE_SETS["house"]
    space = StateSpace(replace(rules, lower=rules.lower[-2:]))
    shares = []
    solve(space, shares.append)
    assert shares[-1] == 1
    assert all(earlier < later for earlier, later in pairwise([0, *shares]))
    assert space.shape[0] * space.shape[1] / len(shares) < 1000  # states: a few milliseconds
