"""Several copies of the program on one database."""

import sqlite3
from contextlib import ExitStack, closing
from subprocess import PIPE

import pytest

from tests.games import finished_game, store_game
from tests.storage.mishaps import python, tamper
from yahtzee_tui.storage import copies, database, restoring
from yahtzee_tui.storage.errors import Unavailable

PLAY_IN_EACH_FOLDER = """
import os, sys
from dataclasses import replace
from tests.games import new_game, played, store_game
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore

print("ready", flush=True)
for folder in sys.stdin:
    os.environ["YAHTZEE_TUI_HOME"] = folder.strip()
    store = GameStore(Database(busy_timeout=60))
    saved = store_game(store, new_game())
    while not saved.record.game.finished:
        record = replace(saved.record, game=played(saved.record.game, turns=1))
        saved = store.save(record, saved.revision)
    store.database.close()
    print(store.database.news, flush=True)
"""


def test_processes_that_create_the_database_at_once_all_save(window, home, monkeypatch):
    with ExitStack() as stack:
        programs = [
            stack.enter_context(python(PLAY_IN_EACH_FOLDER, stdin=PIPE, stdout=PIPE))
            for _ in range(3)
        ]
        assert [program.stdout.readline() for program in programs] == ["ready\n"] * 3
        for folder in (home / str(number) for number in range(6)):
            for program in programs:
                print(folder, file=program.stdin, flush=True)
            assert [program.stdout.readline() for program in programs] == ["[]\n"] * 3
            monkeypatch.setenv("YAHTZEE_TUI_HOME", str(folder))
            assert [game.finished for game in window().summaries()] == [True] * 3


def test_a_file_that_another_process_fills_meanwhile_was_not_emptied(window, home, monkeypatch):
    def filled_meanwhile(path):
        monkeypatch.setattr(copies, "copies_of", copies_of)
        store_game(other, finished_game(seed=1))
        return copies_of(path)

    store, other, copies_of = window(), window(), copies.copies_of
    home.mkdir(exist_ok=True)
    store.database.path.touch()
    monkeypatch.setattr(copies, "copies_of", filled_meanwhile)
    store_game(store, finished_game(seed=2))
    assert (store.database.news, store.count()) == ([], 2)
    assert not list(home.glob("games-damaged*"))


def test_it_waits_for_another_process_that_is_creating_the_database(window, home, monkeypatch):
    store = window(busy_timeout=60)
    home.mkdir()
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr(database.time, "sleep", lambda seconds: other.rollback())
        assert store_game(store, finished_game()).id == 1


def test_a_busy_database_is_not_a_damaged_one(store, window):
    store_game(store, finished_game())
    other = window(busy_timeout=0)
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unavailable, match="another program"):
            store_game(other, finished_game())
        assert other.count() == 1
    assert store_game(other, finished_game()).id == 2
    assert not other.database.news


def test_of_two_windows_that_find_damage_only_one_sets_it_aside(store, window, monkeypatch):
    store_game(store, finished_game())
    other, restore = window(busy_timeout=0), restoring.restore

    def restore_while_the_other_tries(*arguments):
        with pytest.raises(Unavailable, match="another program"):
            other.count()
        return restore(*arguments)

    tamper(store, "DROP TABLE game_summaries")
    monkeypatch.setattr(copies, "_PATIENCE", 0)
    monkeypatch.setattr(restoring, "restore", restore_while_the_other_tries)
    assert store.count() == other.count() == 1
    assert (len(store.database.news), other.database.news) == (1, [])


def test_a_window_follows_when_another_restores_the_database(store, window):
    store_game(store, finished_game())
    other = window()
    tamper(other, "DROP TABLE game_summaries")
    store_game(other, finished_game())
    store_game(store, finished_game())
    assert (len(other.database.news), store.database.news) == (1, [])
    assert other.count() == window().count() == 3
