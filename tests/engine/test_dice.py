from collections import Counter
from itertools import pairwise, product

import pytest

from tests.games import dice, new_game, played
from yahtzee_tui.engine import dice as dice_module
from yahtzee_tui.engine.dice import face_for, fresh_seed, positions_of

ARGUMENTS = ["seed", "round_number", "seat", "roll_number", "position"]


def chi_square(outcomes, kinds):
    counts = Counter(outcomes)
    assert len(counts) == kinds
    expected = counts.total() / kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


@pytest.mark.parametrize(
    ("roll", "faces"),
    [
        ((0, 1, 0, 1), "55364"),
        ((1, 1, 0, 1), "62161"),
        ((1, 1, 0, 2), "32652"),
        ((1, 1, 1, 1), "44332"),
        ((1, 2, 0, 1), "56622"),
        ((-7, 13, 5, 3), "52153"),
        ((281474976710655, 15, 2, 2), "54516"),
        ((1000000000000000000000000000000, 7, 3, 1), "42255"),
    ],
)
def test_the_faces_never_change(roll, faces):
    """Stored games and the daily game depend on these. Never edit them to make the test pass."""
    assert tuple(face_for(*roll, position) for position in range(5)) == dice(faces)


def test_a_game_counts_rounds_and_rolls_from_1_and_seats_from_0():
    game = played(new_game(players="Ann,Bob", seed=7), 5).roll().roll()
    assert game.dice == tuple(face_for(7, 3, 1, 2, position) for position in range(5))


def test_the_faces_are_even():
    rolls = product(range(50), range(1, 14), range(6), range(1, 4), range(5))
    assert chi_square((face_for(*roll) for roll in rolls), 6) < 20.5  # p = 0.001


@pytest.mark.parametrize("varied", ARGUMENTS)
def test_a_face_says_nothing_of_its_neighbour(varied):
    fixed = dict.fromkeys(ARGUMENTS, 1)
    faces = [face_for(**fixed | {varied: value}) for value in range(10_000)]
    assert chi_square(list(pairwise(faces))[::2], 36) < 66.6  # p = 0.001


def test_no_face_has_more_bytes_than_another(monkeypatch):
    class FirstByte:
        """A hash whose first byte is chosen, and whose second means a six."""

        def __init__(self, text, digest_size):
            self.digest = lambda: bytes([int(text.split(b":")[0]), 5])

    monkeypatch.setattr(dice_module, "blake2b", FirstByte)
    faces = [face_for(byte, 1, 0, 1, 0) for byte in range(256)]
    assert Counter(faces[:252]) == dict.fromkeys(range(1, 7), 42)
    assert faces[252:] == [6] * 4


def test_what_is_held_does_not_change_the_other_dice():
    first = new_game(seed=3).roll()
    assert first.roll({0, 1}).dice == first.dice[:2] + first.roll().dice[2:]


def test_a_die_held_earlier_may_be_rolled_again():
    first = new_game(seed=3).roll()
    assert first.roll({0, 1, 2, 3}).roll().dice == first.roll().roll().dice


def test_fresh_seeds_differ_and_fit_a_json_number():
    seeds = {fresh_seed() for _ in range(20)}
    assert len(seeds) == 20
    assert max(seeds) < 2**53


def test_of_equal_dice_the_held_ones_stay_held():
    assert positions_of(dice("44144"), (4, 4)) == {0, 1}
    assert positions_of(dice("44144"), (4, 4), prefer={2, 4}) == {0, 4}
