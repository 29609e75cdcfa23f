"""Which games an import adds, replaces and keeps, and that it holds up nobody."""

import json
import shutil
import sqlite3
from contextlib import closing, nullcontext
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.games import finished_game, new_game, played, scripted, store_game
from tests.storage.game_night import UNUSUAL_GAMES
from tests.storage.mishaps import DATA, command, output, tamper, totals, wait_until
from yahtzee_tui.engine import RULE_SETS, BadInput, Record, Series, Written, amendments
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.importing import import_games
from yahtzee_tui.storage.records import exported
from yahtzee_tui.storage.rule_files import find_rules, list_rule_files
from yahtzee_tui.storage.statistics import Statistics

DAY = date(2027, 1, 1)
HOUSE = RULE_SETS["house"]
KEPT = "Kept as they are, since they were corrected later here"
REPLACED = "Replaced by a later correction"


@pytest.fixture
def other(tmp_path, monkeypatch):
    """Another machine's store, still open, so that its latest games are in its log."""
    with monkeypatch.context() as patch:
        patch.setenv("YAHTZEE_TUI_HOME", str(tmp_path / "other"))
        database = Database()
    database.back_up_soon = lambda: None  # so that its folder holds still
    with closing(database):
        yield GameStore(database)


@pytest.fixture
def imported(store):
    """Imports, and gives the counts that are not 0."""

    def run(*paths):
        lines = (str(line).split(": ") for line in import_games(store.database, paths).lines())
        return {label: value for label, value in lines if value != "0"}

    return run


def refusal(store, *paths):
    with pytest.raises(BadInput) as fault:
        import_games(store.database, paths)
    return str(fault.value)


@pytest.fixture(params=["with a uid", "without"])
def record_file(request, tmp_path):
    def write(record):
        document = json.loads(exported(record))
        if request.param == "without":
            del document["uid"]
            document["version"] = 1
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.json"
        path.write_text(json.dumps(document))
        return path

    return write


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def records(store):
    return [store.load(game.id).record for game in reversed(store.summaries())]


def further(record, turns=None):
    later = record.played + timedelta(minutes=1)
    return replace(record, game=played(record.game, turns), played=later)


def write_rules(folder, text):
    (folder / "rules").mkdir(parents=True, exist_ok=True)
    (folder / "rules" / "ours.toml").write_text(text)


def test_a_database_in_use_comes_whole_and_only_once(imported, store, other):
    for game in UNUSUAL_GAMES.values():
        store_game(other, game)
    folder = other.database.path.parent
    before = files(folder)
    assert before[folder / "games.sqlite3-wal"]
    assert imported(folder) == {"Games added": "11"}
    assert imported(other.database.path) == {"Already here": "11"}
    assert files(folder) == before
    assert records(store) == records(other)


def test_files_of_the_first_release_know_each_other(imported, store, tmp_path):
    database = Path(shutil.copy(DATA / "games-v1.sqlite3", tmp_path))
    assert imported(DATA / "record-v1.json") == {"Games added": "1"}
    assert imported(database) == {"Games added": "7", "Already here": "1"}
    assert imported(database, DATA / "record-v1.json") == {"Already here": "9"}
    assert database.read_bytes() == (DATA / "games-v1.sqlite3").read_bytes()
    assert Statistics(store.database).streak_days("Ann") == {date(2026, 12, 6)}


@pytest.mark.parametrize("fields", [{}, {"daily": DAY}, {"seed_chosen": True}])
def test_a_game_is_known_after_a_rename(imported, store, record_file, fields):
    path = record_file(store_game(store, finished_game(), **fields).record)
    store.rename("Ann", "Zoe")
    assert imported(path) == {"Already here": "1"}


@pytest.mark.parametrize("fields", [{}, {"daily": DAY}])
def test_an_export_from_before_the_end_adds_nothing(imported, store, record_file, fields):
    early = Record(played(new_game(), 3), **fields)
    store.save(further(early), 0)
    assert imported(record_file(early)) == {"Already here": "1"}


@pytest.mark.parametrize("turns", [1, None])
def test_two_peoples_daily_games_stay_two_even_if_played_alike(imported, store, record_file, turns):
    ann = Record(played(new_game(players="Ann"), turns), daily=DAY)
    bob = further(Record(new_game(players="Bob"), daily=DAY))
    imported(record_file(ann), record_file(bob))
    assert [game.seats[0].name for game in store.summaries()] == ["Bob", "Ann"]


def test_a_later_game_that_only_begins_like_an_earlier_one_is_another(imported, record_file):
    start = new_game(real_dice=True)
    longer = Record(scripted(start, "11123:ones 22213:twos"))
    later = Record(scripted(start, "11123:ones"), played=longer.played + timedelta(days=1))
    assert imported(record_file(longer), record_file(later)) == {"Games added": "2"}


def test_a_copy_played_further_brings_the_game_up_to_date(imported, store, record_file):
    early = store_game(store, played(new_game(), 4)).record
    store.rename("Ann", "Zoe")
    assert imported(record_file(further(early))) == {"Brought up to date": "1"}
    (record,) = records(store)
    assert (record.game, record.uid) == (amendments.renamed(finished_game(), 0, "Zoe"), early.uid)


def test_an_unfinished_copy_played_further_keeps_the_dice_to_come(imported, store, record_file):
    early = store_game(store, played(new_game(), 4)).record
    assert imported(record_file(further(early, 2))) == {"Brought up to date": "1"}
    (record,) = records(store)
    assert (record.game, record.reseeded) == (played(new_game(), 6), False)


def test_copies_that_went_different_ways_both_survive(imported, store, record_file):
    ours = store_game(store, finished_game()).record
    game = played(new_game(), 4).roll()
    path = record_file(replace(ours, game=played(game.enter(game.card.open_boxes[-1]))))
    assert imported(path)["Games added"] == "1"
    assert imported(path) == {"Already here": "1"}
    assert records(store)[0] == ours
    assert store.count() == 2


def test_real_dice_that_went_different_ways_both_survive(imported, store, record_file):
    start = scripted(new_game(real_dice=True), "11123:ones")
    theirs = Record(scripted(start, "22234:twos 33345:threes"))
    ours = scripted(start, "66612:sixes 55512:fives")
    store.save(replace(theirs, game=ours, played=theirs.played + timedelta(minutes=1)), 0)
    assert imported(record_file(theirs))["Games added"] == "1"


def test_an_unfinished_record_goes_on_with_fresh_dice(imported, store, record_file):
    path = record_file(Record(played(new_game(), 4)))
    assert "Unfinished, with fresh dice and outside the high scores" in imported(path)
    saved = store.load(1)
    assert saved.record.game.setup.seed != 1
    store.save(further(saved.record), saved.revision)
    assert Statistics(store.database).high_scores(HOUSE, 9) == []
    assert imported(path) == {"Already here": "1"}


def test_the_database_gives_an_unfinished_record_its_seed_back(imported, store, other, record_file):
    record = store_game(other, played(new_game(), 4)).record
    imported(record_file(record))
    assert imported(other.database.path) == {"Brought up to date": "1"}
    assert [(each.game, each.reseeded) for each in records(store)] == [(record.game, False)]


def test_a_deleted_first_attempt_still_makes_the_next_a_replay(imported, store, other):
    other.delete(store_game(other, finished_game(), daily=DAY).id)
    replay = store_game(other, finished_game(seed=2), daily=DAY).record
    imported(other.database.path)
    assert store.is_replay(replay)
    assert Statistics(store.database).daily_totals("Ann") == {DAY: finished_game().card.total}


def test_a_game_without_a_move_is_known_again(imported, store, record_file):
    record = store_game(store, new_game(real_dice=True)).record
    assert imported(record_file(record)) == {"Already here": "1"}


def test_a_folder_of_records(imported, record_file, tmp_path):
    for seed in (1, 2):
        record_file(Record(finished_game(seed=seed)))
    (tmp_path / "settings.json").write_text("{}")
    assert imported(tmp_path) == {"Games added": "2"}


def test_rule_files_come_along_and_replace_none(imported, home, tmp_path):
    write_rules(tmp_path / "a", 'name = "Sunday"  # from Gran\nupper_bonus = 50')
    write_rules(tmp_path / "b", 'name = "Sunday"\nupper_bonus = 60')
    assert imported(tmp_path / "a", tmp_path / "b") == {"Rule sets added": "Sunday, Sunday 2"}
    assert imported(tmp_path / "a", tmp_path / "b") == {}
    assert "Gran" in (home / "rules" / "ours.toml").read_text()
    assert [find_rules(name).upper_bonus for name in ("ours", "Sunday 2")] == [50, 60]


def foreign_database(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.write_text("{"), "not JSON"),
        (lambda path: path.mkdir(), "holds no games"),
        (foreign_database, "holds no games"),
        (lambda path: path.write_bytes((DATA / "games-v1.sqlite3").read_bytes()[:9000]), "damaged"),
        (lambda path: write_rules(path, "nmae = 1"), "nmae"),
    ],
)
def test_a_bad_file_is_named_and_nothing_is_imported(store, other, tmp_path, make, words):
    store_game(other, finished_game())
    good, bad = other.database.path.parent, tmp_path / "bad"
    write_rules(good, 'name = "Sunday"')
    make(bad)
    line = refusal(store, good, bad)
    assert str(bad) in line
    assert words in line
    assert (store.count(), list_rule_files().rule_sets) == (0, {})


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("UPDATE games SET record = '{' WHERE id = 2", "game 2 is damaged"),
        ("PRAGMA user_version = 9", "newer version"),
    ],
)
def test_a_database_that_cannot_come_whole_is_refused(store, other, change, words):
    for seed in (1, 2):
        store_game(other, finished_game(seed=seed))
    tamper(other, change)
    assert words in refusal(store, other.database.path)
    assert store.count() == 0


def test_damaged_games_can_be_left_out(store, other, tmp_path):
    for seed in (1, 2, 3):
        store_game(other, finished_game(seed=seed))
    tamper(other, "UPDATE games SET record = '{' WHERE id = 2")
    (tmp_path / "cut.json").write_text("{")
    assert "--skip-damaged" in refusal(store, other.database.path)
    paths = [other.database.path, tmp_path / "cut.json"]
    in_database, in_file = map(str, import_games(store.database, paths, skip_damaged=True).skipped)
    assert ("game 2" in in_database, "cut.json" in in_file) == (True, True)
    assert [record.game.setup.seed for record in records(store)] == [1, 3]


def test_an_export_from_before_a_correction_or_an_undo_adds_nothing(imported, store, tmp_path):
    real = Record(scripted(new_game(real_dice=True), "11123:ones 22234:twos"))
    fixed = amendments.corrected(real.game, 0, "ones", Written("ones", points=4))
    rolled = Record(new_game().roll().enter("ones"))
    again = played(amendments.undone(rolled.game).enter("twos"))
    for record, game in ((real, fixed), (rolled, again)):
        (tmp_path / "old.json").write_text(exported(record))
        later = record.played + timedelta(minutes=1)
        store.save(replace(record, game=game, played=later, amended=later), 0)
        assert imported(tmp_path / "old.json") == {KEPT: "1"}


def on_paper(turns=None):
    """Mum and Dad write 0 in every box that can take it, and 20 in the others."""
    game = new_game(players="Mum,Dad", real_dice=True)
    while not game.finished and len(game.turns) != turns:
        box = game.card.open_boxes[0]
        game = game.enter(box, 20 if box == "chance" else 0)
    return game


def corrected(record, points, minutes):
    game = amendments.corrected(record.game, 1, "twos", Written("twos", points=points))
    return replace(record, game=game, amended=record.played + timedelta(minutes=minutes))


@pytest.mark.parametrize(("turns", "chance"), [(None, 20), (10, 0)])
def test_the_later_correction_wins_in_either_direction(store, other, home, turns, chance):
    record, there = Record(on_paper(turns)), other.database.path.parent
    store.save(corrected(record, 2, minutes=1), 0)
    other.save(corrected(record, 8, minutes=2), 0)
    assert f"{KEPT}: 1" in output(there, "import", home)
    assert f"{REPLACED}: 1" in output(home, "import", there)
    assert totals(home) == totals(there) == [[chance, chance + 8]]


def test_a_correction_reaches_the_later_games_of_its_series(imported, store, tmp_path):
    first = store_game(store, on_paper(), series=Series("evening", 3)).record
    store_game(store, on_paper(2), series=first.standing)
    (tmp_path / "first.json").write_text(exported(corrected(first, 8, minutes=1)))
    assert imported(tmp_path / "first.json") == {REPLACED: "1"}
    tallies = records(store)[1].series.tallies
    assert [tally[1:] for tally in tallies] == [("Dad", 1, 28), ("Mum", 0, 20)]


def test_a_later_correction_costs_no_turn_that_was_played_here(imported, store, tmp_path):
    early = Record(on_paper(6))
    store.save(replace(early, game=on_paper(7), played=early.played + timedelta(minutes=1)), 0)
    (tmp_path / "early.json").write_text(exported(corrected(early, 8, minutes=2)))
    assert imported(tmp_path / "early.json")["Games added"] == "1"
    assert [len(record.game.turns) for record in records(store)] == [7, 6]


@pytest.mark.parametrize("cell", [(0, "ones"), (1, "threes")], ids=["the first", "the latest"])
def test_a_cell_that_was_erased_later_is_erased_here(imported, store, tmp_path, cell):
    ours = store_game(store, on_paper(6)).record
    later = ours.played + timedelta(minutes=1)
    erased = replace(ours, game=amendments.erased(ours.game, *cell), amended=later)
    for record, outcome in ((erased, REPLACED), (ours, KEPT)):
        (tmp_path / "copy.json").write_text(exported(record))
        assert imported(tmp_path / "copy.json") == {outcome: "1"}
    assert [record.game.cards for record in records(store)] == [erased.game.cards]


def apart():
    """Pairs of copies of which each has something that the other lacks, the later one second."""
    early, whole = Record(on_paper(6)), Record(on_paper())
    soon, later = (early.played + timedelta(minutes=minutes) for minutes in (1, 2))
    played_on = replace(early, game=on_paper(9), played=later)
    yield replace(early, game=early.game.enter("yahtzee", 50), played=soon), played_on
    yield corrected(early, 8, minutes=1), played_on
    other_cell = amendments.corrected(whole.game, 0, "ones", Written("ones", points=4))
    yield replace(whole, game=other_cell, amended=soon), corrected(whole, 8, minutes=2)


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("copies", [*apart()], ids=["a turn", "a correction", "two corrections"])
def test_what_only_the_earlier_copy_has_is_not_lost(imported, store, tmp_path, copies, step):
    ours, theirs = copies[::step]
    store.save(ours, 0)
    (tmp_path / "theirs.json").write_text(exported(theirs))
    assert imported(tmp_path / "theirs.json")["Games added"] == "1"
    assert [each.game.cards for each in records(store)] == [ours.game.cards, theirs.game.cards]


def test_a_finished_game_whose_last_entry_was_made_again_is_one_game(imported, store, tmp_path):
    ours = store_game(store, on_paper()).record
    again = amendments.undone(ours.game).enter("chance", 25)
    (tmp_path / "again.json").write_text(exported(further(replace(ours, game=again))))
    assert imported(tmp_path / "again.json") == {REPLACED: "1"}
    assert [record.game for record in records(store)] == [again]


def test_a_finished_game_without_its_seed_cannot_be_undone(imported, store, other):
    store_game(other, finished_game().with_seed(None))
    assert imported(other.database.path) == {"Games added": "1"}
    assert records(store)[0].final


def test_a_game_beside_an_import_is_saved(store, other, window):
    game, beside = new_game().roll(), window(busy_timeout=0)
    for _ in range(50):
        store_game(other, game)
    seen = []

    def play_beside(share):
        seen.append(store_game(beside, game).id)

    store.database.progress_bar = lambda label: nullcontext(play_beside)
    import_games(store.database, [other.database.path])
    assert seen[-3:] == [51, 72, 93]
    assert store.count() == 50 + len(seen)


def test_a_run_that_is_killed_and_repeated_adds_each_game_once(window, home, record_file):
    paths = [record_file(Record(played(new_game(seed=seed), 4))) for seed in range(150)]
    watcher = window(busy_timeout=60)
    with command(home, "import", *paths) as process:
        wait_until(watcher.count)
        process.kill()
    output(home, "import", *paths)
    assert len(totals(home)) == 150
