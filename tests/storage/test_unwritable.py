"""A folder that takes no more: the game goes on, and is saved when it can be."""

import sqlite3

import pytest

from tests.games import finished_game, new_game, played, store_game
from tests.storage.mishaps import bound_by_permissions, contents, no_room, read_only, save_and_die
from yahtzee_tui.storage import database
from yahtzee_tui.storage.errors import Unavailable
from yahtzee_tui.storage.settings import load_settings, remember

GAME = played(new_game(), 12)
NO_ACCESS = "Not saved: the games folder cannot be used."
FULL = "Not saved: the disk is full."

mishaps = pytest.mark.parametrize(
    ("mishap", "obstacle"),
    [(read_only, NO_ACCESS), (lambda folder: no_room(), FULL)],
    ids=["read-only", "full"],
)


def obstacle_to_saving(store):
    with pytest.raises(Unavailable) as fault:
        store_game(store, GAME)
    return str(fault.value.not_saved)


@mishaps
@pytest.mark.parametrize("earlier_games", [0, 1])
def test_games_still_read_and_are_saved_later(store, home, mishap, obstacle, earlier_games):
    home.mkdir()
    for _ in range(earlier_games):
        store_game(store, GAME)
    store.database.close()
    with mishap(home):
        assert obstacle_to_saving(store) == obstacle
        assert len(store.summaries()) == earlier_games
    assert store_game(store, GAME).id == earlier_games + 1
    assert not store.database.news


@pytest.mark.parametrize("restarts", [False, True])
def test_a_file_that_was_read_only_for_a_while_saves_again(store, restarts):
    store_game(store, GAME)
    store.database.close()
    with bound_by_permissions():
        store.database.path.chmod(0o444)
        assert store.count() == 1
        assert obstacle_to_saving(store) == NO_ACCESS
        assert store.count() == 1
        if restarts:
            store.database.close()
        store.database.path.chmod(0o644)
        assert store_game(store, GAME).id == 2
    assert not store.database.news


@pytest.mark.parametrize("suffix", ["-shm", "-wal"])
def test_a_side_file_that_was_left_read_only_keeps_its_games(store, home, suffix):
    save_and_die("Ann")
    (home / f"games.sqlite3{suffix}").chmod(0o444)
    with bound_by_permissions():
        assert store_game(store, GAME).id == 2


@mishaps
def test_a_backup_that_cannot_be_written_leaves_the_old_one(store, home, mishap, obstacle):
    store_game(store, GAME)
    store.database.close()
    store_game(store, GAME)
    before = contents(home)
    with mishap(home):
        store.database.close()
    assert contents(home)["games-backup.sqlite3"] == before["games-backup.sqlite3"]
    assert not list(home.glob(".*"))
    assert store.count() == 2
    (failure,) = store.database.news
    assert str(failure).startswith("Cannot write the backup")
    assert str(failure.values["cause"]) in obstacle


@mishaps
def test_a_game_that_a_kill_left_in_the_log_still_reads(store, home, mishap, obstacle):
    save_and_die("Ann")
    with mishap(home):
        assert store.load(1).record.game.finished


def test_a_disk_that_fills_in_mid_game_keeps_what_was_saved(store):
    saved = store_game(store, GAME)
    with no_room():
        assert obstacle_to_saving(store) == FULL
        assert store.load(1) == saved
    assert store_game(store, GAME).id == 2


def test_a_save_that_does_not_fit_stores_none_of_it(store):
    store_game(store, GAME)
    store.database.read(lambda db: db.executescript("VACUUM; PRAGMA max_page_count = 1"))
    with pytest.raises(Unavailable) as fault:
        store_game(store, finished_game(players="A,B,C,D,E,F"))
    assert str(fault.value.not_saved) == FULL
    assert store.count() == 1


def test_a_folder_without_shared_memory_saves_with_a_rollback_journal(store, monkeypatch):
    def fail_to_map(db, busy_timeout):
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMMAP
        raise error

    store_game(store, GAME)
    store.database.close()
    monkeypatch.setattr(database, "_enter_wal", fail_to_map)
    assert store_game(store, GAME).id == 2
    assert store.database.rows("PRAGMA journal_mode")[0][0] == "delete"


def test_a_file_in_place_of_the_folder(store, home):
    home.write_text("notes")
    assert obstacle_to_saving(store) == NO_ACCESS
    assert (store.summaries(), home.read_text()) == ([], "notes")


@mishaps
def test_a_damaged_database_waits_until_its_games_can_be_restored(store, home, mishap, obstacle):
    for _ in range(9):
        store_game(store, finished_game())
    store.database.close()
    path = store.database.path
    path.write_bytes(path.read_bytes()[:-4096])
    before = contents(home)
    with mishap(home), pytest.raises(Unavailable) as fault:
        store.count()
    assert str(fault.value.not_saved) == obstacle
    assert contents(home)[path.name] == before[path.name]
    assert store.count() == 9


@mishaps
def test_settings_that_cannot_be_stored_leave_the_old_ones(home, mishap, obstacle):
    remember(coach=True)
    with mishap(home):
        remember(coach=False)
    assert load_settings().coach
    assert list(contents(home)) == ["settings.json"]
