"""`advise` against rivals or a target, as a command and from Python."""

import json
from pathlib import Path

import pytest

import yahtzee_tui

ENDGAMES = Path(__file__).parents[1] / "data" / "endgames.jsonl"
CASES = [json.loads(line) for line in ENDGAMES.read_text("utf-8").splitlines()]
YACHT = ("advise", "66544", "--rolls-left", "1", "--rules", "yacht")


def typed(card):
    return ",".join(f"{key}={points}" for key, points in card.items())


def name_of(move):
    return move.get("box") or "".join(map(str, move["keep"]))


@pytest.mark.parametrize("rules", ["house", "yatzy"])
def test_the_reference_endgames(cached_solutions, rules):
    cached_solutions(rules)
    cases = [case for case in CASES if case["rules"] == rules]
    assert len(cases) == 12
    for case in cases:
        moves = yahtzee_tui.advise(**{key: case[key] for key in case if key != "win"})["moves"]
        wins = {name_of(move): move["win"] for move in moves}
        assert wins == pytest.approx(case["win"], abs=0.0005)
        order = [(move["win"], move["to_come"]) for move in moves]
        assert order == sorted(order, reverse=True)


def test_the_command_reads_every_card(cli, cached_solutions):
    cached_solutions("house")
    case = CASES[0]
    rivals = [word for card in case["rivals"] for word in ("--rival", typed(card))]
    position = (*case["dice"], "--rolls-left", case["rolls_left"], "--card", typed(case["card"]))
    moves = cli("advise", *position, *rivals, "--json").json["moves"]
    assert {name_of(move): move["win"] for move in moves} == pytest.approx(case["win"], abs=0.0005)


@pytest.mark.parametrize(
    ("aim", "heading"), [(("--rival", ""), "Wins"), (("--target", "200"), "Reaches 200")]
)
def test_the_text_has_a_column_for_the_chance(cli, cached_solutions, aim, heading):
    cached_solutions("yacht")
    headings, best, *_others = cli(*YACHT, *aim).out.splitlines()
    assert best[headings.index(heading) + len(heading) - 1] == "%"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--rival ones=1 --target 9", "--target does not go with --rival"),
        ("--target -1", "from 0 to 100000"),
        ("--target many", "many"),
        ("--rival ones=1 --rival twos=3", "Rival 2: Twos cannot hold 3"),
        ("--rival ones=1,ones=2", "--rival has the box “ones” twice"),
        ("--rival ones=1 " * 6, "at most 5"),
        ("--card yahtzee-bonus=100", "Yahtzee bonus cannot hold 100: it holds 0."),
        ("--card yahtzees=1 --yahtzees 2", "give it once"),
        ("--rival yahtzees=99", "from 0 to 15"),
    ],
)
def test_bad_rivals_and_targets_are_refused(cli, words, cause):
    assert cause in cli(*YACHT, *words.split()).refusal()


@pytest.mark.parametrize(
    ("aim", "error"),
    [
        ({"rivals": [{}], "target": 9}, ValueError),
        ({"target": 2.5}, ValueError),
        ({"target": True}, ValueError),
        ({"rivals": [{"ones": "3"}]}, ValueError),
        ({"rivals": {"ones": 3}}, TypeError),
    ],
)
def test_python_refuses_them_too(aim, error):
    with pytest.raises(error):
        yahtzee_tui.advise([1, 2, 3, 4, 5], 1, rules="yacht", **aim)


def test_a_game_in_python_still_advises_for_points(cached_solutions):
    cached_solutions("yacht")
    game = yahtzee_tui.Game(["Ann", "Bob"], rules="yacht", seed=1)
    dice = game.roll()
    assert game.advise() == yahtzee_tui.advise(dice, 2, rules="yacht", rivals=[])
    assert "win" not in game.advise()["moves"][0]
