import pytest

from tests.games import new_game, played, store_game
from tests.play.sitting import disk_full, do, finish, refusals, start, take_turns
from tests.storage.mishaps import tamper
from yahtzee_tui.i18n import say
from yahtzee_tui.play.intents import Enter, PlayAgain, RollDice, SeeTip, ToggleHold
from yahtzee_tui.storage.errors import DamagedGame

TOLD = [say("This game went on in another window. Here it is as it stands.")]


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
    assert controller.view.save_error


@pytest.mark.parametrize("intent", [RollDice(), SeeTip(), ToggleHold(0), Enter("ones")])
def test_the_window_that_is_behind_is_told_and_catches_up(games, first, window, intent):
    second = window().by_id(1)
    do(first, Enter("chance"))
    assert refusals(second, intent) == TOLD
    assert second.view == first.view
    do(second, RollDice())
    assert refusals(first, RollDice()) == TOLD
    assert first.view.game.rolls_made == 1
    assert games.store.count() == 1


@pytest.mark.parametrize("intent", [ToggleHold(0), SeeTip()])
def test_unsaved_turns_outlive_a_hold_or_a_tip_in_another_window(games, first, window, intent):
    second = window().by_id(1)
    play_unsaved(games, first, 8)
    do(second, intent)
    take_turns(first)
    assert stored_turns(games) == [9]
    assert first.view.record.assisted == second.view.record.assisted
    assert (first.view.save_error, first.view.forked) == (None, False)


@pytest.mark.parametrize("next_save", ["a move", "quitting"])
def test_turns_that_went_two_ways_survive_as_two_games(games, first, window, next_save):
    second = window().by_id(1)
    play_unsaved(games, first, 8)
    do(second, Enter("ones"))
    if next_save == "a move":
        do(first, RollDice())
    assert not games.any_at_risk()
    assert stored_turns(games) == [1, 8]
    assert first.view.forked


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
    assert games.store.load(first.view.game_id).record.game.rolls_made == 2


def test_a_renaming_reaches_the_game_in_progress(first, window):
    window().store.rename("Ann", "Anna")
    assert refusals(first, RollDice()) == TOLD
    assert first.view.game.player.name == "Anna"


def test_there_is_no_catching_up_with_a_damaged_game(games, first):
    tamper(games.store, "UPDATE games SET revision = 9, record = 'x'")
    do(first, RollDice())
    assert games.store.load(first.view.game_id).record.game.rolls_made == 2


def test_reopening_gives_the_unsaved_game_and_not_its_older_stored_copy(games, first):
    play_unsaved(games, first, 3)
    with disk_full(games):
        start(games, "Bob")
        assert games.by_id(1) is games.to_continue() is first
        assert games.any_at_risk()
    assert not games.any_at_risk()
    assert stored_turns(games) == [3]


def test_reopening_shows_what_another_window_has_played(games, first, window):
    do(window().by_id(1), Enter("chance"))
    assert len(games.to_continue().view.game.turns) == 1


def test_a_finished_game_that_could_not_be_saved_is_stored_with_the_next(games):
    controller = start(games)
    with disk_full(games):
        finish(controller)
        do(controller, PlayAgain(), RollDice())
    do(controller, RollDice())
    assert stored_turns(games) == [13, 0]


def test_continuing_passes_over_a_damaged_game(games, window):
    for turns in (1, 2):
        store_game(games.store, played(new_game(), turns))
    tamper(games.store, "UPDATE games SET record = 'x' WHERE id = 2")
    assert (games.to_continue().view.game_id, games.passed_over.game_id) == (1, 2)
    games.delete(1)
    with pytest.raises(DamagedGame):
        games.to_continue()
