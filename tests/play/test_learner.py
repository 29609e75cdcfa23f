import asyncio
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from functools import partial
from statistics import fmean, stdev

import pytest

from tests.coach.positions import card_with, keep, played_out
from tests.games import dice, finished_game, new_game, store_game
from yahtzee_tui.coach import race
from yahtzee_tui.coach.advice import advise
from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.error_kinds import Kind, kind_of
from yahtzee_tui.coach.forecast import play_rounds
from yahtzee_tui.coach.review import review
from yahtzee_tui.engine import RULE_SETS, Card, Leave, Level, Position, amendments
from yahtzee_tui.engine.record import now
from yahtzee_tui.play import drills
from yahtzee_tui.play import learner as learner_module
from yahtzee_tui.play.learner import Learner
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.importing import import_games
from yahtzee_tui.storage.positions import position_text
from yahtzee_tui.storage.statistics import Statistics

HOUSE = RULE_SETS["house"]


@pytest.fixture
def analysed(store, solutions):
    def analysed(name="Ann"):
        learner = Learner(store, name, HOUSE)
        asyncio.run(learner.analyse(solutions("house"), lambda _share: None))
        return learner

    return analysed


@pytest.fixture
def next_set(solutions):
    return lambda learner: asyncio.run(learner.next_drills(solutions("house")))


def store_games(store, count, **options):
    return [store_game(store, finished_game(seed=seed, **options)) for seed in range(count)]


@pytest.mark.parametrize(
    ("faces", "made", "best", "kind"),
    [
        ("12346", "small-straight", keep("1234"), Kind.STOPPED_EARLY),
        ("22333", keep("333"), "full-house", Kind.ROLLED_ON),
        ("12366", "chance", "ones", Kind.SPENT_CHANCE),
        ("22366", "fives", "ones", Kind.WRONG_ZERO),
        ("22366", "sixes", "twos", Kind.POOR_UPPER),
        ("11123", "three-of-a-kind", "yahtzee", Kind.AVOIDED_ZERO),
        ("26666", "four-of-a-kind", "sixes", Kind.MISSED_UPPER),
        ("12345", "small-straight", "large-straight", Kind.WRONG_BOX),
        ("23455", keep("55"), keep("2345"), Kind.MISSED_STRAIGHT),
        ("12366", keep("123"), keep("66"), Kind.CHASED_STRAIGHT),
        ("11266", keep("1166"), keep("66"), Kind.KEPT_TWO_PAIRS),
        ("12566", keep("566"), keep("66"), Kind.KEPT_TOO_MANY),
        ("12666", keep("66"), keep("666"), Kind.KEPT_TOO_FEW),
        ("11266", keep("11"), keep("66"), Kind.WRONG_DICE),
    ],
)
def test_kinds_of_error(faces, made, best, kind):
    assert kind_of(Position(Card(HOUSE), dice(faces), 1), made, best) is kind


def test_nobody_chases_a_straight_that_is_filled():
    position = Position(card_with("chance", "sixes"), dice("45666"), 1)
    assert kind_of(position, keep("456"), keep("666")) is Kind.WRONG_DICE


def test_the_kinds_add_up_to_the_reviews_errors(store, solutions, analysed):
    games = [saved.record.game for saved in store_games(store, 10)]
    errors = [review(solutions("house"), game)[0].errors for game in games]
    costs = [sum(error.cost for error in each) for each in errors]
    analysed()
    leaks = Learner(store, "ann", HOUSE).leaks
    assert sum(leak.cost for leak in leaks) == pytest.approx(fmean(costs))
    assert [leak.cost for leak in leaks] == sorted((leak.cost for leak in leaks), reverse=True)
    halves = [sum(half) for half in zip(*(leak.trend for leak in leaks), strict=True)]
    assert halves == pytest.approx([fmean(costs[:5]), fmean(costs[5:])])
    worst = max(error.cost for each in errors for error in each)
    assert max(leak.slips[0].cost for leak in leaks) == worst


def test_only_a_players_own_games_under_these_rules_count(store):
    store_games(store, 2)
    store_game(store, finished_game("yacht"))
    store_game(store, finished_game(players="Bob"))
    store_game(store, new_game().roll())
    store_game(store, finished_game(real_dice=True))
    left = new_game(players="Ann,Bob").apply(Leave(0, Level.EASY))
    store_game(store, played_out(left, lambda position: choose(Level.EASY, position, None)))
    learner = Learner(store, "Ann", HOUSE)
    assert (len(learner.games), len(learner.cards)) == (2, 3)


def test_a_move_made_to_win_is_no_error(store, solutions, analysed):
    solution = solutions("house")
    start = new_game(players="Ann,Bob", seed=3)
    game = played_out(start, lambda position: choose(Level.CHAMPION, position, solution))
    assert any(seat.errors for seat in review(solution, game))
    store_game(store, game)
    assert analysed("Ann").leaks == analysed("Bob").leaks == []


def test_one_analysis_gives_everyones_strength_but_not_that_of_a_game_with_tips(
    store, solutions, analysed
):
    games = [finished_game(players="Ann,Bob", seed=seed) for seed in (1, 2)]
    store_game(store, games[0])
    store_game(store, games[1], assisted=frozenset({1}))
    known = partial(Statistics(store.database).strengths, ["ann", "Bob", "Cy"], HOUSE)
    assert known() == {}
    first, second = (race.fair_review(solutions("house"), game) for game in games)
    anns = [first[0].strength, second[0].strength]
    assert analysed().strengths == anns
    assert Learner(store, "Bob", HOUSE).strengths == [first[1].strength]
    assert known() == pytest.approx({"ann": fmean(anns), "Bob": first[1].strength})


def test_an_analysis_is_kept_until_its_game_changes(store, analysed, monkeypatch):
    first, second, third = store_games(store, 3)
    before = analysed()
    store.rename("Ann", "Anna")
    with monkeypatch.context() as patch:
        patch.delattr(race, "review")
        assert analysed("Anna").leaks == before.leaks

    store.delete(first.id)
    saved = store.load(second.id)
    again = played_out(amendments.undone(saved.record.game), lambda p: p.card.open_boxes[0])
    store.save(replace(saved.record, game=again, played=now()), saved.revision)
    games = Learner(store, "Anna", HOUSE).games
    assert [(each.game_id, each.analysis is None) for each in games] == [
        (third.id, False),
        (second.id, True),
    ]


@pytest.mark.parametrize("junk", ["", "7", "[[1]]", '[["[{}, 0, 0, [9], 1]", "", "", 1]]', b"\xff"])
def test_damaged_rows_are_worked_out_again_or_left_out(store, analysed, next_set, junk):
    store_games(store, 1)
    before = analysed()
    before.answered(next_set(before)[0].position, False)
    store.database.write(lambda db: db.execute("UPDATE analyses SET errors = ?", (junk,)))
    store.database.write(lambda db: db.execute("UPDATE drills SET position = ?", (junk,)))
    store.database.write(
        lambda db: db.execute("INSERT INTO best_play VALUES ('house', ?)", (junk,))
    )
    after = analysed()
    assert (after.leaks, after.progress, after.best_play) == (before.leaks, {}, None)


@pytest.mark.parametrize("key", ["house", "yacht"])
def test_simulated_best_play_scores_what_the_solution_expects(solutions, key):
    *_, cards = play_rounds(solutions(key), 1000)
    totals = [card.total for card in cards]
    error = stdev(totals) / len(totals) ** 0.5
    assert fmean(totals) == pytest.approx(solutions(key).expected, abs=3 * error)


def test_best_plays_figures_are_stored(store, solutions, monkeypatch):
    monkeypatch.setattr(learner_module, "BEST_PLAY_GAMES", 20)
    learner = Learner(store, "Ann", HOUSE)
    asyncio.run(learner.find_best_play(solutions("house"), lambda _share: None))
    assert learner.best_play.games == 20
    assert Learner(store, "Bob", HOUSE).best_play == learner.best_play


def test_drills_begin_with_the_costliest_kinds(store, analysed, next_set):
    store_games(store, 8)
    learner = analysed()
    first, second, *_ = learner.leaks
    puzzles = next_set(learner)
    assert len(puzzles) == 10
    assert puzzles[0].position == first.slips[0].position
    assert second.slips[0].position in [puzzle.position for puzzle in puzzles[:5]]


def test_a_missed_drill_comes_back_soon_and_a_solved_one_later_and_then_rests(
    store, analysed, next_set, monkeypatch
):
    def offered_after(days):
        monkeypatch.setattr(learner_module, "now", lambda: now() + timedelta(days=days))
        return [position_text(puzzle.position) for puzzle in next_set(analysed())]

    store_games(store, 3)
    learner = analysed()
    solved, missed = (puzzle.position for puzzle in next_set(learner)[:2])
    learner.answered(solved, True)
    learner.answered(missed, False)
    assert offered_after(0)[0] == position_text(missed)
    assert position_text(solved) not in offered_after(2)
    assert offered_after(3)[:2] == [position_text(missed), position_text(solved)]
    analysed().answered(solved, True)
    assert position_text(solved) not in offered_after(1000)


def test_a_tenth_of_a_point_is_still_right():
    assert [drills.is_right(cost) for cost in (0, 0.1, 0.11)] == [True, True, False]


def test_without_errors_the_coach_finds_positions_that_tempt(solutions, analysed, next_set):
    learner = analysed()
    first = next_set(learner)
    for puzzle in first:
        losses = {move.choice: move.loss for move in advise(solutions("house"), puzzle.position)}
        assert losses[choose(Level.MEDIUM, puzzle.position, None)] >= 1
        learner.answered(puzzle.position, True)
    both = {position_text(puzzle.position) for puzzle in first + next_set(learner)}
    assert len(both) == 20


def test_progress_follows_a_rename_and_the_later_practice_counts(store, analysed, next_set):
    ann, bob = analysed("Ann"), analysed("Bob")
    one, two, three = (puzzle.position for puzzle in next_set(ann)[:3])
    for learner, position, right in [
        (bob, one, False),
        (ann, one, True),
        (ann, two, True),
        (bob, two, False),
        (ann, three, True),
    ]:
        learner.answered(position, right)
    store.rename("Ann", "Bob")
    assert [drill.solved for drill in analysed("Bob").progress.values()] == [1, 0, 1]
    assert analysed("Ann").progress == {}


def test_progress_follows_an_import(store, analysed, next_set, tmp_path, monkeypatch):
    here = analysed()
    one, two, three = (puzzle.position for puzzle in next_set(here)[:3])
    here.answered(one, False)
    monkeypatch.setenv("YAHTZEE_TUI_HOME", str(tmp_path / "laptop"))
    with closing(Database()) as database:
        there = Learner(GameStore(database), "Ann", HOUSE)
        for position in one, two, three:
            there.answered(position, True)
    here.answered(two, False)
    import_games(store.database, [tmp_path / "laptop"])
    solved = {text: drill.solved for text, drill in analysed().progress.items()}
    assert [solved[position_text(position)] for position in (one, two, three)] == [1, 0, 1]
