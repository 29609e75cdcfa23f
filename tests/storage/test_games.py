from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from tests.games import finished_game, new_game, played, store_game
from tests.storage.mishaps import tamper
from yahtzee_tui.engine import RULE_SETS, Written
from yahtzee_tui.engine.record import Draft, LaterTurn
from yahtzee_tui.storage import record as record_module
from yahtzee_tui.storage.errors import Behind, NoSuchGame, PlayedTogether

NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)


def names(store):
    """Of every game, oldest first; the summaries and the records must agree on them."""
    listed = {game.id: [seat.name for seat in game.seats] for game in store.summaries()}
    for game_id, seats in listed.items():
        assert [player.name for player in store.load(game_id).record.game.players] == seats
    return [",".join(seats) for seats in reversed(listed.values())]


@pytest.mark.parametrize("key", RULE_SETS)
def test_all_of_a_record_comes_back(store, window, key):
    saved = store_game(
        store,
        played(new_game(key, "Ζωή,bot:hard,'; DROP TABLE games"), 7).roll(),
        seed_chosen=True,
        assisted=frozenset({2}),
        final=True,
        draft=Draft(
            frozenset({0, 4}),
            frozenset({1}),
            (1, 0, 6, 0, 0),
            Written("twos", (2,) * 5),
            (LaterTurn(2, 9, Written("chance", points=20)),),
        ),
    )
    assert window().load(saved.id) == saved


def test_reading_creates_no_file(store, home):
    assert (store.count(), store.summaries()) == (0, [])
    assert not home.exists()


@pytest.mark.parametrize("folder", ["a b?c#d%20e", "Ζωή/deep/er"])
def test_the_folder_may_have_any_name(window, home, monkeypatch, folder):
    monkeypatch.setenv("YAHTZEE_TUI_HOME", str(home / folder))
    store_game(window(), finished_game())
    assert (home / folder / "games.sqlite3").exists()


def test_a_summary_is_the_running_card(store):
    game = played(new_game("yatzy", "Ann,Bob"), 5)
    store_game(store, game, played=NOON)
    (summary,) = store.summaries()
    assert (summary.rules, summary.played, summary.round) == (game.rules, NOON, 3)
    assert (summary.finished, summary.daily) == (False, None)
    assert [(s.total, s.card) for s in summary.seats] == [(c.total, c.filled) for c in game.cards]


def test_all_games_go_by_age_and_unfinished_ones_by_last_move(store):
    athens = timezone(timedelta(hours=2))
    store_game(store, new_game().roll(), played=NOON)
    store_game(store, finished_game(), played=NOON)
    store_game(store, new_game().roll(), played=datetime(2027, 1, 1, 13, tzinfo=athens))
    assert [game.id for game in store.summaries()] == [3, 2, 1]
    assert [game.id for game in store.summaries(limit=1, offset=1)] == [2]
    assert [game.id for game in store.summaries(unfinished_only=True)] == [1, 3]
    assert (store.count(), store.count(unfinished_only=True)) == (3, 2)


def test_a_deleted_game_leaves_no_trace_and_its_id_is_not_used_again(store, statistics):
    store.delete(store_game(store, finished_game()).id)
    assert (store.count(), statistics.people()) == (0, [])
    assert store_game(store, finished_game()).id == 2


@pytest.mark.parametrize("game_id", [0, -1, 2, 10**30, -(10**30)])
def test_an_unknown_id(store, game_id):
    store_game(store, finished_game())
    store.delete(game_id)
    with pytest.raises(NoSuchGame):
        store.load(game_id)
    assert store.count() == 1


def test_a_save_from_an_old_revision_is_refused(store):
    first = store_game(store, new_game().roll())
    second = store.save(replace(first.record, final=True), first.revision)
    with pytest.raises(Behind):
        store.save(first.record, first.revision)
    assert store.load(first.id) == second


def test_a_game_played_with_an_unset_clock_still_opens(store, monkeypatch):
    class Unset(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.fromtimestamp(60, zone)

    monkeypatch.setattr(record_module, "datetime", Unset)
    saved = store_game(store, finished_game())
    assert store.load(saved.id) == saved


def test_renaming_merges_a_typo_into_the_right_name(store, statistics):
    for players in ("Anm,Bob", "ANN", "Bob,anm"):
        store_game(store, finished_game(players=players))
    store.rename("ANM", " Ann\x1b")
    assert names(store) == ["Ann,Bob", "Ann", "Bob,Ann"]
    assert statistics.of_player("ann", RULE_SETS["house"]).games == 3


def test_renaming_leaves_computer_players_and_other_games_alone(store):
    store_game(store, finished_game(players="Easy"))
    untouched = store_game(store, finished_game(players="Bob,bot:easy"))
    store_game(store, finished_game(players="Ann"))
    store.rename("Easy", "Ann")
    assert names(store) == ["Ann", "Bob,Easy", "Ann"]
    assert [store.load(game_id).revision for game_id in (untouched.id, 3)] == [1, 1]


@pytest.mark.parametrize(
    ("name", "error"),
    [("bob", PlayedTogether), (" ", errors.EmptyName), ("x" * 21, errors.NameTooLong)],
)
def test_a_refused_renaming_changes_no_game(store, name, error):
    for players in ("Ann", "Ann,Bob", "Ann"):
        store_game(store, finished_game(players=players))
    with pytest.raises(error):
        store.rename("Ann", name)
    assert names(store) == ["Ann", "Ann,Bob", "Ann"]


@pytest.mark.parametrize("damage", ["UPDATE games SET record = '{'", "DELETE FROM games"])
def test_a_damaged_game_does_not_stop_a_renaming(store, damage):
    for _ in range(2):
        store_game(store, finished_game())
    tamper(store, f"{damage} WHERE id = 1")
    store.rename("Ann", "Zed")
    assert store.load(2).record.game.player.name == "Zed"


def test_merged_players_keep_one_first_attempt_a_day(store, statistics):
    day, next_day = date(2027, 1, 1), date(2027, 1, 2)
    games = [finished_game("house", name, seed) for seed, name in enumerate(["Anm", "Ann", "Ann"])]
    for game, daily in zip(games, (day, day, next_day), strict=True):
        store_game(store, game, daily=daily)
    store.rename("Anm", "Ann")
    counted = {day: games[0].card.total, next_day: games[2].card.total}
    assert statistics.daily_totals("Ann") == counted
    scores = statistics.high_scores(RULE_SETS["house"], 9)
    assert sorted(score.total for score in scores) == sorted(counted.values())
    assert store.is_replay(store.load(2).record)
