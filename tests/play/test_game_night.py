from dataclasses import replace

import pytest

from tests.games import new_game, played
from tests.play.sitting import computers_play, do, finish, refusals, refused, start, take_turns
from yahtzee_tui.engine import (
    ComeBack,
    End,
    IllegalMove,
    Join,
    Keep,
    Leave,
    Level,
    Player,
)
from yahtzee_tui.engine.record import Record
from yahtzee_tui.play import effects
from yahtzee_tui.play.autosave import Autosave
from yahtzee_tui.play.computers import Computers
from yahtzee_tui.play.games import new_record
from yahtzee_tui.play.intents import (
    Enter,
    Hurry,
    PlayAgain,
    Rename,
    RollDice,
    SeeTip,
    ToggleHold,
    Undo,
)
from yahtzee_tui.play.roles import Role, check_at_shared_table
from yahtzee_tui.play.table import Table

ANN, BOB, HOST, WATCHER = Role(frozenset({0})), Role(frozenset({1})), Role(host=True), Role()


async def test_a_stand_in_takes_over_in_mid_turn_and_gives_the_seat_back(games, window):
    controller = start(games, "Ann,Bob", seed=None)
    do(controller, RollDice(), ToggleHold(0), Leave(0, Level.MEDIUM))
    assert (await computers_play(controller)).player.name == "Bob"
    do(controller, ComeBack(0))
    finish(controller)
    record = window().by_id(1).view.record
    assert [(record.is_rated(seat), record.may_rank(seat)) for seat in (0, 1)] == [
        (False, False),
        (True, True),
    ]


def test_the_holds_of_one_who_leaves_do_not_pass_to_the_next(games):
    controller = start(games, "Ann,Bob")
    do(controller, RollDice(), ToggleHold(0), Join(Player("Cy")))
    assert controller.view.held == {0}
    do(controller, Leave(0), RollDice())
    assert controller.view.held == set()


def test_a_name_that_is_taken_is_refused_in_words(games):
    controller = start(games, "Ann,Bob")
    taken = ["Two players are called “ANN”: give each their own name."]
    assert refusals(controller, Join(Player("ANN"))) == taken
    assert refusals(controller, Rename(1, "ANN")) == taken


def test_an_early_end_is_stored_ranks_nobody_and_can_be_undone(games, window):
    controller = start(games, "Ann,Bob", seed=None)
    before = take_turns(controller, 25)
    do(controller, End())
    record = window().by_id(1).view.record
    assert (record.game.ended_early, record.may_rank(0)) == (True, False)
    assert window().to_continue() is None
    assert refused(controller, Join(Player("Cy")), "The game is over.")
    assert do(controller, Undo()) == before


def test_an_early_end_that_is_undone_after_quitting_keeps_the_holds(games, window):
    do(start(games), RollDice(), ToggleHold(2), End())
    controller = window().by_id(1)
    do(controller, Undo())
    assert controller.view.held == {2}


def test_leaving_that_finishes_the_game_can_be_undone(games):
    controller = start(games, "Ann,Bob")
    before = take_turns(controller, 25)
    assert do(controller, Leave(1)).finished
    check_at_shared_table(controller.view.game, Undo(), HOST)
    assert do(controller, Undo()) == before


def test_one_who_comes_back_to_a_stand_ins_holds_is_not_ranked():
    record = Record(new_game().roll().apply(Leave(0, Level.EXPERT)))
    record = effects.computer_step(record, Keep(record.game.dice[:1]))
    record = effects.applied(record, ComeBack(0))
    assert record.draft.held == {0}
    assert not replace(record, game=played(record.game)).may_rank(0)


def test_one_who_rejoins_a_series_under_a_misspelt_name_gets_the_tally_back(games):
    controller = start(games, "Ann,Bob")
    take_turns(controller, 4)
    do(controller, Leave(1))
    first = finish(controller).cards[1].total
    do(controller, PlayAgain(), Join(Player("Bbo")))
    second = finish(controller).cards[1].total
    do(controller, PlayAgain(), Rename(1, "Bob"))
    tallies = controller.view.record.standing.tallies
    assert [tally.points for tally in tallies if tally.name != "Ann"] == [first + second]


def test_playing_again_keeps_the_rules_and_the_tally_and_passes_the_start_on(games):
    controller, starters, points = start(games, "Ann,Bob,Cy", "yacht"), [], 0
    for _ in range(4):
        starters.append(controller.view.game.player.name)
        points += finish(controller).cards[0].total
        do(controller, PlayAgain())
    record = controller.view.record
    assert starters == ["Ann", "Bob", "Cy", "Ann"]
    assert (record.game.rules.key, record.seed_chosen, record.standing.games) == ("yacht", False, 4)
    do(controller, Rename(0, "Anna"))
    assert {t.name: t.points for t in controller.view.record.standing.tallies}["Anna"] == points
    assert len({games.store.load(game_id).record.game.setup.seed for game_id in (1, 2, 3, 4)}) == 4


def test_the_next_game_seats_those_who_stayed(games):
    controller = start(games, "Ann,Bob,Cy")
    game = do(controller, Leave(1), Join(Player("Di")), Leave(0, Level.EASY), End(), PlayAgain())
    assert [player.name for player in game.players] == ["Ann", "Cy", "Di"]
    assert (game.player.name, game.seats[0].stand_in) == ("Cy", Level.EASY)
    assert controller.view.record.standing.games == 0


def test_a_series_survives_quitting_after_each_game_and_then_starts_anew(games, window):
    controller = start(games, "Ann,Bob", "yacht", best_of=3)
    finish(controller)
    while waiting := window().to_continue():
        controller = waiting
        do(controller, PlayAgain())
        finish(controller)
    standing = controller.view.record.standing
    assert standing.winners
    assert games.store.count() == standing.games >= 2
    do(controller, PlayAgain())
    assert (controller.view.record.standing.games, controller.view.record.series.best_of) == (0, 3)


def test_one_player_has_no_series_to_win():
    game = new_game()
    assert new_record(game.rules, game.players, best_of=3).series is None


@pytest.mark.parametrize(
    ("intent", "allowed"),
    [
        (RollDice(), [BOB]),
        (Enter("chance"), [BOB]),
        (SeeTip(), []),
        (Undo(), [ANN]),
        (Leave(0), [ANN, HOST]),
        (ComeBack(1), [BOB, HOST]),
        (Rename(1, "Rob"), [BOB, HOST]),
        (Hurry(), [ANN, BOB, HOST]),
        (Join(Player("Cy")), [HOST]),
        (End(), [HOST]),
        (PlayAgain(), [HOST]),
    ],
)
def test_who_may_ask_for_what_at_a_shared_table(intent, allowed):
    game = played(new_game(players="Ann,Bob"), 1)
    for role in (ANN, BOB, HOST, WATCHER):
        if role in allowed:
            check_at_shared_table(game, intent, role)
        else:
            with pytest.raises(IllegalMove):
                check_at_shared_table(game, intent, role)


def test_at_a_shared_table_even_a_computers_roll_ends_undo():
    game = played(new_game(players="Ann,bot:easy"), 1).roll()
    with pytest.raises(IllegalMove, match="Too late to undo: the dice have been rolled since."):
        check_at_shared_table(game, Undo(), ANN)


def test_a_shared_game_that_is_reopened_gets_a_seed_that_nobody_has_seen(games):
    computers = Computers(games.solutions, lambda: games.pace)
    table = Table(Autosave(games.store, Record(played(new_game()))), computers, shared=True)
    table.act(Undo(), ANN)
    assert table.record.game.setup.seed.bit_length() > 64


def test_a_seat_that_left_is_not_ranked():
    record = Record(played(played(new_game(players="Ann,Bob"), 4).apply(Leave(1))))
    assert [record.may_rank(seat) for seat in (0, 1)] == [True, False]
