"""Rolls, order, and lower boxes of one's own."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from tests.games import dice, finished_game, new_game, scripted
from tests.rule_sets import custom, random_rules
from yahtzee_tui.engine import EXAMPLES, UPPER_BOXES, Card, Game, IllegalMove, Roll, Written
from yahtzee_tui.engine.dice import HANDS
from yahtzee_tui.engine.real_dice import hidden_five_alike, possible_points

GENERALA = EXAMPLES["generala"]


def with_box(**keys):
    lower = [{"key": "own", "label": "Own", **keys}, {"key": "yahtzee"}]
    return custom("classic", joker="always", lower=lower)


@pytest.mark.parametrize(
    ("keys", "faces", "points"),
    [
        ({"faces": ["135"], "pays": 12}, "53166", 12),
        ({"faces": ["135"], "pays": 12}, "13466", 0),
        ({"faces": ["11", "66"], "pays": "matching"}, "11662", 12),
        ({"faces": ["66"]}, "61234", 0),
        ({"alike": [3], "pays": "matching", "plus": 10}, "44446", 22),
        ({"alike": [3], "plus": 10}, "44556", 0),
        ({"alike": [2, 3]}, "66666", 0),
        ({"alike": [2, 2], "same_face": True, "pays": "matching"}, "33336", 12),
        ({"alike": [1] * 5}, "12356", 17),
        ({"alike": [3], "faces": ["6"], "pays": "matching"}, "22216", 12),
        ({"alike": [3], "faces": ["6"], "pays": "matching"}, "66612", 18),
        ({"pays": "matching", "plus": 1}, "12346", 17),
    ],
)
def test_a_box_takes_and_pays_as_it_is_told(keys, faces, points):
    assert with_box(**keys).ordinary_points(dice(faces))["own"] == points


def plainly_fits(pattern, some):
    counts = Counter(some)
    grouped = any(
        (pattern.same_face or len(set(faces)) == len(faces))
        and Counter(f for f, size in zip(faces, pattern.alike, strict=True) for _ in range(size))
        <= counts
        for faces in product(counts, repeat=len(pattern.alike))
    )
    return grouped and any(Counter(faces) <= counts for faces in pattern.faces or [()])


def test_generated_boxes_score_as_a_search_of_the_dice_does():
    for seed in range(8):
        random = Random(seed)
        for pattern in random_rules(random, boxes=9).patterns.values():
            for hand in random.sample(HANDS, 20):
                fitting = plainly_fits(pattern, hand)
                assert bool(pattern.points(hand)) == fitting
                if fitting and pattern.pays == "matching" and pattern.alike and not pattern.faces:
                    cores = combinations(hand, sum(pattern.alike))
                    highest = max(sum(core) for core in cores if plainly_fits(pattern, core))
                    assert pattern.points(hand, True) == highest + pattern.plus + pattern.served


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        ({"faces": ["135"], "pays": 12, "plus": 1}, 13),
        ({"faces": ["135"], "pays": "matching"}, 12),
        ({"alike": [3, 2]}, 20),
        ({"alike": [2, 2]}, 0),
    ],
)
def test_a_joker_fits_faces_and_a_full_house(keys, points):
    assert Card(with_box(**keys), {"yahtzee": 0}).points_in("own", dice("44444")) == points


@pytest.mark.parametrize(("joker", "points"), [("free", 0), ("always", 40)])
def test_only_one_joker_holds_while_its_upper_box_is_open(joker, points):
    card = Card(custom("classic", joker=joker), {"yahtzee": 0})
    assert card.points_in("large-straight", dice("44444")) == points
    assert card.points_in("fours", dice("44444")) == 20


@pytest.mark.parametrize("rolls", [1, 2, 5])
def test_a_turn_has_the_rolls_of_its_rules(rolls):
    game = new_game(custom(rolls=rolls))
    for _ in range(rolls):
        game = game.roll()
    with pytest.raises(IllegalMove, match="No rolls are left"):
        game.roll()


@pytest.mark.parametrize(
    ("order", "allowed", "reason"),
    [
        ("down", ("ones",), "Ones is next"),
        ("up", ("chance",), "Chance is next"),
        ("upper-first", UPPER_BOXES, "upper boxes must be filled first"),
    ],
)
def test_a_box_that_the_order_forbids_says_why(order, allowed, reason):
    rules = custom(order=order)
    assert Card(rules).allowed_boxes == (*Card(rules).legal_points(dice("12346")),) == allowed
    with pytest.raises(IllegalMove, match=reason):
        new_game(rules).roll().enter("full-house")
    with pytest.raises(IllegalMove, match=reason):
        new_game(rules, real_dice=True).enter("full-house", 25)


def test_a_joker_never_overrides_the_order():
    rules, turns = custom("official", order="up"), "12346:chance 66666:yahtzee 44444:large-straight"
    last = scripted(new_game(rules), turns).turns[-1]
    assert (last.points, last.yahtzee_bonus) == (0, 100)  # no joker, as Fours is open
    always = custom("official", order="up", joker="always")
    assert scripted(new_game(always), turns).turns[-1].points == 40


def test_only_the_first_roll_is_served():
    first = new_game(GENERALA).apply(Roll(frozenset(), dice("12345")))
    second = first.apply(Roll(frozenset(), dice("12345")))
    for game, points in [(first, 25), (second, 20)]:
        assert game.position.legal_points["large-straight"] == points
        assert game.enter("large-straight", served=True).card.total == points


def test_with_one_roll_all_dice_are_served_and_nobody_is_asked():
    card = Card(custom("classic", rolls=1, lower=[{"key": "chance", "served": 5}]))
    assert card.points_in("chance", dice("11111")) == 10
    assert not card.roll_matters("chance", dice("11111"))


def test_real_dice_are_served_when_the_player_or_the_points_say_so():
    game, box = new_game(GENERALA, real_dice=True), "full-house"
    assert game.card.roll_matters(box, dice("22333"))
    assert not game.card.roll_matters(box, dice("22334"))
    assert possible_points(game.card, box) == [0, 30, 35]
    for written, points in [
        (Written(box, dice("22333")), 30),
        (Written(box, dice("22333"), served=True), 35),
        (Written(box, points=35), 35),
        (Written(box, points=30, served=True), 30),
    ]:
        (turn,) = game.write(0, written).turns
        assert (turn.points, turn.served) == (points, points == 35)
    assert len(hidden_five_alike(game.card, "four-of-a-kind")) == 6


def test_a_yahtzee_box_that_takes_other_dice_proves_no_yahtzee():
    rules = custom("classic", lower=[{"key": "yahtzee", "alike": [4]}])
    assert Card(rules, {"yahtzee": 50}).proven_yahtzees == 0


@pytest.mark.parametrize("seed", range(30))
def test_any_rules_can_be_played_out_and_replayed(seed):
    rules = random_rules(Random(seed), boxes=seed % 10 or None)
    game = finished_game(rules, seed=seed)
    filled = tuple(turn.box for turn in game.turns)
    assert Game.start(game.setup, game.moves) == game
    assert all(turn.points in rules.possible_points(turn.box) for turn in game.turns)
    assert sorted(filled) == sorted(rules.boxes)
    assert filled == {"down": rules.boxes, "up": rules.boxes[::-1]}.get(rules.order, filled)
    assert rules.order != "upper-first" or set(filled[:6]) == set(UPPER_BOXES)
