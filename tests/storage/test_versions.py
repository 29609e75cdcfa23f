"""Files from earlier and later versions. Every version must open the fixtures as they are."""

import shutil
from contextlib import nullcontext
from datetime import date
from pathlib import Path

import pytest

from tests.games import finished_game, store_game
from tests.storage.mishaps import contents, python, read_only, tamper
from yahtzee_tui.engine import RULE_SETS, Level, Written
from yahtzee_tui.play.games import Games
from yahtzee_tui.play.intents import RollDice
from yahtzee_tui.storage.errors import Obstacle, Unavailable
from yahtzee_tui.storage.progress import Task
from yahtzee_tui.storage.records import read_exported
from yahtzee_tui.storage.sqlite import schema
from yahtzee_tui.storage.sqlite.backup import backup_path

DATA = Path(__file__).parents[1] / "data"
NEXT_STEP = ("ALTER TABLE games ADD COLUMN note TEXT", "DELETE FROM game_summaries")


@pytest.fixture
def first_format(store, home):
    home.mkdir()
    shutil.copyfile(DATA / "games-v1.sqlite3", store.database.path)
    return store


def version(store):
    return store.database.read(lambda db: db.execute("PRAGMA user_version").fetchone()[0])


def test_a_database_of_the_first_format_opens_whole(first_format, statistics):
    summaries = first_format.summaries()[::-1]
    games = [(g.rules.key, g.finished, {s.name: s.total for s in g.seats}) for g in summaries]
    assert games == [
        ("house", True, {"Ann": 202, "Ζωή": 206, "Easy": 259}),
        ("official", True, {"Ann": 162}),
        ("free-joker", True, {"Bob": 315}),
        ("yatzy", True, {"Ann": 93, "Bob": 91}),
        ("yacht", True, {"小明": 141}),
        ("house", True, {"Ann": 171}),
        ("house", False, {"Ann": 89, "Bob": 48}),
        ("house", False, {"Ann": 0}),
    ]
    for summary in summaries:
        game = first_format.load(summary.id).record.game
        assert [card.filled for card in game.cards] == [seat.card for seat in summary.seats]
    scores = statistics.high_scores(RULE_SETS["house"], 9)
    assert [(score.name, score.total) for score in scores] == [("Ann", 202), ("Ann", 171)]
    assert statistics.daily_totals("Ann") == {date(2026, 12, 6): 171}
    assert not first_format.database.news


def test_games_of_the_first_format_play_on(first_format):
    rolled, typed = (first_format.load(game_id).record for game_id in (7, 8))
    assert (rolled.draft.held, rolled.game.rolls_left) == ({0, 3}, 1)
    assert rolled.game.moves[-1].faces == (1, 1, 6, 4, 5)
    Games(first_format).by_id(7).send(RollDice())
    assert first_format.load(7).record.game.moves[-1].faces == (1, 3, 3, 4, 1)
    assert typed.draft.typed == (2, 3, 4, 5, 0)
    assert typed.taken_back == Written("chance", (2, 3, 4, 5, 6))


def test_a_backup_of_the_first_format_is_restored(first_format, statistics):
    path = first_format.database.path
    shutil.copyfile(path, backup_path(path))
    path.write_bytes(b"")
    assert len(first_format.summaries()) == first_format.database.news[0].from_backup == 8
    assert statistics.daily_totals("Ann") == {date(2026, 12, 6): 171}


def test_an_earlier_format_reads_in_a_folder_that_cannot_be_written(
    first_format, home, monkeypatch
):
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, NEXT_STEP))
    tasks = []
    first_format.database.progress_bar = lambda task: nullcontext(lambda share: tasks.append(task))
    before = contents(home)
    with read_only(home):
        assert first_format.count() == len(first_format.summaries()) == 8
    assert tasks == [Task.UPGRADE] * 8
    assert contents(home) == before


def test_an_interrupted_migration_changes_nothing(first_format, window, monkeypatch):
    def interrupt_halfway(share):
        if share >= 0.5:
            raise KeyboardInterrupt

    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, NEXT_STEP))
    first_format.database.progress_bar = lambda task: nullcontext(interrupt_halfway)
    before = first_format.database.path.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        first_format.database.open_for_play()
    assert first_format.database.path.read_bytes() == before
    assert len(window().summaries()) == 8


def test_a_record_of_the_first_format_opens_whole(first_format):
    record = read_exported((DATA / "record-v1.json").read_bytes())
    assert [player.bot for player in record.game.players] == [None, None, Level.EASY]
    assert record.assisted == {1}
    stored = first_format.load(1).record
    assert (record.game, record.played) == (stored.game, stored.played)


def test_a_migration_runs_once_and_rebuilds_the_summaries(store, window, monkeypatch):
    saved = store_game(store, finished_game())
    summaries, before = store.summaries(), version(store)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, NEXT_STEP))
    for later in (window(), window()):
        assert (later.summaries(), later.load(1), version(later)) == (summaries, saved, before + 1)
        assert not later.database.news


@pytest.mark.parametrize("mistake", ["NOT SQL", "UPDATE games SET uid = NULL"])
def test_a_migration_that_fails_changes_nothing(store, monkeypatch, mistake):
    store_game(store, finished_game())
    store.database.close()
    before = store.database.path.read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, (*NEXT_STEP, mistake)))
    with pytest.raises(Unavailable):
        store.count()
    assert (store.database.path.read_bytes(), store.database.news) == (before, [])


@pytest.mark.parametrize("ending", ["db.close()", "os._exit(0)"], ids=["closed", "killed"])
def test_a_newer_database_is_left_untouched(store, home, ending):
    store_game(store, finished_game())
    store.database.close()
    newer = f"""
import os, sqlite3
db = sqlite3.connect({str(store.database.path)!r})
db.executescript("ALTER TABLE games RENAME TO matches; PRAGMA user_version = 99")
{ending}
"""
    assert python(newer).wait() == 0
    before = contents(home)
    for use in (store.count, lambda: store.delete(1), lambda: store_game(store, finished_game())):
        with pytest.raises(Unavailable) as fault:
            use()
        assert fault.value.obstacle is Obstacle.NEWER_VERSION
    store.database.close()
    assert contents(home) == before


def test_a_database_that_a_newer_program_migrates_meanwhile(store, window):
    store_game(store, finished_game())
    tamper(window(), "PRAGMA user_version = 99")
    with pytest.raises(Unavailable) as fault:
        store_game(store, finished_game())
    assert fault.value.obstacle is Obstacle.NEWER_VERSION
