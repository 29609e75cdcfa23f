"""The bonus and the joker, which are where the rule sets differ."""

import json
from itertools import product
from pathlib import Path

import pytest

from tests.games import dice, new_game, scripted
from yahtzee_tui.engine import RULE_SETS, UPPER_BOXES, Card, IllegalMove, Joker
from yahtzee_tui.engine.amendments import undone

POSITIONS = Path(__file__).parents[1] / "data" / "positions.jsonl"
JOKER_RULES = ["house", "official", "free-joker"]


def after(key, turns):
    return scripted(new_game(key), turns)


def scored(game):
    return game.turns[-1].points, game.turns[-1].yahtzee_bonus


def test_legal_boxes_and_bonuses_agree_with_a_separate_solver():
    cases = [json.loads(line) for line in POSITIONS.read_text().splitlines()]
    assert {case["rules"] for case in cases} == RULE_SETS.keys() - {"classic", "yacht-dice"}
    for case in cases:
        filled = dict(case["card"].items())
        card, hand = Card(RULE_SETS[case["rules"]], filled, case["yahtzees"]), tuple(case["dice"])
        assert card.legal_points(hand) == case["boxes"], case
        assert card.bonus_for(hand) == case["yahtzee_bonus"], case


@pytest.mark.parametrize("key", JOKER_RULES)
def test_every_set_of_open_boxes_follows_the_table(key):
    rules = RULE_SETS[key]
    ordinary = dict.fromkeys(rules.boxes, 0) | {"yahtzee": 50}
    ordinary |= dict.fromkeys(["fours", "three-of-a-kind", "four-of-a-kind", "chance"], 20)
    joker = ordinary | {"full-house": 25, "small-straight": 30, "large-straight": 40}
    for flags in product([False, True], repeat=13):
        free = [box for box, is_open in zip(rules.boxes, flags, strict=True) if is_open]
        lower = [box for box in free if box not in UPPER_BOXES]
        if "yahtzee" in free or ("fours" in free and key == "free-joker"):
            expected = {box: ordinary[box] for box in free}
        elif "fours" in free:
            expected = {"fours": 20}
        else:
            expected = {box: joker[box] for box in (lower if lower and key == "official" else free)}
        assert rules.legal_points(free, dice("44444")) == expected, free


@pytest.mark.parametrize(("key", "bonus"), [("house", 100), ("official", 0), ("free-joker", 0)])
def test_a_second_yahtzee_in_the_open_yahtzee_box(key, bonus):
    assert scored(after(key, "44444:fours 22222:yahtzee")) == (50, bonus)


@pytest.mark.parametrize(("key", "fifth"), [("house", 0), ("official", 100), ("free-joker", 100)])
def test_a_fifth_yahtzee_is_still_a_joker(key, fifth):
    game = after(key, "44444:yahtzee 44444:fours 44444:chance 44444:full-house")
    assert [turn.yahtzee_bonus for turn in game.turns] == [0, 100, 100, 100]
    assert scored(scripted(game, "44444:large-straight")) == (40, fifth)


@pytest.mark.parametrize(("key", "next_one"), [("house", 100), ("official", 0), ("free-joker", 0)])
def test_a_first_yahtzee_after_a_zero_is_a_joker_without_bonus(key, next_one):
    game = after(key, "12356:yahtzee 12344:fours 44444:large-straight")
    assert scored(game) == (40, 0)
    assert scored(scripted(game, "44444:small-straight")) == (30, next_one)


@pytest.mark.parametrize("key", JOKER_RULES)
def test_an_undone_yahtzee_counts_once(key):
    game = undone(after(key, "44444:yahtzee")).enter("fours")
    assert (game.card.yahtzees, game.card.total) == (1, 20)
    assert scored(scripted(game, "22222:twos")) == (10, 100 if key == "house" else 0)


def test_five_alike_that_are_rolled_away_are_no_yahtzee():
    game = new_game("house")
    game = scripted(game.apply(scripted(game, "44444:fours").moves[0]), "12345:chance")
    assert game.card.yahtzees == 0


def test_each_player_has_their_own_count():
    game = scripted(new_game("house", "Ann,Bob"), "44444:fours 55555:fives 66666:ones")
    assert [turn.yahtzee_bonus for turn in game.turns] == [0, 0, 100]


@pytest.mark.parametrize("key", ["yatzy", "yacht"])
def test_the_older_games_have_no_bonus_and_no_joker(key):
    assert scored(after(key, "44444:yahtzee 44444:large-straight")) == (0, 0)


def test_a_barred_box_names_the_allowed_ones():
    with pytest.raises(IllegalMove, match=r"allows only: Fours\."):
        after("house", "44444:yahtzee 44444:chance")


@pytest.mark.parametrize(
    ("key", "filled", "reason"),
    [
        ("house", [], None),
        ("house", ["yahtzee"], Joker.UPPER_FORCED),
        ("free-joker", ["yahtzee"], None),
        ("house", ["yahtzee", "fours"], Joker.FREE),
        ("official", ["yahtzee", "fours"], Joker.LOWER_FORCED),
        ("official", ["fours", *RULE_SETS["official"].lower_boxes], Joker.ZERO_FORCED),
    ],
)
def test_the_reason_for_a_joker(key, filled, reason):
    assert Card(RULE_SETS[key], dict.fromkeys(filled, 0)).joker(dice("44444")) is reason


ALL_UPPER = "11111:ones 22222:twos 33333:threes 44444:fours 55555:fives 66666:sixes"
SIXES = "66666:yahtzee " + ALL_UPPER + " 66666:four-of-a-kind 66666:chance "
JOKERS = "66666:three-of-a-kind 66666:full-house 66666:small-straight 66666:large-straight"
NATURAL = "66655:full-house 12345:small-straight 23456:large-straight "


@pytest.mark.parametrize(
    ("key", "turns", "total"),
    [
        ("house", SIXES + JOKERS, 675),
        ("official", SIXES + JOKERS, 1575),
        ("free-joker", SIXES + JOKERS, 1575),
        ("classic", SIXES + NATURAL + "66666:three-of-a-kind", 375),
        ("yatzy", SIXES + NATURAL + "66666:one-pair 66655:two-pairs 66666:three-of-a-kind", 374),
        ("yacht", SIXES + NATURAL, 297),
        ("yacht-dice", SIXES + NATURAL.replace("66655", "66666"), 325),
    ],
    ids=RULE_SETS,
)
def test_the_highest_score_can_be_reached(key, turns, total):
    game = after(key, turns)
    assert game.finished
    assert game.card.total == total
