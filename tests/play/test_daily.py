from datetime import UTC, date, datetime, timedelta

import pytest

from tests.coach.positions import played_out
from tests.games import seats
from tests.play import sitting
from tests.play.sitting import do, game_of, refused
from yahtzee_tui.coach.advice import advise
from yahtzee_tui.engine import DEFAULT_RULES, Level, Player
from yahtzee_tui.play import daily
from yahtzee_tui.play.actions import (
    AddPerson,
    NewLink,
    Rename,
    RollDice,
    SeeTip,
    StandIn,
    Start,
    Undo,
)
from yahtzee_tui.storage.statistics import Statistics
from yahtzee_tui.views.results import daily_line

DAY = date(2027, 1, 1)


@pytest.fixture
def database(store):
    return store.database


@pytest.fixture(autouse=True)
def set_day(monkeypatch):
    def set_day(number):
        monkeypatch.setattr(daily, "now", lambda: datetime(2027, 1, number, 23, 59, tzinfo=UTC))

    set_day(1)
    return set_day


def finish(controller):
    return sitting.finish(controller).card.total


def counted(database):
    """Ann's daily totals, and everyone's high scores."""
    statistics = Statistics(database)
    scores = statistics.high_scores(DEFAULT_RULES, 9)
    return statistics.daily_totals("Ann"), [(score.name, score.total) for score in scores]


@pytest.mark.parametrize(
    ("day", "seed", "first_roll"),
    [(DAY, 240087641845468, (6, 5, 2, 2, 2)), (date(2028, 2, 29), 82399785153764, (4, 5, 3, 4, 3))],
)
def test_a_days_dice_never_change(day, seed, first_roll):
    """Every version must agree on these. Never edit them to make the test pass."""
    assert daily.daily_seed(day) == seed
    for name in ("Ann", "Bob"):
        game = daily.daily_record(name, day).game
        assert (game.rules.key, game.roll().dice) == ("house", first_roll)


def test_only_a_players_first_attempt_is_ranked(games, store, database):
    first, replay, other = (games.daily(name) for name in ("Ann", "ANN", "Bob"))
    total = finish(first)
    finish(replay)
    finish(other)
    assert [store.is_replay(game.table.record) for game in (first, replay, other)] == [
        False,
        True,
        False,
    ]
    assert counted(database) == ({DAY: total}, [("Ann", total), ("Bob", total)])


def test_a_deleted_first_attempt_still_counts(games, store, database):
    total = finish(games.daily("Ann"))
    store.delete(1)
    replay = games.daily("Ann")
    finish(replay)
    assert counted(database) == ({DAY: total}, [])


def test_deleting_a_bad_start_gives_no_second_chance(games, store, database):
    do(games.daily("Ann"), RollDice())
    store.delete(1)
    finish(games.daily("Ann"))
    assert counted(database) == ({}, [])


def test_an_unfinished_attempt_resumes(games, store):
    first = games.daily("Ann")
    do(first, RollDice())
    assert games.daily(" ann").table.record == first.table.record
    assert not games.daily("Bob").table.record.game.moves


def test_a_game_belongs_to_the_day_on_which_it_starts(games, store, database, set_day):
    late = games.daily("Ann")
    do(late, RollDice())
    set_day(2)
    next_one = games.daily("Ann")
    assert not game_of(next_one).moves
    totals = {DAY: finish(games.by_id(1)), date(2027, 1, 2): finish(next_one)}
    assert counted(database)[0] == totals


def test_an_undone_last_entry_reopens_the_attempt(games, store, database):
    controller = games.daily("Ann")
    finish(controller)
    do(controller, Undo())
    assert counted(database) == ({}, [])
    total = finish(games.daily("Ann"))
    assert counted(database) == ({DAY: total}, [("Ann", total)])


def test_a_rematch_is_an_ordinary_game(games, store):
    controller = games.daily("Ann")
    finish(controller)
    do(controller, Start())
    assert controller.table.record.daily is None


def test_it_has_one_player_and_no_tips(games):
    controller = games.daily("Ann")
    do(controller, RollDice())
    assert refused(controller, SeeTip(), "This game has no tips.")
    for action in (AddPerson("Bob"), StandIn("ann", Level.EXPERT), Rename("ann", "Bob"), NewLink()):
        assert refused(
            controller, action, "The daily game is for its one player, from start to end."
        )


def test_a_past_day_has_its_own_dice_and_is_not_ranked(games, database, set_day):
    set_day(5)
    controller = games.daily("Ann", DAY)
    finish(controller)
    assert game_of(controller).turns[0].dice == (6, 5, 2, 2, 2)
    assert controller.table.record.late
    assert counted(database)[1] == []


@pytest.mark.parametrize(
    ("days_ago", "length"),
    [([], 0), ([0], 1), ([1], 1), ([2, 3], 0), ([0, 1, 2, 4], 3), ([1, 2], 2), ([0, 2], 1)],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, length):
    assert daily.streak({DAY - timedelta(days=days) for days in days_ago}, DAY) == length


def test_the_daily_player_is_the_first_person_at_the_table_or_else_the_last_to_play(games, store):
    def players():
        line_ups = seats("bot:easy,Bob,Ann"), seats("bot:easy"), [Player("")]
        return [daily.daily_player(line_up, store) for line_up in line_ups]

    assert players() == ["Bob", "Player 1", "Player 1"]
    for name in ("Ann", "Παίχτης 1"):
        do(games.daily(name), RollDice())
    assert players() == ["Bob", "Παίχτης 1", "Παίχτης 1"]
    store.rename("Παίχτης 1", "Ζωή")
    assert players() == ["Bob", "Ζωή", "Ζωή"]


def test_the_line_to_share():
    line = "Daily Yahtzee 2027-01-01: 231 points"
    assert daily_line(DAY, 231, 236.52, replay=False) == f"{line}, strength 237"
    assert daily_line(DAY, 231, None, replay=True) == f"{line}, replay"


def test_the_experts_total_is_that_of_the_best_moves_on_the_days_dice(solutions):
    solution, day = solutions("house"), date(2026, 3, 1)
    game = daily.daily_record("Ann", day).game
    best = played_out(game, lambda position: advise(solution, position)[0].choice)
    assert daily.expert_total(solution, day) == best.card.total
