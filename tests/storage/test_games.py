"""Saving, listing, deleting and renaming."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from tests.games import finished_game, new_game, played, store_game
from tests.storage.game_night import SUNDAY, come_and_go, ended_early, shortened, with_a_head_start
from tests.storage.mishaps import tamper
from yahtzee_tui.engine import RULE_SETS, BadInput, End, Record, Series, Written
from yahtzee_tui.engine import record as record_module
from yahtzee_tui.engine.record import Draft
from yahtzee_tui.engine.rule_description import build_rules
from yahtzee_tui.engine.series import Tally
from yahtzee_tui.storage.errors import Behind, NoSuchGame
from yahtzee_tui.storage.games import save_game

HOUSE = RULE_SETS["house"]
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
    ("name", "words"),
    [("bob", "played in game 2"), (" ", "empty"), ("x" * 21, "too long")],
)
def test_a_refused_renaming_changes_no_game(store, name, words):
    for players in ("Ann", "Ann,Bob", "Ann"):
        store_game(store, finished_game(players=players))
    with pytest.raises(BadInput, match=words):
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


def test_scores_go_by_what_the_rules_are(store, statistics):
    renamed = replace(SUNDAY, name="Monday")
    namesake = replace(SUNDAY, upper_bonus=51)
    twin = build_rules({"name": "Ours"})
    for rules in (SUNDAY, renamed, namesake, twin):
        store_game(store, finished_game(rules))
    counts = [len(statistics.high_scores(rules, 9)) for rules in (SUNDAY, namesake, HOUSE)]
    assert counts == [2, 1, 1]
    assert statistics.rule_sets() == [HOUSE, namesake, renamed]
    assert [game.rules for game in store.summaries()] == [twin, namesake, renamed, SUNDAY]
    assert statistics.best_total("ann", SUNDAY) == finished_game(SUNDAY).card.total
    assert statistics.best_total("Bob", SUNDAY) is None


def test_dropped_seats_and_early_ends_spoil_no_figure(store, statistics):
    game = come_and_go()
    store_game(store, game)
    store_game(store, ended_early())
    store_game(store, played(new_game(players="Ann,Bob"), 2).apply(End()))
    assert {score.name for score in statistics.high_scores(HOUSE, 9)} == {"Ann", "Cy"}
    ann = statistics.of_player("Ann", HOUSE)
    assert (ann.games, ann.contests, ann.average) == (1, 1, game.cards[0].total)
    assert statistics.of_player("Dee", HOUSE) is None
    met = {
        each.name: each.ahead + each.tied + each.behind
        for each in statistics.head_to_head("Ann", HOUSE)
    }
    assert met == {"Bob": 1, "Cy": 1}


def test_a_late_daily_game_is_listed_but_makes_no_streak(store, statistics):
    days = [date(2027, 1, number) for number in (1, 2, 3)]
    store_game(store, finished_game(), daily=days[0])
    store_game(store, finished_game(), daily=days[1], late=True)
    store_game(store, played(new_game(), 2).apply(End()), daily=days[2])
    assert set(statistics.daily_totals("Ann")) == set(days[:2])
    assert statistics.streak_days("Ann") == {days[0]}


def test_a_series_waits_at_its_latest_game_until_it_has_a_winner(store):
    def waiting():
        return [game.id for game in store.summaries(unfinished_only=True)]

    game = finished_game(players="Ann,Bob")
    first = store_game(store, game, series=Series("evening", 3))
    assert waiting() == [first.id]
    second = store_game(store, played(new_game(players="Ann,Bob"), 1), series=first.record.standing)
    assert waiting() == [second.id]
    assert store.summaries()[0].series == ("evening", 2, 3)
    store.save(replace(second.record, game=game), second.revision)
    assert (waiting(), store.count(unfinished_only=True)) == ([], 0)


def test_renaming_follows_into_joins_and_into_tallies_of_those_who_left(store):
    store_game(store, finished_game(players="Ann,Zed"), uid="evening")
    series = Series("evening", 3, 1, (Tally("ann", "Ann", 1, 200), Tally("zed", "Zed", 0, 100)))
    later = store_game(store, come_and_go(), series=series)
    store.rename("Cy", "Cyrus")
    store.rename("Zed", "Zoe")
    record = store.load(later.id).record
    assert [player.name for player in record.game.players] == ["Ann", "Bob", "Dee", "Cyrus"]
    assert record.series.tallies == (Tally("ann", "Ann", 1, 200), Tally("zed", "Zoe", 0, 100))


def test_a_head_start_wins_the_game_but_no_record(store, statistics):
    game = with_a_head_start()
    store_game(store, game)
    ann, kit = store.summaries()[0].seats
    assert (ann.head_start, kit.head_start, kit.total) == (0, 150, game.cards[1].score + 150)
    figures = statistics.of_player("Kit", HOUSE)
    assert (figures.wins, figures.best) == (1, game.cards[1].score)


def test_a_shortened_game_is_finished_but_counts_in_no_figure(store, statistics):
    store_game(store, shortened())
    (summary,) = store.summaries()
    assert (summary.finished, summary.last_round, summary.ended_early) == (True, 4, False)
    assert (statistics.high_scores(HOUSE, 9), statistics.of_player("Ann", HOUSE)) == ([], None)


def test_a_deleted_game_is_known_as_such_until_it_is_saved_again(store, window):
    saved = store_game(store, finished_game())
    assert not store.was_deleted(saved.record.uid)
    store.delete(saved.id)
    assert window().was_deleted(saved.record.uid)
    store.save(saved.record, saved.revision)
    assert not store.was_deleted(saved.record.uid)


def test_a_game_saved_within_a_transaction_goes_with_it(store):
    def save_and_fail(db):
        save_game(db, Record(finished_game()))
        raise RuntimeError

    with pytest.raises(RuntimeError):
        store.database.write(save_and_fail)
    assert store.count() == 0


def test_another_thread_can_write(store):
    store_game(store, new_game().roll())
    with ThreadPoolExecutor(1) as thread:
        saved = thread.submit(store_game, store, finished_game()).result()
    assert store.load(2) == saved


def test_every_commit_waits_for_the_disk(store):
    store_game(store, new_game().roll())
    pragmas = ("journal_mode", "synchronous", "fullfsync")
    assert [store.database.rows(f"PRAGMA {name}")[0][0] for name in pragmas] == ["wal", 2, 1]
