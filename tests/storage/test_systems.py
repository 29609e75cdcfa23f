"""Systems that lack something. SQLite's dot-file locking stands in for a network file system:
like one, it offers no shared memory.
"""

import errno
import fcntl
import sqlite3
from contextlib import closing

import pytest

from tests.games import finished_game, store_game
from tests.storage.mishaps import save_and_die
from yahtzee_tui.storage.errors import Obstacle, Unavailable
from yahtzee_tui.views.faults import fault_text

GAME = finished_game()


def withhold_shared_memory(monkeypatch):
    connect = sqlite3.connect

    def connect_by_dot_file(name, uri=False, **options):
        name = name if uri else f"file:{name}?"
        if name != ":memory:":
            name += "&vfs=unix-dotfile"
        return connect(name, uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", connect_by_dot_file)


def journal_mode(store):
    return store.database.read(lambda db: db.execute("PRAGMA journal_mode").fetchone()[0])


@pytest.mark.parametrize("earlier", ["none", "closed", "killed"])
def test_without_shared_memory_a_rollback_journal_serves(store, monkeypatch, earlier):
    if earlier == "closed":
        store_game(store, GAME)
        store.database.close()
    if earlier == "killed":
        save_and_die("Ann")
    games = 1 if earlier == "none" else 2
    with monkeypatch.context() as patch:
        withhold_shared_memory(patch)
        assert store_game(store, GAME).id == games
        assert journal_mode(store) == "delete"
        store.database.close()
        assert not store.database.news
        store.database.path.write_bytes(b"")
        assert store.count() == games
        store.database.close()
    assert (journal_mode(store), store.count()) == ("wal", games)


def test_locks_that_are_not_available_are_not_blamed_on_another_program(window, monkeypatch):
    """SQLite reports ENOLCK as a busy file, so a busy file stands in for it."""

    def refuse(*arguments):
        raise OSError(errno.ENOLCK, "No locks available")

    store = window(busy_timeout=0)
    store_game(store, GAME)
    monkeypatch.setattr(fcntl, "lockf", refuse)
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unavailable) as fault:
            store_game(store, GAME)
    assert fault.value.obstacle is Obstacle.NO_LOCKS


def test_sql_that_an_old_sqlite_refuses_is_blamed_on_it(store, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    store_game(store, GAME)
    with pytest.raises(Unavailable) as fault:
        store.database.write(lambda db: db.execute("SYNTAX FROM THE FUTURE"))
    assert "3.24" in fault_text(fault.value)
    assert (store.count(), store.database.news) == (1, [])
