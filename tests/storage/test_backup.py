"""Keeping the backup, and what a rescue makes of it."""

import shutil
import sqlite3
import threading
import time
from contextlib import closing, nullcontext, suppress
from dataclasses import replace

import pytest

from tests.games import finished_game, new_game, played, store_game
from tests.storage.mishaps import contents, lose_backup, python, tamper
from yahtzee_tui.storage.errors import Obstacle, Unavailable
from yahtzee_tui.storage.news import NotBackedUp, OldBackupKept
from yahtzee_tui.storage.progress import no_progress_bar
from yahtzee_tui.storage.sqlite import backup, rescue, schema
from yahtzee_tui.storage.sqlite.connection import Damaged
from yahtzee_tui.views.news import news_text

GAME = finished_game()


@pytest.fixture
def saved(store):
    """Three games, in a closed file and in its backup."""
    games = [store_game(store, GAME) for _ in range(3)]
    store.database.close()
    return games


@pytest.fixture
def path(store):
    return store.database.path


@pytest.fixture
def backup_file(path):
    return backup.backup_path(path)


def ids_in(path):
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as db:
        return [game_id for (game_id,) in db.execute("SELECT id FROM games ORDER BY id")]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def in_a_process_that_is_killed(statement):
    code = f"""
import os
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore
store = GameStore(Database())
{statement}
os._exit(0)
"""
    assert python(code).wait() == 0


def test_closing_backs_up_only_after_a_change(store, saved, backup_file):
    first = backup_file.stat()
    assert store.count() == 3
    store.database.close()
    assert backup_file.stat().st_mtime_ns == first.st_mtime_ns
    store_game(store, GAME)
    store.database.close()
    assert ids_in(backup_file) == [1, 2, 3, 4]


def test_a_database_without_a_backup_gets_one_by_being_read(store, saved, backup_file):
    lose_backup(store)
    store.count()
    store.database.close()
    assert ids_in(backup_file) == [1, 2, 3]


def test_requests_that_come_close_together_share_a_backup(store, backup_file, monkeypatch):
    monkeypatch.setattr(backup, "_SHORTEST_PAUSE", 600)
    store.database.open_for_play()
    store_game(store, GAME)
    wait_until(backup_file.exists)
    for _ in range(20):
        store_game(store, GAME)
    assert ids_in(backup_file) == [1]
    store.database.close()
    assert len(ids_in(backup_file)) == 21


def test_a_request_during_the_pause_is_met_after_it(store, backup_file, monkeypatch):
    monkeypatch.setattr(backup, "_SHORTEST_PAUSE", 0.05)
    monkeypatch.setattr(backup, "_PAUSE_PER_SECOND_OF_WORK", 0)
    store.database.open_for_play()
    for _ in range(3):
        store_game(store, GAME)
        wait_until(backup_file.exists)
    wait_until(lambda: ids_in(backup_file) == [1, 2, 3])


def test_a_backup_that_keeps_failing_is_told_of_once(store, saved, backup_file, home):
    (home / ".games-backup").mkdir()  # where the new copy is drafted
    for _ in range(2):
        store_game(store, GAME)
        store.database.close()
    (failure,) = store.database.take_news()
    assert failure == NotBackedUp(backup_file, Obstacle.NO_ACCESS)
    assert str(backup_file) in news_text(failure)
    assert ids_in(backup_file) == [1, 2, 3]


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("accident", ["emptied", "removed"])
def test_a_file_without_a_byte_comes_back(store, saved, path, accident, is_open):
    if is_open:
        store.count()
    if accident == "emptied":
        path.write_bytes(b"")
    else:
        path.unlink()
    assert [store.load(game.id) for game in saved] == saved
    (rescued,) = store.database.take_news()
    assert (rescued.from_backup, rescued.from_damaged) == (3, 0)
    assert (rescued.damaged_file is None) == (accident == "removed")
    assert ": 3." in news_text(rescued)
    assert store.database.take_news() == []


def test_what_is_newer_than_the_backup_is_added(store, path, backup_file, tmp_path):
    store_game(store, GAME)
    begun = store_game(store, played(new_game(), turns=1))
    store.database.close()
    shutil.copyfile(backup_file, tmp_path / "earlier")
    newer = [store.save(replace(begun.record, game=GAME), 1), store_game(store, GAME)]
    tamper(store, "DROP TABLE seat_summaries")
    shutil.copyfile(tmp_path / "earlier", backup_file)
    assert [store.load(2), store.load(3)] == newer
    assert [game.finished for game in store.summaries()] == [True] * 3
    (rescued,) = store.database.news
    assert (rescued.from_backup, rescued.from_damaged) == (1, 2)


@pytest.mark.parametrize("ending", ["", " WITHOUT ROWID"])
def test_any_table_of_a_later_schema_is_rescued(store, monkeypatch, ending):
    step = (f"CREATE TABLE notes (name TEXT PRIMARY KEY, note TEXT){ending}",)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, step))
    store_game(store, GAME)
    tamper(store, "INSERT INTO notes VALUES ('Ann', 'hello'); DROP TABLE seat_summaries")
    rows = store.database.read(lambda db: db.execute("SELECT * FROM notes").fetchall())
    assert [tuple(row) for row in rows] == [("Ann", "hello")]
    assert len(store.database.news) == 1


def test_a_blank_first_page_costs_no_column_of_a_later_schema(store, path, monkeypatch):
    step = ("ALTER TABLE daily_attempts ADD COLUMN note TEXT",)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, step))
    insert = """INSERT INTO daily_attempts (player, day, uid, name, note)
                VALUES ('ann', '2027-01-01', 'uid', 'Ann', 'hello')"""
    store.database.write(lambda db: db.execute(insert))
    store.database.close()
    path.write_bytes(bytes(4096) + path.read_bytes()[4096:])
    query = "SELECT note FROM daily_attempts"
    assert store.database.read(lambda db: db.execute(query).fetchone()[0]) == "hello"


def test_deleting_every_game_does_not_freeze_the_backup(store, saved, backup_file):
    for game in saved:
        store.delete(game.id)
    store.database.close()
    assert (ids_in(backup_file), store.database.news) == ([], [])


def test_a_game_deleted_since_the_backup_stays_deleted(store, saved, path, backup_file):
    in_a_process_that_is_killed("store.delete(2)")
    assert ids_in(backup_file) == [1, 2, 3]
    path.write_bytes(b"")
    assert [game.id for game in store.summaries()] == [3, 1]


def test_a_game_deleted_and_stored_again_is_rescued(store, saved, path):
    store.delete(2)
    again = store.save(saved[1].record, saved[1].revision)
    store.database.close()
    path.write_bytes(b"")
    assert store.load(again.id) == again


def test_a_deletion_that_is_rolled_back_does_not_count(store, saved, path):
    def delete_and_fail(db):
        db.execute("DELETE FROM games")
        raise RuntimeError

    with pytest.raises(RuntimeError):
        store.database.write(delete_and_fail)
    store_game(store, GAME)
    store.database.close()
    path.write_bytes(b"")
    assert store.count() == 4


def test_an_emptier_database_does_not_cost_the_old_backup(store, saved, backup_file):
    tamper(store, "PRAGMA foreign_keys = ON; DELETE FROM games WHERE id > 1")
    for _ in range(3):
        store_game(store, GAME)
    store.database.close()
    (kept,) = store.database.news
    assert isinstance(kept, OldBackupKept)
    assert str(kept.path) in news_text(kept)
    assert (ids_in(kept.path), ids_in(backup_file)) == ([1, 2, 3], [1, 4, 5, 6])


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE games SET record = replace(record, 'chance', 'chanc3') WHERE id = 2",
        """PRAGMA writable_schema = ON; UPDATE sqlite_master
           SET sql = replace(sql, '(finished, played)', '(played, finished)')""",
    ],
    ids=["record", "index"],
)
def test_damage_that_only_the_backup_meets_is_rescued(store, saved, backup_file, script):
    tamper(store, script)
    saved.append(store_game(store, GAME))
    assert not store.database.news
    store.database.close()
    (rescued,) = store.database.news
    assert (rescued.from_backup, rescued.from_damaged) == (3, 1)
    assert [store.load(game.id) for game in saved] == saved
    assert ids_in(backup_file) == [1, 2, 3, 4]


def test_a_damaged_backup_still_gives_what_reads(store, saved, path, backup_file):
    path.write_bytes(b"")
    backup_file.write_bytes(b"X" + backup_file.read_bytes()[1:])
    assert [store.load(game.id) for game in saved] == saved
    store.database.close()
    assert ids_in(backup_file) == [1, 2, 3]


def test_an_interrupted_rescue_changes_nothing(store, saved, window, home):
    def interrupt_halfway(share):
        if share > 0.5:
            raise KeyboardInterrupt

    lose_backup(store)
    tamper(store, "DROP TABLE seat_summaries")
    before = contents(home)
    store.database.progress_bar = lambda task: nullcontext(interrupt_halfway)
    with pytest.raises(KeyboardInterrupt):
        store.database.open_for_play()
    store.database.close()
    assert contents(home) == before
    assert window().count() == 3


def test_closing_does_not_take_up_an_interrupted_rescue(store, saved):
    def interrupt(share):
        raise KeyboardInterrupt

    def meet_damage(db):
        raise Damaged

    store_game(store, GAME)
    store.database.write(lambda db: db.execute("UPDATE games SET record = '' WHERE id = 1"))
    store.database.progress_bar = lambda task: nullcontext(interrupt)
    with pytest.raises(KeyboardInterrupt):
        store.database.read(meet_damage)
    store.database.progress_bar = no_progress_bar
    store.database.close()
    assert not store.database.news


def test_a_long_rescue_in_mid_game_holds_up_no_save(store, saved, path, monkeypatch):
    may_finish, set_aside = threading.Event(), rescue._set_aside

    def slowly(path):
        assert may_finish.wait(60)
        return set_aside(path)

    def saves():
        with suppress(Unavailable):
            return store_game(store, GAME)

    monkeypatch.setattr(rescue, "_set_aside", slowly)
    store.database.open_for_play()
    path.write_bytes(b"")
    for _ in range(2):
        with pytest.raises(Unavailable) as fault:
            store_game(store, GAME)
        assert fault.value.obstacle is Obstacle.REPAIRING
    may_finish.set()
    wait_until(saves)
    assert (store.count(), len(store.database.news)) == (4, 1)
