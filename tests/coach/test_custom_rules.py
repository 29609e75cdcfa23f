"""The solver and the computer players under rules that nobody has tuned them for."""

from dataclasses import replace
from functools import cache, partial
from itertools import pairwise, product
from random import Random
from statistics import mean

import numpy as np
import pytest

from tests.coach.plain_solver import plain_to_come, plain_turn
from tests.coach.positions import played_out
from tests.games import dice, new_game
from tests.rule_sets import custom, random_rules
from yahtzee_tui.coach.advice import advise
from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.forecast import estimated, play_rounds, spread
from yahtzee_tui.coach.solution import solve
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.engine import EXAMPLES, BadInput, Card, Keep, Level, Order, Position
from yahtzee_tui.engine.dice import FIVE_ALIKE, HANDS
from yahtzee_tui.engine.rules import JokerRule

ORDERS_AND_JOKERS = list(product(Order, JokerRule))


@cache
def solved(rules):
    return solve(StateSpace(rules))


def generated(seed):
    """Few boxes, so that it is solved in a moment. The seeds go through every order and joker."""
    random = Random(seed)
    order, joker = ORDERS_AND_JOKERS[seed]
    while not (rules := random_rules(random, boxes=3)).has_yahtzee_box and joker != "none":
        pass
    limit = rules.yahtzee_bonus_limit and 1
    return replace(rules, order=order, joker_rule=joker, yahtzee_bonus_limit=limit)


every_generated = pytest.mark.parametrize("seed", range(len(ORDERS_AND_JOKERS)))


def cards_of_a_game(rules, random):
    """From the empty card to the full one, with many Yahtzees."""
    cards = [Card(rules)]
    while cards[-1].open_boxes:
        hand = random.choice(FIVE_ALIKE if random.random() < 0.4 else HANDS)
        points = cards[-1].legal_points(hand)
        scoring = [box for box in points if points[box]]
        cards.append(cards[-1].enter(random.choice(scoring or list(points)), hand))
    return cards


@pytest.mark.parametrize(
    ("name", "average"),
    [
        ("kniffel", 250.0993),
        ("forced-yatzy", 150.2168),
        ("yams", 178.0616),
        ("generala", 149.1133),
        ("four rolls", 290.6199),
    ],
)
def test_the_examples_average_what_a_separate_solver_found(name, average):
    rules = EXAMPLES.get(name) or custom("classic", rolls=4)
    assert solved(rules).expected == pytest.approx(average, abs=0.001)


def test_the_generated_rules_have_every_key_in_play():
    rule_sets = [generated(seed) for seed in range(len(ORDERS_AND_JOKERS))]
    patterns = [pattern for rules in rule_sets for pattern in rules.patterns.values()]
    assert {rules.rolls for rules in rule_sets} == {1, 2, 3, 4, 5}
    assert {rules.order for rules in rule_sets if rules.served_boxes} == set(Order)
    for key in ("alike", "same_face", "faces", "plus", "served"):
        assert any(getattr(pattern, key) for pattern in patterns)


@every_generated
def test_the_solver_agrees_with_a_plain_one(seed):
    rules = generated(seed)
    card = cards_of_a_game(rules, Random(seed))[-3]
    assert solved(rules).to_come(card) == pytest.approx(plain_to_come(card), abs=1e-3)


@every_generated
def test_every_turn_of_a_game_follows_from_the_next_by_the_engine(seed):
    """The plain solver is too slow for whole games, so it takes the solver's word one turn on."""
    solution = solved(generated(seed))
    for card in cards_of_a_game(solution.rules, Random(seed))[:-1]:
        to_come = plain_turn(card, solution.to_come)
        assert solution.to_come(card) == pytest.approx(to_come, rel=2e-6)
        for hand in (*FIVE_ALIKE, dice("13566")):
            position = Position(card, hand, solution.rules.rolls - 1)
            ends = {box: card.enter(box, hand, True) for box in position.legal_points}
            worths = {b: end.total - card.total + solution.to_come(end) for b, end in ends.items()}
            moves = [move for move in advise(solution, position) if isinstance(move.choice, str)]
            assert {move.choice: move.to_come for move in moves} == pytest.approx(worths, abs=1e-3)


@every_generated
def test_a_forecast_has_the_mean_of_best_play(seed):
    solution = solved(generated(seed))
    for card in cards_of_a_game(solution.rules, Random(seed))[:4:3]:
        state = solution.space.state_of(card)
        rough = estimated(solution, np.array([state])).chances[0]
        for chances in (spread(solution, state, False), rough):
            points = chances @ np.arange(len(chances))
            assert points == pytest.approx(solution.to_come(card), rel=0.01, abs=0.5)


@every_generated
def test_every_level_finishes_a_game(seed):
    solution = solved(generated(seed))
    for level in Level:
        game = new_game(solution.rules, "A,B" if seed % 4 == 0 else "A", seed=seed)
        assert not played_out(game, partial(choose, level, solution=solution)).card.open_boxes


@pytest.mark.parametrize("name", ["forced-yatzy", "generala"])
def test_stronger_levels_give_up_fewer_points(name):
    solution = solved(EXAMPLES[name])
    positions = []
    for seed in range(15):
        game = new_game(solution.rules, seed=seed)
        played_out(game, lambda at: positions.append(at) or choose(Level.EXPERT, at, solution))

    def loss(level, position):
        made = choose(level, position, solution)
        return next(move.loss for move in advise(solution, position) if move.choice == made)

    levels = Level.EASY, Level.MEDIUM, Level.HARD, Level.EXPERT
    losses = [mean(loss(level, position) for position in positions) for level in levels]
    assert all(weaker > stronger for weaker, stronger in pairwise(losses[:3]))
    assert losses[3] == 0


@pytest.mark.parametrize("level", Level)
def test_every_level_takes_what_is_served(level):
    rules = EXAMPLES["generala"]
    for faces in ("22333", "23456"):
        position = Position(Card(rules), dice(faces), 2)
        assert position.legal_points[choose(level, position, solved(rules))] in (25, 35)


def test_games_played_side_by_side_average_par():
    solution = solved(EXAMPLES["generala"])
    *_, cards = play_rounds(solution, 1000)
    assert mean(card.total for card in cards) == pytest.approx(solution.expected, abs=3)
    assert any(45 in card.filled.values() for card in cards)  # four alike, served


@pytest.mark.parametrize(("order", "most"), [("down", 200), ("up", 200), ("upper-first", 2000)])
def test_a_fixed_order_solves_only_the_states_that_can_occur(order, most):
    solution = solved(custom("classic", order=order))
    assert 0 < np.count_nonzero(solution.values) < most
    with pytest.raises(BadInput):
        solution.to_come(Card(solution.rules, {"full-house": 25}))


@pytest.mark.parametrize("needs_box", [True, False])
def test_the_last_bonuses_within_a_limit_are_counted(needs_box):
    rules = custom("yacht", yahtzee_bonus=500, yahtzee_bonus_limit=2)
    rules = replace(rules, yahtzee_bonus_needs_box=needs_box)
    filled = {box: 0 for box in rules.boxes if box not in ("ones", "chance")}
    cards = [Card(rules, filled | {"yahtzee": 50}, 1 + paid, 500 * paid) for paid in range(3)]
    worths = [solved(rules).to_come(card) for card in cards]
    assert worths == pytest.approx([plain_to_come(card) for card in cards], abs=1e-3)
    assert worths[0] > worths[1] > worths[2]


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM])
def test_no_level_clings_to_a_straight_that_pays_next_to_nothing(level):
    rules = custom(points={"small-straight": 1, "large-straight": 1})
    assert isinstance(choose(level, Position(Card(rules), dice("12345"), 2), None), Keep)
