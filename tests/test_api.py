import doctest
import json
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import numpy as np
import pytest

import yahtzee_tui
from yahtzee_tui import Game, IllegalMove, advise, score
from yahtzee_tui.cli import main

DOCS = Path(__file__).parents[1] / "docs" / "commands.md"


def assert_plain(value):
    """Exact types, since a StrEnum or a NumPy float would pass for a str or a float."""
    if type(value) is dict:
        assert_plain([*value, *value.values()])
    elif type(value) in (list, tuple):
        for item in value:
            assert_plain(item)
    else:
        assert type(value) in (str, int, float)


def test_the_examples_in_the_docs_run(cached_solutions):
    cached_solutions("yacht")
    result = doctest.testfile(str(DOCS), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_the_public_names_are_few_and_discoverable():
    assert yahtzee_tui.__all__ == ["Game", "IllegalMove", "advise", "score"]
    assert set(yahtzee_tui.__all__) <= set(dir(yahtzee_tui))
    assert not hasattr(yahtzee_tui, "checked_card")


def test_the_import_loads_nothing_and_playing_loads_no_numpy():
    script = """
import sys, yahtzee_tui
assert [name for name in sys.modules if name.startswith("yahtzee_tui.")] == []
yahtzee_tui.score(yahtzee_tui.Game(["Ann"], seed=1).roll())
assert not {"numpy", "textual", "sqlite3"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_functions_return_what_the_commands_print(cached_solutions, capsys):
    cached_solutions("yacht")
    dice, position = [3, 4, 3, 4, 4], {"rules": "yacht", "card": {"ones": 3}}
    words = ["34344", "--rules", "yacht", "--card", "ones=3", "--json"]
    main(["score", *words])
    main(["advise", "--rolls-left", "1", *words])
    results = [score(dice, **position), advise(dice, 1, **position)]
    assert results == [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert_plain(results)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: score([1, 2, 3, 4, 7]), "1 to 6"),
        (lambda: score("12345"), "1 to 6"),
        (lambda: score([1] * 5, rules="poker"), "house, official"),
        (lambda: score([1] * 5, card={"sevens": 7}), "ones, twos"),
        (lambda: score([1] * 5, card={"ones": 6}), "cannot hold 6"),
        (lambda: score([1] * 5, card={"ones": 3.0}), "cannot hold 3.0"),
        (lambda: score([1] * 5, yahtzees=16), "0 to 15"),
        (lambda: advise([1] * 5, 3), "0 to 2"),
        (lambda: Game([]), "1 to 6 players"),
        (lambda: Game(["Ann", "ann"]), "own name"),
    ],
)
def test_an_impossible_argument_is_a_value_error_that_says_why(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("players", ["Eve", [1], [None]], ids=repr)
def test_players_are_a_list_of_names(players):
    with pytest.raises(TypeError, match="list of names"):
        Game(players)


@pytest.mark.parametrize("seed", ["1", 1.0, True], ids=repr)
def test_a_seed_is_an_integer(seed):
    with pytest.raises(TypeError, match="integer"):
        Game(["Ann"], seed=seed)


def test_numpys_integers_are_integers():
    one = np.int64(1)
    result = score(np.array([4] * 5), card={"ones": one}, yahtzees=one)
    assert result == score([4] * 5, card={"ones": 1}, yahtzees=1)
    assert_plain(result)
    assert Game(["Ann"], seed=one).roll() == Game(["Ann"], seed=1).roll()


def test_a_copy_of_a_game_plays_on_by_itself():
    game = Game(["Ann"], seed=1)
    dice = game.roll()
    assert deepcopy(game).enter("chance") == sum(dice)
    assert game.dice == dice


def test_a_game_plays_to_its_end_in_plain_values():
    game, turns = Game(["Ann", "Bob"], rules="yacht", seed=1), []
    entered = dict.fromkeys(game.totals, 0)
    while not game.finished:
        assert (game.dice, game.options, game.rolls_left) == ((), {}, 3)
        turns.append(game.player)
        game.roll()
        assert_plain([game.player, game.dice, game.options, game.totals])
        entered[turns[-1]] += game.enter(max(game.options, key=game.options.get))
    assert turns == ["Ann", "Bob"] * 12
    assert (game.totals, game.player, game.rolls_left) == (entered, None, 0)
    with pytest.raises(IllegalMove, match="over"):
        game.roll()


def test_dice_are_kept_by_their_faces():
    game = Game(["Ann"], seed=1)
    first = game.roll()
    assert game.roll(keep=first[:4])[:4] == first[:4]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda game: game.roll(keep=[7]), "not the dice on the table"),
        (lambda game: game.roll(keep=game.dice), "All five"),
        (lambda game: game.enter("chance"), "already filled"),
        (lambda game: game.enter("one-pair"), "no box"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(move, cause):
    game = Game(["Ann"], seed=1)
    game.roll()
    game.enter("chance")
    before = game.roll(), game.rolls_left, game.totals
    with pytest.raises(IllegalMove, match=cause) as refusal:
        move(game)
    assert type(refusal.value) is IllegalMove
    assert (game.dice, game.rolls_left, game.totals) == before


def test_there_is_no_advice_before_the_roll():
    with pytest.raises(IllegalMove, match="Roll the dice first"):
        Game(["Ann"], seed=1).advise()
