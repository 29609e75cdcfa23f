"""`advise`, `solve` and `simulate`. Most use `yacht`, whose solution is the quickest to solve."""

import pytest

from yahtzee_tui.coach import cache

YACHT = ("--rules", "yacht")


def test_advise_lists_every_legal_move_best_first(cli, cached_solutions):
    cached_solutions("yacht")
    moves = cli("advise", "65432", "--rolls-left", "2", *YACHT, "--json").json["moves"]
    keeps = [move for move in moves if "keep" in move]
    assert (len(keeps), len(moves)) == (31, 31 + 12)
    assert all(move["keep"] == sorted(move["keep"]) for move in keeps)
    assert list(keeps[0]) == ["keep", "to_come", "loss"]
    best = moves[0]["to_come"]
    assert moves[0] == {"box": "large-straight", "points": 30, "to_come": best, "loss": 0.0}
    assert [move["loss"] for move in moves] == sorted(move["loss"] for move in moves)
    assert all(move["to_come"] + move["loss"] == pytest.approx(best) for move in moves)


def test_advise_offers_only_open_boxes_after_the_last_roll(cli, cached_solutions):
    cached_solutions("yacht")
    position = (*YACHT, "--card", "ones=3", "--yahtzees", "15")
    moves = cli("advise", "11123", "--rolls-left", "0", *position, "--json").json["moves"]
    assert len(moves) == 11
    assert "ones" not in {move["box"] for move in moves}


def test_advise_tells_people_where_a_hold_leads(cli, cached_solutions):
    cached_solutions("yacht")
    heading, best, *_others, more = cli(
        "advise", "66661", "--rolls-left", "1", *YACHT
    ).out.splitlines()
    assert heading.startswith("Move")
    assert best.startswith("Keep 6-6-6-6")
    assert best.endswith("Yacht 17%")
    assert more == "--json lists 13 more moves."


def test_solve_uses_the_cache_unless_forced(cli, cached_solutions, solutions, monkeypatch):
    cached_solutions("yacht")
    solution, solved = solutions("yacht"), []
    monkeypatch.setattr(cache, "solve", lambda space, progress: solved.append(space) or solution)
    result = cli("solve", *YACHT, "--json").json
    assert list(result) == ["rules", "expected", "seconds"]
    assert (result["rules"], result["expected"]) == ("yacht", pytest.approx(166.9551, abs=2e-4))
    assert not solved
    assert "166.955" in cli("solve", *YACHT, "--force").out
    assert solved


def test_ctrl_c_ends_a_solve_quietly(cli, monkeypatch):
    def interrupt(space, progress):
        raise KeyboardInterrupt

    monkeypatch.setattr(cache, "solve", interrupt)
    result = cli("solve", *YACHT)
    assert (result.code, result.out, result.err) == (130, "", "")


@pytest.mark.parametrize("level", ["easy", "expert"])
def test_simulate_repeats_itself_for_a_seed(cli, cached_solutions, level):
    cached_solutions("yacht")
    command = ("simulate", "--bot", level, "--games", "5", *YACHT, "--json", "--seed")
    result = cli(*command, 0).json
    assert list(result) == ["games", "mean", "sd"]
    assert result["games"] == 5
    assert 0 < result["sd"] < result["mean"] < 297
    assert result == cli(*command, 0).json != cli(*command, 1).json


def test_one_game_of_a_weak_player_has_no_spread_and_needs_no_solution(cli, home):
    row = cli("simulate", "--bot", "medium", "--games", "1", "--seed", "1").out.splitlines()[1]
    assert row.startswith("Medium")
    assert row.endswith(" 0.0")
    assert not home.exists()
