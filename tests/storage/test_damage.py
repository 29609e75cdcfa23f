"""The copies of the database, and what they and a damaged file give back."""

import random
import shutil
import sqlite3
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from tests.games import finished_game, new_game, played, store_game
from tests.storage.mishaps import (
    command,
    contents,
    in_a_process_that_is_killed,
    lose_backup,
    save_and_die,
    tamper,
    totals,
    wait_until,
)
from yahtzee_tui.engine import DEFAULT_RULES
from yahtzee_tui.storage.copies import copies_of, latest_copy
from yahtzee_tui.storage.errors import DamagedGame, NoSuchGame, Unavailable
from yahtzee_tui.storage.statistics import Statistics

PAGE = 4096
DAY = date(2027, 1, 1)
GAME = finished_game(players="Ann,bot:easy")


@pytest.fixture
def saved(store):
    """Twelve games, the first of them a daily one, in a closed file."""
    games = [store_game(store, finished_game(), daily=DAY)]
    games += [store_game(store, GAME) for _ in range(11)]
    store.database.close()
    return games


@pytest.fixture
def path(store):
    return store.database.path


@pytest.fixture
def backup_file(path):
    return latest_copy(path)


def ids_in(path):
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as db:
        return [game_id for (game_id,) in db.execute("SELECT id FROM games ORDER BY id")]


def root_page(store, name):
    query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
    page = store.database.read(lambda db: db.execute(query, (name,)).fetchone()[0])
    store.database.close()
    return page - 1


def zeroed(content, page):
    return content[: page * PAGE] + bytes(PAGE) + content[(page + 1) * PAGE :]


def use_everything(store):
    """Each way to read, apart; gives what came of those that worked."""
    statistics = Statistics(store.database)
    results = []
    for query in (
        lambda: [store.load(game.id) for game in store.summaries(limit=2)],
        lambda: store.summaries(unfinished_only=True),
        statistics.latest_rules,
        statistics.people,
        statistics.faces_rolled,
        lambda: statistics.standings(1),
        lambda: statistics.daily_totals("Ann"),
        lambda: statistics.high_scores(DEFAULT_RULES, 20),
        lambda: statistics.of_player("Ann", DEFAULT_RULES),
        lambda: statistics.head_to_head("Ann", DEFAULT_RULES),
        lambda: statistics.recent_totals("Ann", DEFAULT_RULES, 20),
    ):
        with suppress(Unavailable, NoSuchGame):
            results.append(query())
    return results


def survivors(store, saved):
    """The games that outlive the damage. The file must be set aside whole, and saving go on."""
    damaged = store.database.path.read_bytes()
    use_everything(store)
    games = [store.load(game.id) for game in store.summaries()]
    (news,) = store.database.news
    aside = news.values["path"]
    assert news.values["count"] == len(games)
    assert aside.read_bytes() == damaged
    assert all(game in saved for game in games)
    assert store.load(store_game(store, GAME).id).record.game == GAME
    store.database.close()
    assert not list(aside.parent.glob(".*"))
    return len(games)


@pytest.mark.parametrize(
    ("damage", "least"),
    [
        (lambda content: b"not a database", 0),
        (lambda content: random.Random(1).randbytes(len(content)), 0),
        (lambda content: zeroed(content, 0), 12),
        (
            lambda content: content.replace(b"CREATE TABLE games", b"CREATE \xff\xfe\xfdLE games"),
            12,
        ),
        (lambda content: b"X" + content[1:], 12),
        (lambda content: content[:19] + b"\x09" + content[20:], 12),
        (lambda content: zeroed(content, 1), 0),
        (lambda content: content[:1], 0),
        (lambda content: content[:-7], 9),
        (lambda content: content[:100], 0),
        (lambda content: content[:-PAGE], 10),
        (lambda content: content[: -3 * PAGE - 1000], 6),
        (lambda content: zeroed(content, len(content) // PAGE - 1), 10),
    ],
    ids=[
        "text",
        "noise",
        "header",
        "schema",
        "magic",
        "read version",
        "root",
        "one byte",
        "cut in mid-page",
        "stump",
        "cut",
        "cut more",
        "zeroed",
    ],
)
@pytest.mark.parametrize("has_backup", [True, False])
def test_a_damaged_file_is_set_aside(store, saved, damage, least, has_backup):
    if not has_backup:
        lose_backup(store)
    path = store.database.path
    path.write_bytes(damage(path.read_bytes()))
    assert survivors(store, saved) >= (len(saved) if has_backup else least)


@pytest.mark.parametrize("name", ["game_summaries", "high_scores", "daily_attempts"])
def test_all_but_the_records_can_be_rebuilt(store, statistics, saved, name):
    before = use_everything(store)
    path, page = store.database.path, root_page(store, name)
    path.write_bytes(zeroed(path.read_bytes(), page))
    assert use_everything(store) == before
    assert len(store.database.news) == 1


@pytest.mark.parametrize(
    "script",
    [
        "ALTER TABLE game_summaries DROP COLUMN round",
        "ALTER TABLE seat_summaries RENAME COLUMN card TO cart",
        "DROP TABLE seat_summaries",
        "PRAGMA user_version = 0",
        "PRAGMA user_version = -1",
        "PRAGMA user_version = 65537",
    ],
)
def test_tables_of_the_wrong_shape_cost_no_game(store, saved, script):
    lose_backup(store)
    tamper(store, script)
    assert survivors(store, saved) == len(saved)


def test_damage_that_shows_in_mid_save_loses_no_move(store, window, saved):
    assert store.count() == len(saved)
    tamper(window(), "ALTER TABLE game_summaries DROP COLUMN round")
    assert store.load(store_game(store, GAME).id).record.game == GAME
    assert store.count() == len(saved) + 1


def test_a_deleted_first_attempt_is_restored_too(store, statistics, saved):
    store.delete(1)
    tamper(store, "DROP TABLE game_summaries")
    assert list(statistics.daily_totals("Ann")) == [DAY]


def test_games_that_a_kill_left_in_the_log_are_restored(store, saved):
    page = root_page(store, "daily_attempts")
    save_and_die("Late")
    path = store.database.path
    path.write_bytes(zeroed(path.read_bytes(), page))
    store_game(store, finished_game(), daily=date(2027, 1, 2))
    assert store.database.news
    assert store.load(13).record.game.player.name == "Late"


def test_a_lost_log_costs_no_finished_game_and_undoes_no_deletion(store, home):
    in_a_process_that_is_killed(
        "for seed in (1, 2, 3): store_game(store, finished_game(seed=seed))\nstore.delete(2)"
    )
    (home / "games.sqlite3-wal").unlink()
    assert [game.id for game in store.summaries()] == [3, 1]


def test_an_emptied_file_gives_back_what_is_in_its_log(store, path):
    save_and_die("Late")
    path.write_bytes(b"")
    assert store.load(1).record.game.player.name == "Late"


def test_an_older_damaged_file_brings_back_no_deleted_game(store, saved, path):
    before = path.read_bytes()
    store.delete(2)
    store.database.close()
    path.write_bytes(zeroed(before, 0))
    assert [game.id for game in store.summaries()][-2:] == [3, 1]


def test_restoring_brings_back_no_deleted_game_and_reuses_no_id(store, saved):
    for game in saved[3:]:
        store.delete(game.id)
    tamper(store, "DROP TABLE game_summaries")
    assert [game.id for game in store.summaries()] == [3, 2, 1]
    assert store_game(store, GAME).id == 13


def test_a_second_damaged_file_does_not_replace_the_first(store, home):
    home.mkdir()
    for content in (b"first" * 99, b"second" * 99):
        store.database.path.write_bytes(content)
        assert store.count() == 0
        store.database.close()
    assert [each.values["path"].read_bytes()[:5] for each in store.database.news] == [
        b"first",
        b"secon",
    ]


@pytest.mark.parametrize(
    "value", ["''", "'[]'", "x'ff00fe'", "7", "replace(record, 'chance', 'ones')"]
)
def test_one_damaged_record_hides_no_other(store, saved, value):
    lose_backup(store)
    tamper(store, f"UPDATE games SET record = {value} WHERE id = 2")
    with pytest.raises(DamagedGame):
        store.load(2)
    assert [store.load(1), store.load(3)] == [saved[0], saved[2]]
    store.delete(2)
    assert len(store.summaries()) == len(saved) - 1
    assert not store.database.news


def test_a_damaged_record_comes_back_from_the_backup_when_it_is_opened(store, saved):
    tamper(store, "UPDATE games SET record = '{' WHERE id = 2")
    assert store.load(2) == saved[1]
    assert len(store.database.news) == 1


@pytest.mark.parametrize("value", ["'nonsense'", "x'ff00'", "9e999"])
@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("game_summaries", "rules played round daily rolled_1"),
        ("seat_summaries", "name bot ended total score card"),
    ],
)
def test_a_damaged_summary_is_made_anew_from_its_record(store, saved, table, columns, value):
    answers, summaries = len(use_everything(store)), store.summaries()
    changes = ", ".join(f"{column} = {value}" for column in columns.split())
    tamper(store, f"UPDATE {table} SET {changes} WHERE game = 2")
    assert len(use_everything(store)) == answers
    assert store.summaries() == summaries


def test_a_damaged_summary_whose_record_is_gone_hides_no_other(store, saved):
    tamper(
        store,
        """PRAGMA writable_schema = ON;
           UPDATE sqlite_master SET sql = replace(sql, 'record TEXT NOT NULL', 'record TEXT')""",
    )
    tamper(store, "UPDATE games SET record = NULL WHERE id = 2")
    tamper(store, "UPDATE game_summaries SET played = 'nonsense' WHERE game = 2")
    assert len(store.summaries()) == len(saved) - 1


def test_random_damage_raises_only_storage_errors(store, home):
    store_game(store, finished_game(), daily=DAY)
    store_game(store, new_game(players="Ann,bot:easy").roll())
    store.database.close()
    sound = store.database.path.read_bytes()
    used = [at for at, byte in enumerate(sound) if byte]
    chance = random.Random(1)
    for _ in range(25):
        content = bytearray(sound)
        for at in chance.sample(used, 3):
            content[at] = chance.randrange(256)
        store.database.path.write_bytes(content)
        use_everything(store)
        assert store.load(store_game(store, GAME).id).record.game == GAME
        store.database.close()
    assert store.database.news


def test_closing_backs_up_only_after_a_change(store, saved, backup_file):
    first = backup_file.stat()
    assert store.count() == 12
    store.database.close()
    assert backup_file.stat().st_mtime_ns == first.st_mtime_ns
    store_game(store, GAME)
    store.database.close()
    assert len(ids_in(backup_file)) == 13


def test_a_database_without_a_backup_gets_one_by_being_read(store, saved, backup_file):
    lose_backup(store)
    store.count()
    store.database.close()
    assert len(ids_in(backup_file)) == 12


def test_deleting_every_game_does_not_freeze_the_backup(store, saved, backup_file):
    for game in saved:
        store.delete(game.id)
    store.database.close()
    assert (ids_in(backup_file), store.database.news) == ([], [])


def test_a_game_deleted_and_stored_again_is_restored(store, saved, path):
    store.delete(2)
    again = store.save(saved[1].record, saved[1].revision)
    store.database.close()
    path.write_bytes(b"")
    assert store.load(again.id) == again


def test_a_finished_game_is_backed_up_while_the_program_runs(store, backup_file):
    store_game(store, GAME)
    wait_until(backup_file.exists)
    assert ids_in(backup_file) == [1]


def test_what_a_killed_program_saved_is_backed_up_by_the_next(store, saved, backup_file):
    save_and_die("Late")
    store.count()
    store.database.close()
    assert len(ids_in(backup_file)) == 13


def test_a_few_dated_copies_are_kept_and_other_files_left_alone(store, saved, path, backup_file):
    for name in ("2020-01-01", "2020-01-02", "2020-01-03", "old-20200101-120000-1"):
        shutil.copyfile(backup_file, backup_file.with_stem(f"games-backup-{name}"))
    store_game(store, GAME)
    store.database.close()
    names = [copy.stem.removeprefix("games-backup") for copy in copies_of(path)]
    assert (names[0], len(names), names[2:]) == ("", 4, ["-2020-01-03", "-2020-01-02"])
    assert list(path.parent.glob("games-backup-old-*"))


def test_a_backup_that_keeps_failing_is_told_of_once(store, saved, backup_file, home):
    (home / ".games-draft").mkdir()
    for _ in range(2):
        store_game(store, GAME)
        store.database.close()
    (failure,) = store.database.take_news()
    assert str(backup_file) in str(failure)
    assert len(ids_in(backup_file)) == 12


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("accident", ["damaged", "gone"])
def test_a_file_without_a_byte_comes_back(store, saved, path, accident, is_open):
    if is_open:
        store.count()
    if accident == "damaged":
        path.write_bytes(b"")
    else:
        path.unlink()
    assert [store.load(game.id) for game in saved] == saved
    (news,) = store.database.take_news()
    assert f"{accident}. Games restored: 12." in str(news)
    assert store.database.take_news() == []


@pytest.mark.parametrize("accident", [lambda path: path.write_bytes(b""), Path.unlink])
def test_a_dated_copy_alone_brings_the_games_back(store, saved, path, backup_file, accident):
    shutil.copyfile(backup_file, backup_file.with_stem(f"games-backup-{date.today()}"))
    accident(path)
    accident(backup_file)
    assert [store.load(game.id) for game in saved] == saved


def test_a_command_restores_the_games_and_says_so(saved, path, home):
    before = totals(home)
    path.write_bytes(b"")
    with command(home, "history") as process:
        assert "Games restored: 12." in process.communicate()[1]
    assert (process.returncode, totals(home)) == (0, before)


def test_what_is_newer_than_the_backup_is_added(store, backup_file, tmp_path):
    store_game(store, GAME)
    begun = store_game(store, played(new_game(), turns=1))
    store.database.close()
    shutil.copyfile(backup_file, tmp_path / "earlier")
    newer = [store.save(replace(begun.record, game=GAME), 1), store_game(store, GAME)]
    store.delete(1)
    table = "INSERT INTO tables (uid, code, expires, state) VALUES ('t', 'abc', 1, '{}')"
    store.database.execute(table)
    store.database.execute("INSERT INTO table_games VALUES ('t', 'g', '{}')")
    tamper(store, "DROP TABLE seat_summaries")
    shutil.copyfile(tmp_path / "earlier", backup_file)
    assert [store.load(game.id) for game in reversed(store.summaries())] == newer
    query = "SELECT code FROM tables JOIN table_games ON table_uid = tables.uid"
    assert [code for (code,) in store.database.rows(query)] == ["abc"]
    assert len(store.database.news) == 1


@pytest.mark.parametrize("latest_copy_is_lost", [False, True])
def test_a_deleted_game_stays_deleted(store, saved, path, backup_file, latest_copy_is_lost):
    store_game(store, GAME)
    store.database.close()
    in_a_process_that_is_killed("store.delete(2)")
    path.write_bytes(b"")
    if latest_copy_is_lost:
        backup_file.write_bytes(b"")
    assert [game.id for game in store.summaries()][-2:] == [3, 1]
    assert store.was_deleted(saved[1].record.uid)


@pytest.mark.parametrize(
    "script",
    [
        "PRAGMA foreign_keys = ON; DELETE FROM games WHERE id > 1",
        "UPDATE games SET record = replace(record, 'chance', 'chanc3') WHERE id = 2",
        """PRAGMA writable_schema = ON; UPDATE sqlite_master
           SET sql = replace(sql, '(finished, played)', '(played, finished)')""",
    ],
    ids=["rows", "record", "index"],
)
def test_damage_that_only_the_backup_meets_is_mended(store, saved, backup_file, script):
    tamper(store, script)
    saved.append(store_game(store, GAME))
    store.database.close()
    assert len(store.database.news) == 1
    assert [store.load(game.id) for game in saved] == saved
    assert len(ids_in(backup_file)) == 13


def test_an_interrupted_restoring_changes_nothing(store, saved, window, home):
    def interrupt_halfway(share):
        if share > 0.5:
            raise KeyboardInterrupt

    tamper(store, "DROP TABLE game_summaries")
    before = contents(home)
    store.database.progress_bar = lambda label: nullcontext(interrupt_halfway)
    with pytest.raises(KeyboardInterrupt):
        store.count()
    store.database.close()
    assert contents(home) == before
    assert window().count() == 12
