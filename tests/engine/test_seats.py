import random
from contextlib import suppress
from dataclasses import replace

import pytest

from tests.games import finished_game, new_game, played, scripted
from yahtzee_tui.engine import (
    BadInput,
    ComeBack,
    End,
    Game,
    IllegalMove,
    Join,
    Leave,
    Level,
    Player,
    Refusal,
    Series,
)
from yahtzee_tui.engine.amendments import renamed, undone
from yahtzee_tui.engine.series import Tally

TWO = new_game(players="Ann,Bob")
CY = Join(Player("Cy"))


def order(game, since=0):
    return "".join(game.players[turn.seat].name[0] for turn in game.turns[since:])


def test_a_newcomer_waits_for_the_turn_in_progress_and_then_plays_the_missed_ones():
    game = played(played(TWO, 4).roll().apply(CY), 7)
    assert order(game, 4) == "ACCBCAB"
    assert [turn.round for turn in game.turns if turn.seat == 2] == [1, 2, 3]
    assert len(played(game).turns) == 39


def test_the_start_goes_round_and_a_newcomer_sits_behind_the_last_seat():
    game = Game.start(replace(TWO.setup, first=1), [CY])
    assert order(played(game, 6)) == "BCABCA"


def test_leaving_and_coming_back_gives_the_same_dice_and_no_further_roll():
    before = played(TWO, 2).roll().roll()
    game = played(before.apply(Leave(0)), 3).apply(ComeBack(0))
    assert (game.seat, game.dice, game.rolls_left) == (0, before.dice, 1)
    assert order(played(game, 4), 2) == "BBBAAAA"
    assert played(game).seats[0].own_work


def test_one_who_left_has_no_place_and_is_no_rival_even_when_ahead():
    game = scripted(new_game(players="Ann,Bob,Cy"), "66666:yahtzee").apply(Leave(0))
    assert game.roll().position.rivals == (game.cards[2],)
    assert game.places == (None, 1, 1)
    assert game.players[0] not in played(game).winners


def test_a_stand_in_has_helped_once_it_has_moved():
    covered = TWO.apply(Leave(0, Level.EASY))
    assert covered.computer is Level.EASY
    assert not covered.apply(ComeBack(0)).seats[0].helped
    assert covered.roll().apply(ComeBack(0)).seats[0].helped
    assert [turn.by_computer for turn in played(covered, 2).turns] == [True, False]


def test_the_program_rolls_for_a_stand_in_and_for_the_rest_of_its_turn():
    game = new_game(real_dice=True).apply(Leave(0, Level.EASY)).roll().apply(ComeBack(0))
    assert (game.typing, game.rolls_left) == (False, 2)
    assert played(game, 1).typing


def test_an_early_end_has_no_winner():
    before = played(TWO, 3).roll()
    game = before.apply(End())
    assert (game.finished, game.winners, game.places, game.dice) == (True, (), (None, None), ())
    assert undone(game) == before


@pytest.mark.parametrize(
    ("game", "move", "error"),
    [
        (TWO, Leave(2), "There is no such player."),
        (TWO, ComeBack(-1), "There is no such player."),
        (TWO, ComeBack(0), "There is nothing to change for this player."),
        (played(TWO, 25), Leave(0), "There is nothing to change for this player."),
        (TWO.apply(Leave(0)), Leave(1), "Nobody would be left to play: end the game instead."),
        (TWO, Join(Player(" ann")), "Two players are called"),
        (new_game(players="A,B,C,D,E,F"), CY, "1 to 6 players"),
        (finished_game(), CY, "The game is over."),
        (TWO.apply(End()), End(), "The game is over."),
    ],
)
def test_refused_changes(game, move, error):
    with pytest.raises(Refusal, match=error):
        game.apply(move)


def test_undo_does_not_reach_past_a_change_of_seats():
    with pytest.raises(IllegalMove, match="Too late to undo: someone has come or gone since"):
        undone(played(TWO, 1).apply(CY))


@pytest.mark.parametrize("seat", [0, 2])
def test_renaming_changes_only_the_name(seat):
    before = played(played(TWO, 3).apply(CY), 4)
    after = renamed(before, seat, " Zoe ")
    assert (after.players[seat].name, after.turns) == ("Zoe", before.turns)


@pytest.mark.parametrize("seed", range(10))
def test_whoever_comes_and_goes_the_game_ends_and_replays_the_same(seed):
    chance, game = random.Random(seed), new_game("yacht", "Ann,Bob", seed)
    while not game.finished:
        seat = chance.randrange(len(game.seats))
        moves = [Leave(seat), Leave(seat, Level.EASY), ComeBack(seat), Join(Player(f"P{seat}"))]
        with suppress(IllegalMove, BadInput):
            game = game.apply(chance.choice(moves))
            game = game.roll()
        game = played(game, chance.randrange(3))
    assert all(seat.dropped or not seat.card.open_boxes for seat in game.seats)
    assert game.winners
    assert Game.start(game.setup, game.moves) == game


def test_a_series_counts_finished_games_and_a_shared_win_for_both():
    tie = TWO
    for box in TWO.rules.boxes:
        tie = scripted(tie, f"12346:{box} 12346:{box}")
    series = Series("s").after(TWO).after(TWO.apply(End())).after(tie)
    total = tie.cards[0].total
    assert (series.games, series.tallies) == (
        1,
        (Tally("ann", "Ann", 1, total), Tally("bob", "Bob", 1, total)),
    )
    assert (series.winners, series.undecided) == ((), False)


@pytest.mark.parametrize(
    ("games", "tallies", "winners"),
    [
        (2, [(2, 400), (0, 300)], ""),
        (3, [(3, 600), (0, 500)], "A"),
        (4, [(2, 900), (1, 800), (1, 700)], ""),
        (5, [(2, 900), (2, 800), (1, 999)], "A"),
        (5, [(3, 900), (3, 900)], "AB"),
    ],
)
def test_who_has_won_the_best_of_five(games, tallies, winners):
    lines = tuple(Tally(name, name, *line) for name, line in zip("ABC", tallies, strict=False))
    assert "".join(each.name for each in Series("s", 5, games, lines).winners) == winners
