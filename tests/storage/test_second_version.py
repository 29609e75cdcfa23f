"""Custom rules, seats that change hands and series: in records, summaries and statistics."""

import json
import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from tests.games import finished_game, new_game, played, store_game
from tests.storage.game_night import SECOND_VERSION_GAMES, SUNDAY, come_and_go, ended_early
from yahtzee_tui.engine import RULE_SETS, End, Series
from yahtzee_tui.engine.record import Record
from yahtzee_tui.engine.rule_description import build_rules
from yahtzee_tui.engine.series import Tally
from yahtzee_tui.storage.errors import BadRecord
from yahtzee_tui.storage.formats.record_json import record_from_json, record_to_json
from yahtzee_tui.storage.records import exported, read_exported
from yahtzee_tui.views.faults import fault_text
from yahtzee_tui.views.game_list import game_row

DATA = Path(__file__).parents[1] / "data"
HOUSE = RULE_SETS["house"]
SERIES = Series("evening", 3, 1, (Tally("Ann", 1, 200), Tally("Zed", 0, 100)))


@pytest.mark.parametrize("kind", SECOND_VERSION_GAMES)
def test_what_version_1_cannot_replay_is_version_2_and_reads_back(store, kind):
    record = Record(SECOND_VERSION_GAMES[kind], reseeded=True, late=True, series=SERIES)
    assert json.loads(exported(record))["version"] == 2
    assert read_exported(exported(record).encode()).game.moves == record.game.moves
    assert store.load(store.save(record, 0).id).record == record


def test_a_record_of_the_first_release_exports_with_every_field_that_it_had():
    content = (DATA / "record-v1.json").read_bytes()
    again = json.loads(exported(read_exported(content)))
    del again["uid"]
    assert again == json.loads(content)


def test_a_note_on_a_move_of_version_1_is_still_passed_over():
    record = Record(finished_game())
    document = record_to_json(record, with_seed=True)
    document["moves"] = [move | {"points": 7, "end": "x"} for move in document["moves"]]
    assert record_from_json(document) == record


@pytest.mark.parametrize("name", ["uid", "first_seat", "reseeded", "late", "series"])
def test_a_note_on_a_record_of_the_first_release_is_still_passed_over(name):
    content = (DATA / "record-v1.json").read_bytes()
    noted = json.dumps(json.loads(content) | {name: "Sunday at Gran's"}).encode()
    assert read_exported(noted, default_uid="a") == read_exported(content, default_uid="a")


def test_a_game_ended_early_keeps_its_seed_since_the_end_can_be_undone():
    assert "seed" not in json.loads(exported(Record(ended_early())))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rules": "custom:x"}, "“custom_rules”"),
        ({"rules": "custom:x", "custom_rules": {"name": "x", "upper_bonus": -1}}, "upper_bonus"),
        ({"first_seat": 4}, "“first_seat”"),
        ({"uid": "\ud800"}, "“uid”"),
        ({"series": {"uid": "a", "best_of": 4, "games": 0, "tallies": []}}, "“series”"),
        ({"moves": [{"join": {"name": "Eve", "bot": None}}]}, "“players”"),
        ({"moves": [{"join": {"name": "ANN", "bot": None}}]}, "ANN"),
        ({"moves": [{"leave": 0, "stand_in": None}]}, "Move 1 is illegal"),
        ({"moves": [{"end": False}]}, "Move 1 is not"),
        ({"moves": [{"box": "chance", "points": 20}]}, "Move 1 is illegal"),
    ],
)
def test_a_wrong_new_field_is_named(changes, words):
    with pytest.raises(BadRecord) as fault:
        record_from_json(record_to_json(Record(come_and_go())) | changes)
    assert words in fault_text(fault.value)


def test_games_that_the_first_release_left_in_mid_undo_get_their_later_turns_back(store, home):
    """Each had been finished, and taken back to round 2. There, the second was corrected."""
    home.mkdir()
    shutil.copyfile(DATA / "games-v1-mid-undo.sqlite3", store.database.path)
    listed = [(game.finished, [seat.total for seat in game.seats]) for game in store.summaries()]
    assert listed == [(True, [100, 68]), (True, [100, 64])]
    assert [card.total for card in store.load(2).record.game.cards] == [100, 68]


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
    assert statistics.recent_rated_seats("Bob", HOUSE, 9) == []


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
    assert game_row(store.summaries()[0]).status == "Round 1/13, game 2 of 3"
    store.save(replace(second.record, game=game), second.revision)
    assert (waiting(), store.count(unfinished_only=True)) == ([], 0)


def test_renaming_follows_into_joins_and_into_tallies_of_those_who_left(store):
    store_game(store, finished_game(players="Ann,Zed"), uid="evening")
    later = store_game(store, come_and_go(), series=SERIES)
    store.rename("Cy", "Cyrus")
    store.rename("Zed", "Zoe")
    record = store.load(later.id).record
    assert [player.name for player in record.game.players] == ["Ann", "Bob", "Dee", "Cyrus"]
    assert record.series.tallies == (Tally("Ann", 1, 200), Tally("Zoe", 0, 100))
