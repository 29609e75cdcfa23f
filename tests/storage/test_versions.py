"""Files that the releases wrote, which every version must open, and files of later versions."""

import json
import shutil
from contextlib import nullcontext
from datetime import date

import pytest

from tests.games import finished_game, played, store_game
from tests.storage.game_night import SUNDAY, UNUSUAL_GAMES
from tests.storage.mishaps import DATA, contents, output, read_only, tamper, totals
from yahtzee_tui.engine import RULE_SETS, Level, Player, Written
from yahtzee_tui.storage import schema
from yahtzee_tui.storage.copies import latest_copy
from yahtzee_tui.storage.drills import read_drills
from yahtzee_tui.storage.errors import Unavailable
from yahtzee_tui.storage.records import exported, read_exported
from yahtzee_tui.storage.settings import Pace, Settings, load_settings, settings_problems


@pytest.fixture
def released(store, home):
    """Gives the store, with a database of that name in place."""

    def put(name):
        home.mkdir()
        shutil.copyfile(DATA / f"{name}.sqlite3", store.database.path)
        return store

    return put


@pytest.fixture
def first_format(released):
    return released("games-v1")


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
    assert rolled.game.roll(rolled.draft.held).dice == (1, 3, 3, 4, 1)
    assert typed.draft.typed == (2, 3, 4, 5, 0)
    assert typed.draft.undone == Written("chance", (2, 3, 4, 5, 6))


def test_a_backup_of_the_first_format_is_restored(first_format, statistics):
    path = first_format.database.path
    shutil.copyfile(path, latest_copy(path))
    path.write_bytes(b"")
    assert len(first_format.summaries()) == 8
    assert statistics.daily_totals("Ann") == {date(2026, 12, 6): 171}


def test_an_earlier_format_reads_in_a_folder_that_cannot_be_written(first_format, home):
    before = contents(home)
    with read_only(home):
        assert first_format.count() == len(first_format.summaries()) == 8
    assert contents(home) == before


def test_an_interrupted_migration_changes_nothing(first_format, window):
    def interrupt_halfway(share):
        if share >= 0.5:
            raise KeyboardInterrupt

    first_format.database.progress_bar = lambda label: nullcontext(interrupt_halfway)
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


@pytest.mark.parametrize("name", ["record-v1.json", "record-v2.json"])
def test_an_old_record_exports_with_every_field_that_it_had(name):
    content = (DATA / name).read_bytes()
    again = json.loads(exported(read_exported(content)))
    assert again == {"uid": again["uid"]} | json.loads(content) | {"version": 3}


def test_a_note_on_a_move_of_version_1_is_still_passed_over():
    content = (DATA / "record-v1.json").read_bytes()
    noted = json.loads(content)
    noted["moves"] = [move | {"points": 7, "end": "x"} for move in noted["moves"]]
    assert read_exported(json.dumps(noted).encode()).game == read_exported(content).game


def test_a_database_of_the_second_format_opens_whole(released, statistics):
    store = released("games-v2")
    records = [store.load(game.id).record for game in reversed(store.summaries())]
    kinds = "seats", "ended", "custom", "classic", "champion", "first", "points"
    assert [record.game for record in records[:7]] == [UNUSUAL_GAMES[kind] for kind in kinds]
    first, second, daily = records[7:10]
    assert (first.final, first.assisted, second.draft.held) == (True, {1}, {0, 3})
    assert second.series == first.standing
    assert [tally.id for tally in second.standing.tallies] == [
        player.id for player in reversed(first.game.players)
    ]
    assert statistics.daily_totals("Ann") == {daily.daily: 328}
    assert store.daily_players() == ["Bob", "Ann"]
    drills = store.database.read(lambda db: read_drills(db, "Ann", RULE_SETS["house"]))
    assert [drill.solved for drill in drills.values()] == [2]
    versions = store.database.rows("SELECT substr(record, 1, 35) FROM games GROUP BY 1")
    assert [text for (text,) in versions] == ['{"format":"yahtzee-tui","version":3']
    assert not store.database.news


def test_an_old_backup_is_no_sign_of_damage(released):
    store = released("games-v2")
    shutil.copyfile(store.database.path, latest_copy(store.database.path))
    assert store.count() == 11
    store.database.close()
    assert not store.database.news


def test_a_game_that_is_damaged_at_the_upgrade_comes_from_the_old_backup(released):
    store = released("games-v2")
    shutil.copyfile(store.database.path, latest_copy(store.database.path))
    tamper(store, "UPDATE games SET record = '{' WHERE id = 2")
    store.count()
    store.database.close()
    assert store.count() == 11


def test_settings_and_rule_files_of_the_second_release_open_whole(home):
    (home / "rules").mkdir(parents=True)
    shutil.copyfile(DATA / "settings-v2.json", home / "settings.json")
    shutil.copyfile(DATA / "rules-v2.toml", home / "rules" / "sunday-1.toml")
    players = Player("Ζωή"), Player("", Level.HARD)
    assert load_settings() == Settings(
        players=players, rules=SUNDAY, best_of=3, pace=Pace.FAST, theme="light", chances=False
    )
    assert settings_problems() == []


def test_games_that_the_first_release_left_in_mid_undo_get_their_later_turns_back(released, home):
    """Each had been finished, and taken back to round 2. There, the second was corrected."""
    released("games-v1-mid-undo")
    assert totals(home) == [[100, 64], [100, 68]]


def test_a_game_left_in_mid_undo_is_whole_though_a_computer_played_between(released, home):
    """Mum, a computer player and Dad had played three rounds, and four entries were undone."""
    store = released("games-v2")
    assert totals(home)[10] == [3 + 9 + 15, 20, 6 + 12 + 18]
    game = read_exported(output(home, "export", 11).encode()).game
    assert [list(card.filled) for card in game.cards[::2]] == [
        ["ones", "threes", "fives"],
        ["twos", "fours", "sixes"],
    ]
    resumed = played(store.load(11).record.game, turns=2)
    assert ([len(card.filled) for card in resumed.cards], resumed.seat) == ([3, 3, 3], 0)


@pytest.mark.parametrize("mistake", ["NOT SQL", "UPDATE games SET uid = NULL"])
def test_a_migration_that_fails_changes_nothing(first_format, monkeypatch, mistake):
    before = first_format.database.path.read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, (mistake,)))
    with pytest.raises(Unavailable):
        first_format.count()
    assert (first_format.database.path.read_bytes(), first_format.database.news) == (before, [])


def test_a_newer_database_is_left_untouched(store, home):
    store_game(store, finished_game())
    tamper(store, "ALTER TABLE games RENAME TO matches; PRAGMA user_version = 99")
    before = contents(home)
    for use in (store.count, lambda: store.delete(1), lambda: store_game(store, finished_game())):
        with pytest.raises(Unavailable, match="newer version"):
            use()
    store.database.close()
    assert contents(home) == before


def test_a_database_that_a_newer_program_migrates_meanwhile(store, window):
    store_game(store, finished_game())
    tamper(window(), "PRAGMA user_version = 99")
    with pytest.raises(Unavailable, match="newer version"):
        store_game(store, finished_game())
