from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest

from tests.coach.positions import card_on, card_with, keep, legal_choices, played_out, random_dice
from tests.games import dice, new_game, played
from tests.rule_sets import custom, random_rules
from yahtzee_tui.coach.advice import advise
from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.endgame import Arrivals, best_payoffs
from yahtzee_tui.coach.forecast import followed, spread
from yahtzee_tui.coach.reach import highest_total, lowest_total
from yahtzee_tui.coach.solution import solve
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.coach.winning import (
    advise_to_win,
    chance_to_win,
    chances,
    outlook_to_win,
    reaching,
)
from yahtzee_tui.engine import RULE_SETS, Card, Level, Position
from yahtzee_tui.engine.dice import HANDS

BEHIND = Position(card_on(240, "chance"), dice("66544"), 1, (card_on(268),))


def test_a_slim_chance_comes_before_a_certain_loss(solutions):
    solution = solutions("house")
    moves = {move.choice: move for move in advise_to_win(solution, BEHIND)}
    assert next(iter(moves)) == keep("566") == choose(Level.CHAMPION, BEHIND, solution)
    assert moves[keep("566")].win == pytest.approx(1 / 36 + 2 / 36 / 2)
    assert moves[keep("566")].loss == pytest.approx(1)
    assert (moves["chance"].win, moves["chance"].loss) == (0, 0)
    assert choose(Level.EXPERT, BEHIND, solution) == "chance"


def test_a_target_counts_a_level_total_in_full(solutions):
    best = advise_to_win(solutions("house"), replace(BEHIND, rivals=()), 268)[0]
    assert best.win == pytest.approx(3 / 36)


@pytest.mark.parametrize("boxes", [1, 5, 12])
@pytest.mark.parametrize(("target", "win"), [(0, 1), (2000, 0)])
def test_where_nothing_is_at_stake_points_decide(solutions, boxes, target, win):
    solution = solutions("house")
    position = played(new_game(), 13 - boxes).roll().position
    moves = advise_to_win(solution, position, target)
    assert moves == tuple(replace(move, win=win) for move in advise(solution, position))


def test_the_outlook_follows_the_plan_to_win(solutions):
    card = card_on(200, "chance", "yahtzee")
    position = Position(card, dice("66612"), 2, (card_on(260),))
    endings = outlook_to_win(solutions("house"), position, keep("666"))
    chance = {(box, scores): chance for box, scores, chance in endings}
    assert chance["yahtzee", True] == pytest.approx((11 / 36) ** 2)
    assert ("yahtzee", False) not in chance  # for points it is often given up


@pytest.mark.parametrize("rules", ["house", "yatzy", "yacht"])
def test_players_with_empty_cards_have_equal_chances(solutions, rules):
    assert chances(solutions(rules), [Card(RULE_SETS[rules])] * 3) == pytest.approx([1 / 3] * 3)


def test_full_cards_share_the_win_by_their_totals(solutions):
    assert chances(solutions("house"), [card_on(9), card_on(8), card_on(9)]) == (0.5, 0, 0.5)


def test_the_last_turn_is_played_to_win(solutions):
    cards = [card_on(269), card_on(240, "chance"), card_on(269)]
    first, last, third = chances(solutions("house"), cards)
    assert last == chance_to_win(solutions("house"), cards[1], cards[::2]) > 0.01
    assert first == third == pytest.approx((1 - last) / 2)


def test_only_the_rules_make_a_chance_certain(solutions):
    empty = Card(RULE_SETS["official"])
    slim, nearly_sure = chances(solutions("official"), [empty, card_on(1575, rules="official")])
    assert 0 < slim < 1e-6
    assert nearly_sure < 1
    assert chances(solutions("official"), [empty, card_on(1576, rules="official")]) == (0, 1)


@pytest.mark.parametrize(
    ("rules", "highest"), [("house", 675), ("official", 1575), ("yatzy", 374), ("yacht", 297)]
)
def test_the_highest_and_lowest_scores(rules, highest):
    card = Card(RULE_SETS[rules])
    assert (lowest_total(card), highest_total(card)) == (5, highest)


def every_end(card):
    cards = {card}
    for _ in card.open_boxes:
        cards = {
            card.enter(box, hand, served)
            for card, hand, served in product(cards, HANDS, (False, True))
            for box in card.legal_points(hand)
        }
    return [card.total for card in cards]


@pytest.mark.parametrize("seed", range(12))
def test_the_reach_of_a_card_is_that_of_trying_all_dice(seed):
    random = Random(seed)
    card = Card(random_rules(random, boxes=3 if seed % 2 else None))
    last = random.sample(["ones", "chance", "yahtzee", "large-straight"], 2)
    while len(card.open_boxes) > 2:
        hand = random_dice(random)
        card = card.enter(min(card.legal_points(hand), key=last.__contains__), hand)
    ends = every_end(card)
    assert (lowest_total(card), highest_total(card)) == (min(ends), max(ends))


@pytest.mark.parametrize("rules", ["official", "yatzy"])
def test_a_sampled_spread_is_close_to_the_exact_one(solutions, rules):
    solution = solutions(rules)
    state = solution.space.state_of(played(new_game(rules), len(solution.rules.boxes) - 8).card)
    exact = followed(solution, np.array([state])).chances[0].cumsum()[:150]
    for fine, most in ((False, 0.025), (True, 0.008)):
        assert np.abs(exact - spread(solution, state, fine).cumsum()[:150]).max() < most


def test_the_spread_of_an_empty_card_has_the_published_median_and_deviation(solutions):
    solution = solutions("free-joker")
    chances = spread(solution, solution.space.state_of(Card(solution.rules)), True)
    deviation = np.sqrt(chances @ (np.arange(len(chances)) - 254.5896) ** 2)
    assert deviation == pytest.approx(59.61, abs=0.5)
    assert np.searchsorted(chances.cumsum(), 0.5) == pytest.approx(248, abs=1)


def test_ending_on_the_median_wins_half_the_time_against_a_rival_who_has_not_begun(solutions):
    solution, rival = solutions("official"), Card(RULE_SETS["official"])
    last = Position(card_on(228, "chance", rules="official"), dice("23456"), 0, (rival,))
    assert advise_to_win(solution, last)[0].win == pytest.approx(0.503, abs=0.007)
    on_board = chances(solution, [card_on(248, rules="official"), rival])[0]
    assert on_board == pytest.approx(0.503, abs=0.007)


def test_a_sweep_over_every_few_totals_is_close_to_the_exact_one(solutions):
    solution = solutions("official")
    card = played(new_game("official"), 7).card
    totals, target = np.arange(40), round(solution.to_come(card)) + 20
    start = Arrivals(np.array([solution.space.state_of(card)]), totals * 0, totals)
    exact, coarse = (best_payoffs(solution, reaching(target), start, n) for n in (np.inf, 1000))
    assert 0 < np.abs(exact - coarse).max() < 0.02


@pytest.mark.parametrize("turns", [0, 6, 12])
def test_a_head_start_counts_as_points_on_the_card(solutions, turns):
    solution, game = solutions("yacht"), played(new_game("yacht", "A,B"), turns).roll()
    card, rival = game.cards
    ahead, scored = replace(rival, head_start=12), replace(rival, yahtzee_bonus=12)
    assert chances(solution, [card, ahead]) == chances(solution, [card, scored])
    assert chances(solution, [card, ahead])[0] < chances(solution, [card, rival])[0]
    level = replace(game.position, card=replace(card, head_start=12), rivals=(ahead,))
    moves = [advise_to_win(solution, position)[0] for position in (level, game.position)]
    assert moves[0].win == pytest.approx(moves[1].win)
    assert advise_to_win(solution, replace(game.position, rivals=(ahead,)))[0].win < moves[1].win


@pytest.mark.parametrize(
    "rules",
    [
        custom("yacht", yahtzee_bonus=500, joker="forced", points={"chance": 200}),
        custom("yacht", upper_bonus=200, upper_target=1, yahtzee_bonus=1, yahtzee_bonus_limit=1),
    ],
)
def test_champions_play_a_whole_game_under_a_rule_file(rules):
    solution = solve(StateSpace(rules))

    def champion(position):
        moves = advise_to_win(solution, position)
        assert {move.choice for move in moves} == legal_choices(position)
        order = [(move.win, move.to_come) for move in moves]
        assert order == sorted(order, reverse=True)
        assert 0 <= moves[-1].win <= moves[0].win <= 1
        assert sum(chances(solution, [position.card, *position.rivals])) == pytest.approx(1)
        return moves[0].choice

    assert played_out(new_game(rules, "A,B,C"), champion).winners


def test_an_answer_depends_on_neither_order_nor_threads(solutions):
    games = [played(new_game("yacht", "A,B,C"), turns).roll() for turns in range(0, 36, 3)]
    first, second = replace(solutions("yacht")), replace(solutions("yacht"))  # nothing is cached
    alone = [advise_to_win(first, game.position) for game in games]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda game: advise_to_win(second, game.position), games[::-1]))
    assert together[::-1] == alone


def test_rivals_and_a_target_do_not_go_together(solutions):
    position = Position(card_with("chance"), dice("12345"), 1, (card_on(1),))
    with pytest.raises(ValueError, match="do not go together"):
        advise_to_win(solutions("house"), position, 100)
