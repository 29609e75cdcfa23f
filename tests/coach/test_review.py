from dataclasses import replace
from random import Random

import pytest

from tests.coach.positions import card_with, keep, legal_choices, played_out
from tests.games import dice, finished_game, new_game, played
from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.review import Decision, Severity, review
from yahtzee_tui.engine import RULE_SETS, Box, Entry, Game, Level, Position, Roll


def erratic_game(rules, seed):
    """Two players who make a move at random now and then."""
    random = Random(seed)

    def strategy(position):
        if random.random() < 0.3:
            return random.choice(sorted(legal_choices(position), key=repr))
        return choose(Level.MEDIUM, position, None)

    return played_out(new_game(rules, "Ann,Bob", seed), strategy)


def game_of_yahtzees(rules, seed):
    """Five alike in every turn, in boxes chosen at random: all the jokers and bonuses."""
    random, game = Random(seed), new_game(rules)
    while not game.finished:
        game = game.apply(Roll(frozenset(), (random.randint(1, 6),) * 5))
        game = game.enter(random.choice(list(game.card.legal_points(game.dice))))
    return game


@pytest.mark.parametrize("rules", RULE_SETS)
def test_total_is_par_plus_luck_less_mistakes(solutions, rules):
    games = [make(rules, seed) for make in (erratic_game, game_of_yahtzees) for seed in range(20)]
    for game in games:
        for player, card in zip(review(solutions(rules), game), game.cards, strict=True):
            luck, mistakes = player.luck, player.mistakes
            assert card.total == pytest.approx(player.par + luck - mistakes, abs=0.002)
            assert player.total == card.total == pytest.approx(player.decisions[-1].expected)

            assert sum(player.terms) == card.total
            assert abs(player.terms.luck - luck) <= 1
            assert abs(player.terms.mistakes + mistakes) <= 0.5


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_expert_makes_no_mistakes(solutions, rules):
    solution = solutions(rules)
    for seed in range(10):
        game = played_out(new_game(rules, seed=seed), lambda at: choose(Level.EXPERT, at, solution))
        (expert,) = review(solution, game)
        assert (expert.mistakes, expert.errors) == (0, ())
        assert expert.strength == solution.expected
        assert all(decision.best == decision.made for decision in expert.decisions)


def test_luck_and_cost_match_tom_verhoeffs_figures(solutions):
    opening = [Roll(frozenset(), dice("61616")), Entry("full-house")]
    game = played(Game.start(new_game("free-joker").setup, opening))
    (player,) = review(solutions("free-joker"), game)
    decision = player.decisions[0]
    assert decision.luck == pytest.approx(265.12 - 254.59, abs=0.01)
    assert (decision.cost, decision.expected) == pytest.approx((11.21, 253.91), abs=0.01)
    assert (decision.made, decision.best) == ("full-house", keep("666"))


def test_each_seat_gets_its_own_rolls_and_its_errors_costliest_first(solutions):
    game = erratic_game("house", seed=1)
    for seat, player in enumerate(review(solutions("house"), game)):
        entries = [(d.round, d.made) for d in player.decisions if isinstance(d.made, Box)]
        assert entries == [(turn.round, turn.box) for turn in game.turns if turn.seat == seat]
        costs = sorted((decision.cost for decision in player.decisions), reverse=True)
        assert [error.cost for error in player.errors] == [cost for cost in costs if cost >= 0.5]
        assert player.luckiest.luck == max(each.luck for each in player.decisions)


@pytest.mark.parametrize(
    ("cost", "severity"),
    [
        (0.49, None),
        (0.5, Severity.INACCURACY),
        (1.99, Severity.INACCURACY),
        (1.99999, Severity.MISTAKE),
        (4.99, Severity.MISTAKE),
        (5, Severity.BLUNDER),
    ],
)
def test_severity(cost, severity):
    position = Position(card_with("chance"), dice("12345"), 1)
    assert Decision(13, position, "chance", keep("45"), cost, 15).severity is severity


def test_a_review_needs_a_whole_game_and_all_its_rolls(solutions):
    game = finished_game()
    with_real_dice = replace(game, setup=replace(game.setup, real_dice=True))
    for unfit in (played(new_game(), turns=12), with_real_dice):
        with pytest.raises(ValueError, match="finished game"):
            review(solutions("house"), unfit)
