from itertools import combinations
from typing import get_args

from yahtzee_tui.engine import Keep, Move
from yahtzee_tui.play.intents import Intent, ToggleHold

KINDS = [*get_args(Intent | Move), Keep]


def made_of_ones(kind):
    return kind(*(1 for _field in kind._fields))


def test_moves_and_intents_of_two_kinds_are_never_equal():
    values = list(map(made_of_ones, KINDS))
    assert not any(one == other for one, other in combinations(values, 2))
    assert all(one != other for one, other in combinations(values, 2))
    assert len(set(values)) == len(KINDS)


def test_those_of_one_kind_are_equal_by_their_fields():
    assert all(made_of_ones(kind) in {made_of_ones(kind)} for kind in KINDS)
    assert ToggleHold(1) != ToggleHold(2)


def test_one_without_fields_is_not_taken_for_no_answer():
    assert all(map(made_of_ones, KINDS))
