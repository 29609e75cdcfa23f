import random
from contextlib import suppress
from dataclasses import replace
from datetime import date

import pytest

from tests.games import finished_game, new_game, played, store_game
from tests.storage.mishaps import lose_backup, save_and_die, tamper
from yahtzee_tui.engine import DEFAULT_RULES
from yahtzee_tui.engine.amendments import rewound
from yahtzee_tui.storage.errors import DamagedGame, StorageError
from yahtzee_tui.storage.news import Rescued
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
        lambda: statistics.recent_rated_seats("Ann", DEFAULT_RULES, 20),
    ):
        with suppress(StorageError):
            results.append(query())
    return results


def survivors(store, saved):
    """The games that outlive the damage. The file must be set aside whole, and saving go on."""
    damaged = store.database.path.read_bytes()
    use_everything(store)
    games = [store.load(game.id) for game in store.summaries()]
    (rescued,) = store.database.news
    aside = rescued.damaged_file
    assert rescued.from_backup + rescued.from_damaged == len(games)
    assert aside.read_bytes() == damaged
    assert all(game in saved for game in games)
    assert store.load(store_game(store, GAME).id).record.game == GAME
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
        (lambda content: content[:18] + b"\x09" + content[19:], 12),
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
        "write version",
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
        "ALTER TABLE games DROP COLUMN revision",
        "ALTER TABLE game_summaries DROP COLUMN round",
        "ALTER TABLE seat_summaries RENAME COLUMN card TO cart",
        "ALTER TABLE daily_attempts ADD COLUMN extra",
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


def test_a_deleted_first_attempt_is_rescued_too(store, statistics, saved):
    store.delete(1)
    tamper(store, "DROP TABLE game_summaries")
    assert list(statistics.daily_totals("Ann")) == [DAY]


def test_games_that_a_kill_left_in_the_log_are_rescued(store, saved):
    page = root_page(store, "daily_attempts")
    save_and_die("Late")
    path = store.database.path
    path.write_bytes(zeroed(path.read_bytes(), page))
    store_game(store, finished_game(), daily=date(2027, 1, 2))
    assert store.database.news
    assert store.load(13).record.game.player.name == "Late"


def test_records_that_span_pages_are_rescued_as_last_saved(store):
    """A six-player record grows through every way that SQLite has of splitting a row."""
    start = new_game("yatzy", "Ann,Bob,Cy,Dee,Eli,Ζωή")
    whole = played(start)
    games = [store_game(store, rewound(whole, count)) for count in range(0, len(whole.moves), 7)]
    games[0] = store.save(replace(games[0].record, game=whole), games[0].revision)
    lose_backup(store)
    store.database.path.write_bytes(zeroed(store.database.path.read_bytes(), 0))
    assert survivors(store, games) == len(games)


def test_a_rescue_brings_back_no_deleted_game_and_reuses_no_id(store, saved):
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
    assert [each.damaged_file.read_bytes()[:5] for each in store.database.news] == [
        b"first",
        b"secon",
    ]


@pytest.mark.parametrize(
    "value", ["''", "'[]'", "x'ff00fe'", "7", "replace(record, 'chance', 'ones')"]
)
def test_one_damaged_record_hides_no_other(store, saved, value):
    tamper(store, f"UPDATE games SET record = {value} WHERE id = 2")
    with pytest.raises(DamagedGame):
        store.load(2)
    assert [store.load(1), store.load(3)] == [saved[0], saved[2]]
    store.delete(2)
    assert len(store.summaries()) == len(saved) - 1
    assert not store.database.news


@pytest.mark.parametrize("value", ["'nonsense'", "x'ff00'", "9e999"])
@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("game_summaries", "rules played round daily rolled_1"),
        ("seat_summaries", "name bot ended total card strength"),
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
    assert any(isinstance(item, Rescued) for item in store.database.news)
