"""A folder that takes no more: the game goes on, and is saved when it can be."""

import pytest

from tests.games import finished_game, seats, store_game
from tests.storage.mishaps import contents, no_room, read_only, save_and_die
from yahtzee_tui.engine import DEFAULT_RULES, Box
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.storage.errors import Obstacle, Unavailable
from yahtzee_tui.storage.settings import load_settings, remember

mishaps = pytest.mark.parametrize(
    ("mishap", "obstacle"),
    [(read_only, Obstacle.NO_ACCESS), (lambda folder: no_room(), Obstacle.FULL)],
    ids=["read-only", "full"],
)


@pytest.fixture
def controller(store, home):
    home.mkdir()
    return Controller.new(store, DEFAULT_RULES, seats("Ann"), seed=1)


@mishaps
@pytest.mark.parametrize("earlier_games", [0, 1])
def test_the_game_goes_on_and_is_saved_later(
    controller, store, home, mishap, obstacle, earlier_games
):
    for _ in range(earlier_games):
        store_game(store, finished_game())
    store.database.close()
    with mishap(home):
        controller.roll()
        controller.enter(Box.CHANCE)
        assert controller.save_error.obstacle is obstacle
        assert len(store.summaries()) == earlier_games
    controller.roll()
    assert controller.save_error is None
    assert len(store.load(controller.saved.id).record.game.moves) == 3
    assert not store.database.set_aside


@mishaps
def test_a_game_that_a_kill_left_in_the_log_still_reads(store, home, mishap, obstacle):
    save_and_die("Ann")
    with mishap(home):
        assert store.load(1).record.game.finished


def test_a_disk_that_fills_in_mid_game_keeps_what_was_saved(controller, store):
    controller.roll()
    saved = controller.saved
    with no_room():
        controller.enter(Box.CHANCE)
        assert controller.save_error.obstacle is Obstacle.FULL
        assert store.load(1) == saved
    controller.retry_saving()
    assert store.load(1).record == controller.record


def test_a_save_that_does_not_fit_stores_none_of_it(store):
    store_game(store, finished_game())
    store.database.read(lambda db: db.execute("PRAGMA max_page_count = 1"))
    with pytest.raises(Unavailable) as fault:
        store_game(store, finished_game(players="A,B,C,D,E,F"))
    assert fault.value.obstacle is Obstacle.FULL
    assert store.count() == 1


def test_a_file_in_place_of_the_folder(controller, store, home):
    home.rmdir()
    home.write_text("notes")
    controller.roll()
    assert controller.save_error.obstacle is Obstacle.NO_ACCESS
    assert (store.summaries(), home.read_text()) == ([], "notes")


@mishaps
def test_a_damaged_database_waits_until_its_games_can_be_rescued(store, home, mishap, obstacle):
    for _ in range(9):
        store_game(store, finished_game())
    store.database.close()
    path = store.database.path
    path.write_bytes(path.read_bytes()[:-4096])
    before = contents(home)
    with mishap(home), pytest.raises(Unavailable) as fault:
        store.count()
    assert fault.value.obstacle is obstacle
    assert contents(home)[path.name] == before[path.name]
    assert store.count() >= 6


@mishaps
def test_settings_that_cannot_be_stored_leave_the_old_ones(home, mishap, obstacle):
    remember(coach=True)
    with mishap(home):
        remember(coach=False)
    assert load_settings().coach
    assert list(contents(home)) == ["settings.json"]
