import json
from random import Random

import pytest

from tests.games import dice, new_game, scripted
from tests.rule_sets import custom, random_rules
from yahtzee_tui.engine import EXAMPLES, RULE_SETS, UPPER_BOXES, BadInput, Card
from yahtzee_tui.engine.rule_description import (
    build_rules,
    describe,
    rules_from_json,
    rules_to_json,
)


def test_every_rule_set_comes_back_from_json():
    generated = (random_rules(Random(seed), boxes=seed % 10 or None) for seed in range(50))
    for rules in [*RULE_SETS.values(), *EXAMPLES.values(), *generated]:
        assert rules_from_json(json.loads(json.dumps(rules_to_json(rules)))) == rules


@pytest.mark.parametrize("value", [None, 1, [], "nope", {}, {"name": "A", "base": ["house"]}])
def test_other_json_is_refused(value):
    with pytest.raises(BadInput):
        rules_from_json(value)


@pytest.mark.parametrize("key", RULE_SETS)
def test_a_copy_of_a_built_in_has_its_fingerprint_but_a_key_of_its_own(key):
    copy = build_rules(describe(RULE_SETS[key]) | {"name": key})
    assert (copy.fingerprint, copy.key) == (key, f"custom:{key}")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (custom("official", joker="free"), RULE_SETS["free-joker"]),
        (custom("house", joker="none", yahtzee_bonus=0), RULE_SETS["classic"]),
        (custom(upper_bonus=0, upper_target=1), custom(name="Theirs", upper_bonus=0)),
        (custom(points={"full-house": "all"}), custom(points={"full-house": "matching"})),
        (custom("yatzy", points={"small-straight": "all"}), RULE_SETS["yatzy"]),
    ],
)
def test_rules_that_play_alike_share_a_fingerprint(one, other):
    assert one.fingerprint == other.fingerprint


def test_every_change_that_bears_on_play_changes_the_fingerprint():
    changes = [
        {},
        {"upper_bonus": 36},
        {"upper_target": 62},
        {"yahtzee_bonus": 99},
        {"yahtzee_bonus_limit": "none"},
        {"yahtzee_bonus_needs_box": True},
        {"joker": "forced"},
        {"joker": "always"},
        {"rolls": 4},
        *({"order": order} for order in ("down", "up", "upper-first")),
        *({"lower": [{"key": "yahtzee", key: 5}]} for key in ("plus", "served", "pays")),
        {"points": {"three-of-a-kind": "matching"}},
        {"points": {"four-of-a-kind": "matching"}},
    ]
    assert len({custom(**change).fingerprint for change in changes}) == len(changes)


@pytest.mark.parametrize(
    ("base", "keys", "fingerprint"),
    [
        ("house", {"upper_bonus": 0}, "83a90edb1284449c"),
        ("classic", {"yahtzee_bonus": 50, "joker": "free"}, "b0fe32d9e387e763"),
        (
            "yatzy",
            {"joker": "forced", "points": {"small-straight": "matching", "two-pairs": 20}},
            "c5289a76267cfa5e",
        ),
        ("yacht", {"upper_bonus": 35, "joker": "upper-first"}, "2b92762b9052a985"),
        (
            "yacht-dice",
            {"joker": "free", "points": {"small-straight": "matching"}},
            "a566b60337bf36ff",
        ),
        (
            "official",
            {"upper_target": 60, "yahtzee_bonus_limit": 2, "points": {"full-house": "all"}},
            "92013019bc17b961",
        ),
    ],
)
def test_a_fingerprint_stays_as_databases_hold_it(base, keys, fingerprint):
    assert custom(base, **keys).fingerprint == fingerprint


def test_the_order_of_the_lower_boxes_matters_only_where_it_binds():
    lower = [{"key": box} for box in reversed(RULE_SETS["house"].lower_boxes)]
    assert custom(lower=lower).fingerprint == "house"
    assert custom(lower=lower, order="down").fingerprint != custom(order="down").fingerprint


def test_rules_with_the_boxes_of_their_base_are_described_by_their_points():
    assert describe(custom(points={"chance": 9}))["points"]["chance"] == 9


@pytest.mark.parametrize(
    ("base", "box", "pays", "faces", "points"),
    [
        ("house", "three-of-a-kind", "matching", "55552", 15),
        ("house", "small-straight", "matching", "12345", 14),
        ("house", "small-straight", "matching", "12346", 10),
        ("house", "small-straight", "all", "12346", 16),
        ("house", "full-house", "all", "66666", 0),
        ("house", "yahtzee", "all", "33333", 15),
        ("house", "chance", 9, "12346", 9),
        ("yatzy", "one-pair", "all", "11456", 17),
        ("yatzy", "two-pairs", 20, "11446", 20),
        ("yatzy", "two-pairs", 20, "44446", 0),
        ("yacht-dice", "full-house", "all", "66666", 30),
        ("yacht-dice", "full-house", "all", "12346", 0),
    ],
)
def test_a_box_pays_as_it_is_told(base, box, pays, faces, points):
    assert custom(base, points={box: pays}).ordinary_points(dice(faces))[box] == points


def test_a_joker_is_a_full_house_or_a_straight_and_a_box_can_hold_what_it_scores():
    rules = custom("yatzy", joker="free", points={"large-straight": "all", "two-pairs": 20})
    points = Card(rules, {"yahtzee": 0, "sixes": 0}).legal_points(dice("66666"))
    assert [points[box] for box in ("large-straight", "full-house", "two-pairs")] == [30, 30, 0]
    assert all(points[box] in rules.possible_points(box) for box in points)
    assert 30 not in RULE_SETS["yatzy"].possible_points("full-house")


@pytest.mark.parametrize(
    ("needs_box", "limit", "paid"),
    [
        (False, 1, [0, 7, 0, 0, 0, 0]),
        (False, "none", [0, 7, 7, 7, 7, 7]),
        (True, 2, [0, 0, 0, 7, 7, 0]),
        (True, "none", [0, 0, 0, 7, 7, 7]),
    ],
)
def test_which_yahtzees_earn_the_bonus(needs_box, limit, paid):
    rules = custom(yahtzee_bonus=7, yahtzee_bonus_needs_box=needs_box, yahtzee_bonus_limit=limit)
    turns = "11111:ones 22222:twos 66666:yahtzee 33333:threes 44444:fours 55555:fives"
    assert [turn.yahtzee_bonus for turn in scripted(new_game(rules), turns).turns] == paid


@pytest.mark.parametrize("target", [1, 50, 63, 64, 105])
def test_pace_ends_as_the_distance_from_the_target(target):
    rules = custom(upper_target=target)
    card = Card(rules, {box: 3 * face for face, box in enumerate(UPPER_BOXES, start=1)})
    assert (Card(rules).pace, card.pace) == (0, 63 - target)
    assert bool(card.upper_bonus) == (card.pace >= 0) != card.bonus_out_of_reach


def test_a_known_box_that_the_base_lacks_has_to_say_what_it_takes():
    with pytest.raises(BadInput, match="no box two-pairs: say which dice"):
        custom("classic", lower=[{"key": "two-pairs"}])
    any_dice = custom("classic", lower=[{"key": "two-pairs", "alike": []}])
    assert build_rules(describe(any_dice)) == any_dice
