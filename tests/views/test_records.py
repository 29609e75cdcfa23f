from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest

from tests.games import finished_game, new_game, played, store_game
from yahtzee_tui.engine import RULE_SETS, LastRound, Player
from yahtzee_tui.engine.record import now
from yahtzee_tui.engine.rule_description import build_rules
from yahtzee_tui.storage.analyses import Averages
from yahtzee_tui.storage.statistics import HighScore, PlayerStatistics
from yahtzee_tui.views import records
from yahtzee_tui.views.game_list import game_row

HOUSE = RULE_SETS["house"]


def faces(*counts):
    return dict(enumerate(counts, start=1))


@pytest.mark.parametrize(("spread", "tail"), [(1.145, 0.95), (11.070, 0.05), (20.515, 0.001)])
def test_the_chance_of_uneven_dice_is_that_of_the_chi_squared_tables(spread, tail):
    gap = (spread * 1000 / 2) ** 0.5
    counts = [1000 + gap, 1000 - gap, 1000, 1000, 1000, 1000]
    assert records.chance_of_as_uneven(counts) == pytest.approx(tail, rel=0.001)


def test_fair_dice_are_called_fair_and_a_loaded_face_is_not():
    random = Random(1)

    def verdicts(weights):
        samples = (Counter(random.choices(range(1, 7), weights, k=1200)) for _ in range(300))
        return Counter(records.dice_verdict(counts).partition(":")[0] for counts in samples)

    assert verdicts([1] * 6)["The dice look fair"] >= 298
    assert verdicts([1] * 5 + [2]) == {"The dice look uneven": 300}


def test_no_verdict_is_given_on_a_few_dice():
    assert records.face_rows(faces(0, 0, 0, 0, 0, 0)) == []
    assert records.dice_verdict(faces(0, 0, 0, 0, 0, 0)).startswith("No dice")
    assert records.dice_verdict(faces(0, 0, 0, 0, 0, 5)).startswith("Too few")


def test_equal_high_scores_share_a_place():
    rows = records.score_rows([HighScore("Ann", total, now()) for total in (300, 150, 150, 0)])
    places = [(row.cells[0], row.share) for row in rows]
    assert places == [("1.", 1), ("2.", 0.5), ("2.", 0.5), ("4.", 0)]


def test_a_player_who_always_saw_tips_has_no_best_score():
    figures = PlayerStatistics(2, 0, 0, 200.25, None, 0.5, 0)
    rows = dict(row.cells for row in records.figure_rows(figures, HOUSE))
    assert (rows["Best score"], rows["Wins"], rows["With the bonus"]) == ("–", "–", "50%")


def test_a_boxs_gap_to_best_play_is_that_of_the_figures_shown():
    own = Averages(5, dict.fromkeys(HOUSE.boxes, 10.04), 0.2, 0.4)
    best = replace(own, boxes={**own.boxes, "ones": 12.56, "twos": 9.96}, bonus_rate=0.1)
    upper, _lower = records.box_rows(HOUSE, own, best)
    assert upper[0] == records.Row(("Ones", "10.0", "12.6", "−2.6"), "bad")
    assert upper[1] == records.Row(("Twos", "10.0", "10.0", ""))
    assert upper[-1] == records.Row(("Upper bonus", "20%", "10%", "+10"), "good")


def test_boxes_of_ones_own_go_by_their_labels():
    lower = [{"key": "odds", "label": "[b]{odd}", "faces": ["135"]}]
    rules = build_rules({"name": "Ours", "base": "yacht", "lower": lower})
    upper, rows = records.box_rows(rules, Averages.of([finished_game(rules).card]), None)
    assert len(upper) == 6
    assert [row.cells[0] for row in rows] == ["[b]{odd}", "With five alike"]


def test_the_days_go_back_a_year_and_to_any_that_was_played():
    today, long_ago = date(2027, 6, 1), date(2025, 1, 1)
    days = records.day_rows({today - timedelta(days=1): 200, long_ago: 100}, today)
    assert (len(days), next(iter(days))) == (367, today)
    assert [*days.values()][-1] == records.Row(("2025-01-01", "100"), share=0.5)


def test_the_list_tells_a_head_start_and_a_shortened_game(store):
    game = played(new_game(players=[Player("Ann", head_start=200), "Bob"]), 4).apply(LastRound(3))
    store_game(store, game)
    store_game(store, end := played(game))
    rows = list(map(game_row, store.summaries()))
    assert [row.status for row in rows] == ["Shortened", "Round 3/3"]
    assert rows[0].players == f"Ann ({end.cards[0].score}+200), Bob ({end.cards[1].score})"
