import pytest

from tests.games import new_game, played, store_game
from tests.play.sitting import (
    disk_full,
    do,
    finish,
    game_of,
    refusals,
    start,
    take_turns,
)
from yahtzee_tui.engine import Refusal
from yahtzee_tui.play.actions import (
    Enter,
    RollDice,
    SeeTip,
    Start,
    ToggleHold,
)

TOLD = ["This game went on in another window. Here it is as it stands."]


@pytest.fixture
def first(games):
    controller = start(games)
    do(controller, RollDice())
    return controller


def stored_turns(games):
    ids = sorted(summary.id for summary in games.store.summaries())
    return [len(games.store.load(game_id).record.game.turns) for game_id in ids]


def play_unsaved(games, controller, turns):
    with disk_full(games):
        do(controller, Enter("chance"))
        take_turns(controller, turns - 1)
    assert controller.autosave.error


@pytest.mark.parametrize("action", [RollDice(), SeeTip(), ToggleHold(0), Enter("ones")])
def test_the_window_that_is_behind_is_told_and_catches_up(games, first, window, action):
    second = window().by_id(1)
    do(first, Enter("chance"))
    assert refusals(second, action) == TOLD
    assert second.table.record == first.table.record
    do(second, RollDice())
    assert refusals(first, RollDice()) == TOLD
    assert game_of(first).rolls_made == 1
    assert games.store.count() == 1


@pytest.mark.parametrize("action", [ToggleHold(0), SeeTip()])
def test_unsaved_turns_outlive_a_hold_or_a_tip_in_another_window(games, first, window, action):
    second = window().by_id(1)
    play_unsaved(games, first, 8)
    do(second, action)
    take_turns(first)
    assert stored_turns(games) == [9]
    assert first.table.record.assisted == second.table.record.assisted
    assert first.table.warning is None


@pytest.mark.parametrize("next_save", ["a move", "quitting"])
def test_turns_that_went_two_ways_survive_as_two_games(games, first, window, next_save):
    second = window().by_id(1)
    play_unsaved(games, first, 8)
    do(second, Enter("ones"))
    if next_save == "a move":
        do(first, RollDice())
    assert not games.unsaved()
    assert stored_turns(games) == [1, 8]
    assert "kept apart" in str(first.table.warning)


def test_unsaved_turns_that_the_other_window_also_made_are_not_stored_twice(games, first, window):
    second = window().by_id(1)
    play_unsaved(games, first, 1)
    do(second, Enter("chance"))
    take_turns(second)
    assert refusals(first, RollDice()) == TOLD
    assert stored_turns(games) == [2]


def test_a_game_deleted_in_another_window_is_saved_again(games, first, window):
    window().delete(1)
    do(first, RollDice())
    assert games.store.load(first.game_id).record.game.rolls_made == 2


def test_a_renaming_reaches_the_game_in_progress(first, window):
    window().store.rename("Ann", "Anna")
    assert refusals(first, RollDice()) == TOLD
    assert game_of(first).player.name == first.table.people[0].name == "Anna"


def test_there_is_no_catching_up_with_a_damaged_game(games, first):
    games.store.database.execute("UPDATE games SET revision = 9, record = 'x'")
    do(first, RollDice())
    assert games.store.load(first.game_id).record.game.rolls_made == 2


def test_reopening_gives_the_unsaved_game_and_not_its_older_stored_copy(games, first):
    play_unsaved(games, first, 3)
    with disk_full(games):
        start(games, "Bob")
        assert games.by_id(1) is games.to_continue() is first
        assert games.unsaved()
    assert not games.unsaved()
    assert stored_turns(games) == [3]


def test_reopening_shows_what_another_window_has_played(games, first, window):
    do(window().by_id(1), Enter("chance"))
    assert len(games.to_continue().table.record.game.turns) == 1


def test_a_finished_game_that_could_not_be_saved_is_stored_with_the_next(games):
    controller = start(games)
    with disk_full(games):
        finish(controller)
        do(controller, Start(), RollDice())
    do(controller, RollDice())
    assert stored_turns(games) == [13, 0]


def test_continuing_passes_over_a_damaged_game(games, window):
    for turns in (1, 2):
        store_game(games.store, played(new_game(), turns))
    games.store.database.execute("UPDATE games SET record = 'x' WHERE id = 2")
    assert games.to_continue().game_id == 1
    assert "Game 2 is damaged" in str(games.passed_over)
    games.delete(1)
    with pytest.raises(Refusal, match="damaged"):
        games.to_continue()
