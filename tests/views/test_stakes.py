import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.coach.positions import card_on, card_with
from tests.games import finished_game, new_game
from yahtzee_tui.views.stakes import percentages, stakes_text


@pytest.mark.parametrize(
    ("chances", "shown"),
    [
        ((1, 0), (100, 0)),
        ((1 - 1e-9, 1e-9), (99, 1)),
        ((0.996, 0.002, 0.002, 0), (98, 1, 1, 0)),
        ((1 / 3,) * 3, (34, 33, 33)),
        ((0.126, 0.437, 0.437), (12, 44, 44)),
    ],
)
def test_percentages(chances, shown):
    assert percentages(chances) == shown


@given(st.lists(st.integers(0, 10**6), min_size=1, max_size=6).filter(any))
def test_percentages_add_up_and_show_0_only_for_no_chance(weights):
    shown = percentages([weight / sum(weights) for weight in weights])
    assert sum(shown) == 100
    assert [bool(percent) for percent in shown] == [bool(weight) for weight in weights]


def bobs_turn(ann, bob, *others):
    game = new_game(bob.rules, ["Ann", "Bob", "Cy"][: 2 + len(others)])
    cards = zip(game.seats, (ann, bob, *others), strict=True)
    return replace(game, seats=tuple(seat._replace(card=card) for seat, card in cards), seat=1)


ON_45_UPSTAIRS = card_with("sixes", fives=25, fours=20)
JOKER_READY = card_with("large-straight", yahtzee=50, yahtzees=1)


@pytest.mark.parametrize(
    ("cards", "text"),
    [
        ((card_on(268), card_on(240, "chance")), "Bob needs 29 to win"),
        ((card_on(240), card_on(240, "ones")), "Bob needs 1 to win"),
        ((card_on(270), card_on(240, "chance")), "Only a Yahtzee will do for Bob"),
        ((card_on(271), card_on(240, "chance")), "Ann cannot be caught"),
        ((card_on(244), card_on(240, "chance")), "Bob cannot be caught"),
        ((card_on(265), card_on(240, "full-house")), "Bob needs 25 to draw level"),
        ((card_on(90), ON_45_UPSTAIRS), "Bob needs 18 in Sixes to win"),
        ((card_on(50), ON_45_UPSTAIRS), "Bob needs 6 to win"),
        ((card_on(189), JOKER_READY), "Only a Yahtzee will do for Bob"),
        ((card_on(191), JOKER_READY), "Ann cannot be caught"),
        (
            (card_on(30, rules="yatzy"), card_on(0, "yahtzee", rules="yatzy")),
            "Only a Yatzy will do for Bob",
        ),
        (
            (card_on(20), card_on(10, "sixes"), card_on(5, "chance")),
            "Bob needs 11 to take the lead",
        ),
        ((card_on(20), card_on(22, "sixes"), card_on(5, "chance")), "Bob leads by 2"),
        ((card_on(20), card_on(2, "ones"), card_on(5, "chance")), "Bob cannot catch Ann"),
    ],
)
def test_the_last_round_in_words(cards, text):
    assert stakes_text(bobs_turn(*cards)) == text


def test_there_are_no_words_earlier_later_or_alone():
    earlier = bobs_turn(card_on(9, "ones"), card_on(0, "ones", "twos"))
    assert stakes_text(earlier) == ""
    assert stakes_text(finished_game("yacht", "Ann,Bob")) == ""
    solo = new_game()
    last_turn = replace(solo, seats=(solo.seats[0]._replace(card=card_on(0, "ones")),))
    assert stakes_text(last_turn) == ""


def test_standings_need_no_numpy():
    script = "import sys, yahtzee_tui.views.stakes; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
