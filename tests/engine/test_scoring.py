"""Every hand in every box, against a check that shares no code with the engine."""

import re
from itertools import combinations_with_replacement, product

import pytest

from tests.games import dice
from yahtzee_tui.engine import RULE_SETS, Card

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
KINDS = ["three-of-a-kind", "four-of-a-kind"]
STRAIGHTS = ["small-straight", "large-straight"]
RETAIL = [*KINDS, "full-house", *STRAIGHTS, "yahtzee", "chance"]
YACHT = ["full-house", "four-of-a-kind", *STRAIGHTS, "chance", "yahtzee"]
LOWER = {
    "house": RETAIL,
    "official": RETAIL,
    "free-joker": RETAIL,
    "classic": RETAIL,
    "yatzy": ["one-pair", "two-pairs", *KINDS, *STRAIGHTS, "full-house", "chance", "yahtzee"],
    "yacht": YACHT,
    "yacht-dice": YACHT,
}


def by_pattern(key, hand):
    """The points of each box, from regular expressions over the faces, highest first."""
    text = "".join(sorted(map(str, hand), reverse=True))
    distinct = "".join(sorted(set(text)))

    def matched(pattern):
        found = re.search(pattern, text)
        return sum(int(face) for group in found.groups() for face in group) if found else 0

    def run(length):
        faces = "|".join(face * length for face in "654321")
        return matched(f"({faces})")

    pairs = [2 * int(face) for face in "654321" if face * 2 in text]
    full_house = len(distinct) == 2 and not run(4)
    points = {box: matched(f"({face}+)") for face, box in enumerate(UPPER, start=1)}
    points |= {"yahtzee": 50 * (len(distinct) == 1), "chance": sum(hand)}
    if key in ("yatzy", "yacht"):
        small, large = (15, 20) if key == "yatzy" else (30, 30)
        return points | {
            "one-pair": run(2),
            "two-pairs": sum(pairs) * (len(pairs) == 2),
            "three-of-a-kind": run(3),
            "four-of-a-kind": run(4),
            "full-house": sum(hand) * full_house,
            "small-straight": small * (text == "54321"),
            "large-straight": large * (text == "65432"),
        }
    small, large = (15, 30) if key == "yacht-dice" else (30, 40)
    house_points = 25 if full_house else 0
    if key == "yacht-dice":
        house_points = sum(hand) if full_house or run(5) else 0
    return points | {
        "three-of-a-kind": sum(hand) * bool(run(3)),
        "four-of-a-kind": sum(hand) * bool(run(4)),
        "full-house": house_points,
        "small-straight": small * bool(re.search("1234|2345|3456", distinct)),
        "large-straight": large * (distinct in ("12345", "23456")),
    }


@pytest.mark.parametrize("key", RULE_SETS)
def test_every_hand_in_every_box_in_any_order(key):
    card = Card(RULE_SETS[key])
    expected = {}
    for hand in combinations_with_replacement(range(1, 7), 5):
        points = by_pattern(key, hand)
        expected[hand] = [(box, points[box]) for box in UPPER + LOWER[key]]
    for roll in product(range(1, 7), repeat=5):
        assert list(card.legal_points(roll).items()) == expected[tuple(sorted(roll))], roll


@pytest.mark.parametrize(
    ("key", "faces", "box", "points"),
    [
        ("house", "34344", "threes", 6),
        ("house", "34344", "fours", 12),
        ("house", "12334", "small-straight", 30),
        ("house", "12346", "small-straight", 30),
        ("house", "12345", "small-straight", 30),
        ("house", "13456", "large-straight", 0),
        ("house", "14444", "full-house", 0),
        ("house", "44444", "full-house", 0),
        ("house", "55524", "three-of-a-kind", 21),
        ("yatzy", "55524", "three-of-a-kind", 15),
        ("yatzy", "33553", "one-pair", 10),
        ("yatzy", "33335", "two-pairs", 0),
        ("yacht", "66666", "four-of-a-kind", 24),
    ],
)
def test_hands_that_are_easy_to_get_wrong(key, faces, box, points):
    assert Card(RULE_SETS[key]).points_in(box, dice(faces)) == points


@pytest.mark.parametrize(
    ("key", "bonus"),
    [("house", 35), ("official", 35), ("free-joker", 35), ("yatzy", 50), ("yacht", 0)],
)
def test_the_upper_bonus_counts_as_soon_as_the_sum_is_63(key, bonus):
    filled = {"sixes": 24, "fives": 20, "fours": 16}
    assert Card(RULE_SETS[key], filled | {"ones": 2}).total == 62
    assert Card(RULE_SETS[key], filled | {"ones": 3}).total == 63 + bonus


@pytest.mark.parametrize(
    ("filled", "pace", "out_of_reach"),
    [
        ({}, 0, False),
        ({"fours": 16, "ones": 2, "chance": 30}, 3, False),
        ({"sixes": 0, "threes": 3}, -24, False),  # five of each other face make just 63
        ({"sixes": 0, "threes": 3, "ones": 4}, -23, True),
    ],
)
def test_the_pace_toward_the_upper_bonus(filled, pace, out_of_reach):
    card = Card(RULE_SETS["house"], filled)
    assert (card.pace, card.bonus_out_of_reach) == (pace, out_of_reach)


def test_a_card_cannot_be_changed_from_outside():
    filled = {"ones": 3}
    card = Card(RULE_SETS["house"], filled)
    filled["ones"] = 5
    card.legal_points(dice("22222")).clear()
    with pytest.raises(TypeError):
        card.filled["ones"] = 5
    assert card.enter("twos", dice("22222")).total == 13
    assert card.total == 3
