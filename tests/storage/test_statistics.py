from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from tests.games import dice, finished_game, new_game, played, scripted, store_game
from yahtzee_tui.engine import RULE_SETS, LastRound, Level, Player, Roll
from yahtzee_tui.storage.analyses import Analysis, write_analyses
from yahtzee_tui.storage.statistics import (
    HeadToHead,
    HighScore,
    PlayerStatistics,
    Standing,
)

HOUSE, YATZY = RULE_SETS["house"], RULE_SETS["yatzy"]
# Each hand, entered in every box, makes that total.
LOW, MIDDLE, HIGH = 34, 46, 110
HANDS = {LOW: "12356", MIDDLE: "11122", HIGH: "23456"}


def ending(players, *totals):
    game = new_game("house", players)
    return scripted(game, " ".join(f"{HANDS[t]}:{box}" for box in HOUSE.boxes for t in totals))


def day(number):
    return datetime(2027, 1, 1, tzinfo=UTC) + timedelta(days=number)


def test_without_games(statistics):
    assert statistics.latest_rules() is HOUSE
    assert statistics.of_player("Ann", HOUSE) is None
    assert statistics.people() == statistics.high_scores(HOUSE, 9) == []
    assert statistics.faces_rolled() == dict.fromkeys(range(1, 7), 0)


def test_high_scores_go_by_total_and_then_by_who_was_first(store, statistics):
    store_game(store, ending("Ann,Bob", LOW, MIDDLE), played=day(1))
    store_game(store, ending("Cy,Dee", MIDDLE, HIGH), played=day(2))
    store_game(store, finished_game("yatzy"), played=day(3))
    store_game(store, played(new_game(), 12), played=day(4))
    assert statistics.high_scores(HOUSE, 3) == [
        HighScore("Dee", HIGH, day(2)),
        HighScore("Bob", MIDDLE, day(1)),
        HighScore("Cy", MIDDLE, day(2)),
    ]
    assert statistics.latest_rules() is YATZY


@pytest.mark.parametrize(
    ("game", "fields", "ranked"),
    [
        (finished_game(players="Ann,Bob"), {"seed_chosen": True}, []),
        (finished_game(players="Ann,Bob"), {"assisted": frozenset({1})}, ["Ann"]),
        (finished_game(players="bot:easy,Ann"), {}, ["Ann"]),
        (finished_game(players="Ann,bot:easy", real_dice=True), {}, []),
    ],
)
def test_what_stays_out_of_the_high_scores_still_counts(store, statistics, game, fields, ranked):
    saved = store_game(store, game, **fields)
    assert [score.name for score in statistics.high_scores(HOUSE, 9)] == ranked
    assert [game.players[seat].name for seat in statistics.standings(saved.id)] == ranked
    assert statistics.of_player("Ann", HOUSE).games == 1


def test_standings_compare_with_the_other_ranked_games(store, statistics):
    first = store_game(store, ending("Ann,Bob", LOW, MIDDLE))
    assert statistics.standings(first.id)[0] == Standing(LOW, None, None)
    store_game(store, ending("Ann", HIGH), seed_chosen=True)
    store_game(store, finished_game("yatzy"))
    last = store_game(store, ending("Cy,ANN", LOW, HIGH))
    assert statistics.standings(last.id) == {
        0: Standing(LOW, MIDDLE, None),
        1: Standing(HIGH, MIDDLE, LOW),
    }


def test_a_players_figures(store, statistics):
    upper = "11112:ones 22221:twos 33331:threes 44441:fours 55551:fives 66666:sixes "
    lucky = scripted(
        new_game(players="Ζωή"), upper + " ".join(f"12356:{box}" for box in HOUSE.lower_boxes)
    )
    games = [
        ending("Ζωή,Bob", HIGH, LOW),
        ending("Bob,ΖΩΗ", MIDDLE, MIDDLE),
        ending("ζωη\u0301,Bob", LOW, HIGH),
        lucky,
        finished_game("yatzy", "Ζωή"),
        played(new_game(players="Ζωή"), 3),
    ]
    for number, game in enumerate(games):
        store_game(store, game, played=day(-number))
    totals = [142, LOW, MIDDLE, HIGH]
    assert statistics.of_player("Ζωή", HOUSE) == PlayerStatistics(
        games=4,
        contests=3,
        wins=2,
        average=sum(totals) / 4,
        best=142,
        bonus_rate=0.25,
        yahtzee_rate=0.25,
    )
    assert statistics.recent_totals("Ζωή", HOUSE, 9) == totals
    assert statistics.recent_totals("Ζωή", HOUSE, 2) == totals[2:]


def test_people_go_by_their_latest_spelling(store, statistics):
    for players in ("ann,bot:easy", "bob,Ann", "BOB", "Bob"):
        store_game(store, finished_game(players=players))
    assert statistics.people() == ["Bob", "Ann"]


def test_head_to_head(store, statistics):
    store_game(store, ending("Ann,bob,bot:easy", MIDDLE, LOW, HIGH))
    store_game(store, ending("bob,Ann,Easy", HIGH, HIGH, LOW))
    store_game(store, ending("Bob,Ann,bot:easy", HIGH, MIDDLE, LOW))
    store_game(store, played(new_game(players="Ann,Cy"), 4))
    assert statistics.head_to_head("ann", HOUSE) == [
        HeadToHead("Bob", None, ahead=1, tied=1, behind=1),
        HeadToHead("Easy", Level.EASY, ahead=1, tied=0, behind=1),
        HeadToHead("Easy", None, ahead=1, tied=0, behind=0),
    ]


def test_only_faces_that_the_program_freshly_rolled_are_counted(store, statistics):
    def three_rolls(game):
        game = game.apply(Roll(frozenset(), dice("66123")))
        game = game.apply(Roll(frozenset({0, 1}), dice("66644")))
        return game.apply(Roll(frozenset({0, 1, 2, 4}), dice("66614")))

    store_game(store, three_rolls(new_game()))
    typed = scripted(new_game(players="Ann,bot:easy", real_dice=True), "55555:fives")
    store_game(store, scripted(three_rolls(typed).enter("sixes"), "55555:ones"))
    assert Counter(statistics.faces_rolled()) == Counter(dice("66123" + "644" + "1") * 2)


def test_dice_that_were_played_again_count_once(store, statistics):
    for fields in ({"seed_chosen": True}, {"daily": day(0).date()}):
        store_game(store, finished_game(), **fields)
        once = statistics.faces_rolled()
        store_game(store, finished_game(players="Bob"), **fields)
        assert statistics.faces_rolled() == once
    store_game(store, finished_game(seed=2), seed_chosen=True)
    assert sum(statistics.faces_rolled().values()) > sum(once.values())


def test_a_score_made_with_tips_is_never_a_best(store, statistics):
    store_game(store, ending("Ann", HIGH), assisted=frozenset({0}))
    assert statistics.best_total("Ann", HOUSE) is None
    store_game(store, ending("Ann", LOW))
    last = store_game(store, ending("Ann", MIDDLE))
    assert statistics.of_player("Ann", HOUSE).best == statistics.best_total("Ann", HOUSE) == MIDDLE
    assert statistics.standings(last.id) == {0: Standing(MIDDLE, LOW, LOW)}


def test_a_head_start_counts_for_the_win_and_in_no_score(store, statistics):
    store_game(store, ending([Player("Ann", head_start=100), "Bob"], LOW, HIGH))
    figures = statistics.of_player("Ann", HOUSE)
    assert (figures.wins, figures.average, figures.best) == (1, LOW, LOW)
    assert [score.total for score in statistics.high_scores(HOUSE, 9)] == [HIGH, LOW]
    assert statistics.recent_totals("Ann", HOUSE, 9) == [LOW]
    assert statistics.head_to_head("Ann", HOUSE) == [HeadToHead("Bob", None, 1, 0, 0)]


def test_a_shortened_game_counts_in_no_high_score_or_average(store, statistics):
    store_game(store, played(played(new_game(players="Ann,Bob"), 4).apply(LastRound(3))))
    assert statistics.high_scores(HOUSE, 9) == []
    assert statistics.of_player("Ann", HOUSE) is None


def test_the_common_queries_do_no_more_work_with_more_games(store, statistics):
    def steps(newcomer):
        game_id = store_game(store, ending(newcomer, LOW)).id
        counter = []
        store.database.read(lambda db: db.set_progress_handler(lambda: counter.append(1), 1))
        store.summaries(unfinished_only=True), store.summaries(limit=5), store.count()
        store.unfinished_daily("Ann", day(0).date()), store.count(unfinished_only=True)
        statistics.latest_rules(), statistics.high_scores(HOUSE, 5), statistics.standings(game_id)
        statistics.recent_totals("Ann", HOUSE, 5), statistics.strengths(["Ann"], HOUSE)
        store.database.close()
        return len(counter)

    def store_analysed(game):
        record = store_game(store, game).record
        store.database.write(lambda db: write_analyses(db, record, {0: Analysis(200, ())}))

    game = finished_game()
    for _ in range(10):
        store_analysed(game)
    with_few = steps("Bob")
    for _ in range(100):
        store_analysed(game)
    assert 0 < steps("Cy") < with_few + 50
