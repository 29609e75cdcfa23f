"""Several copies of the program on one database."""

import sqlite3
from contextlib import ExitStack, closing
from subprocess import PIPE

import pytest

from tests.games import finished_game, seats, store_game
from tests.storage.mishaps import python, tamper
from yahtzee_tui.engine import DEFAULT_RULES, Box
from yahtzee_tui.play.controller import CaughtUp, Controller
from yahtzee_tui.storage import connection, database
from yahtzee_tui.storage.errors import Obstacle, Unavailable

PLAY_IN_EACH_FOLDER = """
import os, sys
from tests.games import seats
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.engine import DEFAULT_RULES
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore

print("ready", flush=True)
for folder in sys.stdin:
    os.environ["YAHTZEE_TUI_HOME"] = folder.strip()
    database = Database(patience=60)
    controller = Controller.new(GameStore(database), DEFAULT_RULES, seats("Ann"), seed=1)
    errors = set()
    for box in DEFAULT_RULES.boxes:
        for move in (controller.roll, lambda: controller.enter(box)):
            move()
            errors.add(controller.save_error)
    database.close()
    print(errors, database.set_aside, flush=True)
"""


@pytest.fixture
def first(store):
    controller = Controller.new(store, DEFAULT_RULES, seats("Ann"), seed=1)
    controller.roll()
    return controller


def test_processes_that_create_the_database_at_once_all_save(window, home, monkeypatch):
    with ExitStack() as stack:
        copies = [
            stack.enter_context(python(PLAY_IN_EACH_FOLDER, stdin=PIPE, stdout=PIPE))
            for _ in range(3)
        ]
        assert [copy.stdout.readline() for copy in copies] == ["ready\n"] * 3
        for folder in (home / str(number) for number in range(6)):
            for copy in copies:
                print(folder, file=copy.stdin, flush=True)
            assert [copy.stdout.readline() for copy in copies] == ["{None} []\n"] * 3
            monkeypatch.setenv("YAHTZEE_TUI_HOME", str(folder))
            assert [game.finished for game in window().summaries()] == [True] * 3


def test_it_waits_for_another_process_that_is_creating_the_database(window, home, monkeypatch):
    store = window(patience=60)
    home.mkdir()
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr(connection.time, "sleep", lambda seconds: other.rollback())
        assert store_game(store, finished_game()).id == 1


def test_a_busy_database_is_not_a_damaged_one(window, home):
    store = window(patience=0)
    controller = Controller.new(store, DEFAULT_RULES, seats("Ann"))
    controller.roll()
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        controller.enter(Box.CHANCE)
        assert controller.save_error.obstacle is Obstacle.BUSY
        assert store.count() == 1
    controller.retry_saving()
    assert controller.save_error is None
    assert store.load(1).record == controller.record
    assert not list(home.glob("*damaged*"))


@pytest.mark.parametrize(
    "intent",
    [
        Controller.roll,
        Controller.mark_assisted,
        lambda controller: controller.toggle_hold(0),
        lambda controller: controller.enter(Box.ONES),
    ],
)
def test_the_window_that_is_behind_is_told_and_catches_up(first, store, window, intent):
    second = Controller.resume(window(), 1)
    first.enter(Box.CHANCE)
    with pytest.raises(CaughtUp):
        intent(second)
    assert second.record == first.record == store.load(1).record

    second.roll()
    with pytest.raises(CaughtUp):
        first.roll()
    assert first.game.rolls_made == 1
    assert store.count() == 1


def test_a_game_deleted_in_another_window_is_saved_again(first, store, window):
    window().delete(1)
    first.roll()
    assert store.load(first.saved.id).record == first.record


def test_a_renaming_reaches_the_game_in_progress(first, window):
    window().rename("Ann", "Anna")
    with pytest.raises(CaughtUp):
        first.roll()
    assert first.game.player.name == "Anna"


def test_there_is_no_catching_up_with_a_damaged_game(first, store):
    tamper(store, "UPDATE games SET revision = 9, record = 'x'")
    first.roll()
    assert first.game.rolls_made == 2
    assert store.load(first.saved.id).record == first.record


def test_of_two_windows_that_find_damage_only_one_sets_it_aside(first, store, window, monkeypatch):
    other, rescue = window(patience=0), database.replace_damaged

    def rescue_while_the_other_tries(*arguments):
        with pytest.raises(Unavailable) as fault:
            other.count()
        assert fault.value.obstacle is Obstacle.BUSY
        return rescue(*arguments)

    tamper(store, "DROP TABLE daily_attempts")
    monkeypatch.setattr(database, "replace_damaged", rescue_while_the_other_tries)
    assert store.count() == other.count() == 1
    assert (len(store.database.set_aside), other.database.set_aside) == (1, [])


def test_a_window_follows_when_another_sets_the_database_aside(first, store, window):
    other = window()
    tamper(other, "DROP TABLE daily_attempts")
    store_game(other, finished_game())
    assert len(other.database.set_aside) == 1
    first.roll()
    assert not store.database.set_aside
    assert other.load(1).record == first.record
    assert window().count() == 2
