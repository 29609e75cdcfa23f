import os
from dataclasses import replace

import numpy as np
import pytest

from tests.rule_sets import custom
from yahtzee_tui import paths
from yahtzee_tui.coach import cache
from yahtzee_tui.coach.cache import cache_file, load_solution
from yahtzee_tui.coach.solution import solve
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.engine import RULE_SETS

YACHT = RULE_SETS["yacht"]  # solved in a moment


class Cancelled(Exception):
    pass


def cancel_halfway(share):
    if share > 0.5:
        raise Cancelled


@pytest.fixture
def solves(solutions):
    """Loads the solution, checks it, and tells whether it had to be solved."""

    def solves(**options):
        shares = []
        solution = load_solution(YACHT, progress=shares.append, **options)
        assert np.array_equal(solution.values, solutions("yacht").values)
        return bool(shares)

    return solves


def test_a_solution_is_solved_once_unless_forced(solves):
    assert [solves(), solves(), solves(force=True)] == [True, False, True]
    assert list(paths.cache_folder().iterdir()) == [cache_file(YACHT)]


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda content: b"", id="empty"),
        pytest.param(lambda content: content[:20], id="cut in the checksum"),
        pytest.param(lambda content: content[:-4], id="truncated"),
        pytest.param(lambda content: content + b"\0", id="longer"),
        pytest.param(lambda content: content[:-1] + bytes([content[-1] ^ 1]), id="one bit"),
        pytest.param(lambda content: bytes(32) + content[32:], id="checksum"),
    ],
)
def test_a_damaged_cache_is_solved_again_and_mended(solves, cached_solutions, damage):
    file = cached_solutions("yacht")
    file.write_bytes(damage(file.read_bytes()))
    assert [solves(), solves()] == [True, False]


def test_the_solution_of_other_rules_under_the_same_file_name_is_stale(solves):
    other = custom("yacht", points={"yahtzee": 51})
    load_solution(other)
    cache_file(other).rename(cache_file(YACHT))
    assert solves()


def test_rules_that_play_alike_share_a_solution(cached_solutions):
    cached_solutions("yacht")
    twin = custom("yacht", upper_target=9, yahtzee_bonus_limit=2, points={"chance": "matching"})
    assert load_solution(twin, progress=cancel_halfway).rules == twin


def test_so_do_rules_that_list_their_boxes_in_another_order(cached_solutions, solutions):
    cached_solutions("yacht")
    twin = replace(YACHT, name="Twin", lower=YACHT.lower[::-1])
    shared = load_solution(twin, progress=cancel_halfway)
    assert np.allclose(shared.values, solve(StateSpace(twin)).values, atol=1e-4)


def test_only_the_most_recently_used_custom_solutions_are_kept(cached_solutions, monkeypatch):
    monkeypatch.setattr(cache, "CUSTOM_SOLUTIONS_KEPT", 2)
    os.utime(cached_solutions("yacht"), (0, 0))
    first, second, third = (custom("yacht", points={"chance": points}) for points in (1, 2, 3))
    for moment, rules in enumerate((first, second), start=1):
        load_solution(rules)
        os.utime(cache_file(rules), (moment, moment))
    load_solution(first)
    load_solution(third)
    assert set(paths.cache_folder().iterdir()) == set(map(cache_file, (YACHT, first, third)))


def test_a_cache_of_another_format_is_stale(solves, cached_solutions, monkeypatch):
    cached_solutions("yacht")
    monkeypatch.setattr(cache, "_FORMAT", b"a later one")
    assert solves()


def test_a_cache_folder_that_cannot_be_made_is_no_error(solves, home):
    home.write_text("a file in the folder's place")
    assert [solves(), solves()] == [True, True]


def test_a_cache_file_that_cannot_be_replaced_is_no_error_and_leaves_no_draft(solves):
    cache_file(YACHT).mkdir(parents=True)
    assert solves()
    assert list(paths.cache_folder().iterdir()) == [cache_file(YACHT)]


def test_a_cancelled_solve_stores_nothing(home):
    with pytest.raises(Cancelled):
        load_solution(YACHT, progress=cancel_halfway)
    assert not home.exists()


def test_a_cancelled_solve_keeps_the_old_cache(solves, cached_solutions):
    cached_solutions("yacht")
    with pytest.raises(Cancelled):
        load_solution(YACHT, force=True, progress=cancel_halfway)
    assert not solves()
