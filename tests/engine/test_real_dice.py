import random

import pytest

from tests.games import dice, new_game, played, scripted
from yahtzee_tui.engine import RULE_SETS, IllegalMove, Roll, Written
from yahtzee_tui.engine.amendments import corrected
from yahtzee_tui.engine.dice import HANDS
from yahtzee_tui.engine.real_dice import hidden_five_alike, possible_points
from yahtzee_tui.i18n import say


def after(turns, rules="house", players="Ann"):
    return scripted(new_game(rules, players, real_dice=True), turns)


@pytest.mark.parametrize("key", RULE_SETS)
def test_points_give_the_same_card_as_faces_unless_they_hide_five_alike(key):
    chance = random.Random(key)
    for _ in range(4):
        game = after("", key)
        while not game.finished:
            hand = chance.choice([chance.choice(HANDS), (chance.randint(1, 6),) * 5])
            box, points = chance.choice(list(game.card.legal_points(hand).items()))
            by_faces = game.apply(Roll(frozenset(), hand)).enter(box)
            assert points in possible_points(game.card, box)
            same = game.enter(box, points).cards == by_faces.cards
            assert same == (hand not in hidden_five_alike(game.card, box))
            game = by_faces


def test_points_that_only_five_alike_make_earn_the_bonus():
    game = after("").enter("yahtzee", 50).enter("fives", 25)
    assert (game.card.yahtzees, game.card.total) == (2, 175)


def test_a_joker_is_offered_only_where_it_may_go():
    card = after("66666:yahtzee 44412:fours").card
    assert hidden_five_alike(card, "large-straight") == [dice("44444")]
    assert 30 not in possible_points(card, "chance")  # five sixes would have to go in Sixes


def test_a_correction_brings_the_later_bonuses_with_it():
    game = after("12346:yahtzee 44444:fours 11234:ones", "official")
    game = corrected(game, 0, "yahtzee", Written("yahtzee", points=50))
    assert (game.card.total, game.round) == (50 + 20 + 100 + 2, 4)


def test_a_cell_moves_to_an_open_box_or_swaps_with_a_filled_one():
    game = after("22233:twos 22333:threes")
    moved = corrected(game, 0, "twos", Written("full-house", dice("22233")))
    assert moved.card.filled == {"full-house": 25, "threes": 9}
    swapped = corrected(game, 0, "twos", Written("threes", dice("22233")))
    assert swapped.card.filled == {"threes": 6, "twos": 4}


def test_a_correction_names_the_later_entry_that_it_would_make_illegal():
    game = after("66666:yahtzee 44412:fours 44444:large-straight")
    with pytest.raises(IllegalMove) as refusal:
        corrected(game, 0, "fours", Written("chance", dice("44412")))
    assert say(refusal.value) == (
        "That would make the entry of round 3, in Large straight, illegal. "
        "The joker rule allows only: Fours."
    )


def test_an_open_cell_or_one_that_the_program_rolled_cannot_be_corrected():
    game = played(after("11123:ones", players="Ann,bot:easy"), 1)
    for seat, box in [(0, "twos"), (1, game.turns[1].box)]:
        with pytest.raises(
            IllegalMove, match="Only a box that was filled from real dice can be corrected"
        ):
            corrected(game, seat, box, Written(box, points=0))
