from dataclasses import replace
from itertools import combinations, islice

import pytest

from tests.coach.casual import KINDS_OF_RULES, casual_positions, solution_of
from tests.coach.positions import keep
from tests.games import dice
from yahtzee_tui.coach import thumb_worth
from yahtzee_tui.coach.advice import advise
from yahtzee_tui.coach.error_kinds import Kind
from yahtzee_tui.coach.puzzles import instructive_positions
from yahtzee_tui.coach.thumb import casual_move, thumbs
from yahtzee_tui.coach.thumb_worth import measure
from yahtzee_tui.engine import EXAMPLES, RULE_SETS, Card, Position
from yahtzee_tui.engine.record import now
from yahtzee_tui.i18n.catalogue import speaking
from yahtzee_tui.play import drills
from yahtzee_tui.play.leaks import Leak
from yahtzee_tui.storage.analyses import Slip
from yahtzee_tui.storage.drills import Practised
from yahtzee_tui.storage.positions import position_text, read_position
from yahtzee_tui.views.lessons import lesson_for, lessons

HOUSE = RULE_SETS["house"]
STRAIGHTS = ("small-straight", "large-straight")


def position(faces, rolls_left, filled=(), rules=HOUSE):
    return Position(Card(rules, dict.fromkeys(filled, 0)), dice(faces), rolls_left)


def losses_in(solution, position):
    return {move.choice: move.loss for move in advise(solution, position)}


@pytest.mark.parametrize(
    ("rule", "where", "move"),
    [
        ("With two pairs", position("22566", 2), keep("66")),
        ("With two pairs", position("22566", 2, ["sixes"]), keep("22")),
        ("Without four in a row", position("12556", 1), keep("55")),
        ("Without four in a row", position("34556", 1), None),
        ("With no pair", position("12356", 2, [*STRAIGHTS, "sixes"]), keep("5")),
        ("While Small straight is open", position("13455", 2, ["fives"]), keep("345")),
        ("While Small straight is open", position("13455", 2), None),
        ("While Large straight is open", position("23455", 1, ["small-straight"]), keep("2345")),
        ("With Small straight made", position("12346", 1), keep("1234")),
        ("Break a full house only", position("22266", 2), keep("222")),
        ("Break a full house only", position("22266", 1), "full-house"),
        ("Break a full house only", position("22666", 1, ["sixes"]), "full-house"),
        ("Break a full house if", position("22266", 1, (), RULE_SETS["yatzy"]), keep("222")),
        ("Break a full house if", position("22266", 1), None),
        ("With no bonus", position("13456", 0, (), EXAMPLES["generala"]), "ones"),
        ("With no bonus", position("12356", 0, ["chance"]), None),
        ("When nothing", position("23356", 0, [*HOUSE.boxes[1:6], "chance"]), "ones"),
        ("With only Chance", position("13456", 2, HOUSE.boxes[:-1]), keep("56")),
        ("With only Chance", position("13456", 1, HOUSE.boxes[:-1]), keep("456")),
        ("While the bonus is at stake, three", position("16666", 0), "sixes"),
        (
            "While the bonus is at stake, two",
            position("12355", 0, (), RULE_SETS["yatzy"]),
            "one-pair",
        ),
        ("Keep just three or four", position("33356", 2), keep("333")),
        ("Keep just three or four", position("33356", 2, ["threes"]), None),
        ("Save Chance", position("24556", 0), "chance"),
        ("Save Chance", position("12246", 0), "twos"),
        ("While the bonus is at stake, use", position("23566", 0, ["chance"]), "ones"),
    ],
)
def test_a_rule_of_thumb_does_what_it_says(rule, where, move):
    all_of_them = thumbs(where.card.rules, ["ones", "yahtzee"])
    (thumb,) = (thumb for thumb in all_of_them if str(thumb.rule).startswith(rule))
    assert thumb.move(where) == move


def test_the_figures_hold_in_other_games_than_those_measured(solutions):
    solution, games = solutions("house"), 60
    others = [(each, losses_in(solution, each)) for each in casual_positions(HOUSE, games)]
    for worth in measure(solution):
        tried = [
            (losses[move], losses[casual_move(each)])
            for each, losses in others
            if (move := worth.thumb.move(each))
        ]
        saving = sum(casual - loss for loss, casual in tried) / games
        assert saving == pytest.approx(worth.saving, rel=0.25, abs=0.8)
        agreed = sum(loss <= 0.1 for loss, _casual in tried)
        assert agreed == pytest.approx(worth.agreement * len(tried), abs=1.5 * len(tried) ** 0.5)


def test_only_rules_that_hold_are_shown(solutions):
    def page(key):
        return " ".join(lesson.rule for lesson in lessons(measure(solutions(key))).rules)

    assert len(lessons(measure(solutions("house"))).rules) >= 10
    assert "roll the fifth die" in page("house")
    assert "roll the fifth die" not in page("yatzy")  # there it gives up the small straight
    assert "bonus is at stake" not in page("yacht")


def test_under_the_default_rules_each_kind_of_mistake_leads_to_a_rule(solutions):
    worths = measure(solutions("house"))
    assert all(lesson_for(kind, worths)[0].worth for kind in Kind)
    assert lesson_for(Kind.KEPT_TWO_PAIRS, worths)[0].rule.startswith("With two pairs")
    assert lesson_for(Kind.STOPPED_EARLY, worths)[0].rule.startswith("With Small straight made")
    assert lesson_for(Kind.KEPT_TWO_PAIRS, [])[0].rule.startswith("No rule of thumb")


def test_a_lesson_comes_with_the_mistakes_that_its_rule_would_have_saved(solutions):
    worths = measure(solutions("house"))
    house = Slip(position("55522", 2), "full-house", keep("555"), 1.0)
    four = Slip(position("33336", 1), "twos", keep("3333"), 30.0)
    other = Slip(position("12466", 1), "twos", keep("4"), 40.0)
    for slip, rule in (house, "Break a full house"), (four, "Keep just three or four alike"):
        lesson, saved = lesson_for(Kind.STOPPED_EARLY, worths, [other, slip])
        assert (lesson.rule[: len(rule)], saved) == (rule, [slip])


@pytest.mark.parametrize("key", KINDS_OF_RULES)
def test_under_any_rules_the_examples_are_true_and_always_the_same(solutions, key, monkeypatch):
    monkeypatch.setattr(thumb_worth, "_GAMES", 6)
    solution = solution_of(solutions, key)
    worths = measure(replace(solution))
    for worth in worths:
        losses = losses_in(solution, worth.example)
        assert worth.thumb.move(worth.example) == worth.move
        assert losses[worth.move] == 0
        assert worth.worse is None or losses[worth.worse] >= 1
    with speaking("el"):
        assert lessons(worths) == lessons(measure(replace(solution)))


def test_nearly_equal_drills_wait_for_another_set():
    one, twin, other = position("22566", 2), position("12266", 1, ["fours"]), position("12346", 1)
    progress = {position_text(each): Practised(each, 0, now()) for each in (one, twin, other)}
    assert [each.position for each in drills.next_set([], progress, [], now())] == [one, other]
    del progress[position_text(one)]
    assert [each.position for each in drills.next_set([], progress, [], now())] == [twin, other]


def test_drills_on_one_kind_begin_with_the_players_own(solutions):
    own = position("22566", 2)
    slip = Slip(own, keep("2266"), keep("66"), 3.0)
    leak = Leak(Kind.KEPT_TWO_PAIRS, (slip, slip), 3.0, None)
    first, *found = drills.set_on(leak, instructive_positions(solutions("house"), 0, leak.kind))
    assert first == drills.Puzzle(own, keep("2266"))
    assert len(found) >= 5
    pairs = [
        {face for face in each.position.dice if each.position.dice.count(face) > 1}
        for each in (first, *found)
    ]
    assert all(len(faces) == 2 for faces in pairs)
    assert all(one != other for one, other in combinations(pairs, 2))


@pytest.mark.parametrize("key", KINDS_OF_RULES)
def test_under_any_rules_a_drill_can_be_stored(solutions, key):
    rules = solution_of(solutions, key).rules
    for each in islice(casual_positions(rules, 1), 0, None, 3):
        back = read_position(rules, position_text(each))
        assert (back.card, back.rolls_left) == (each.card, each.rolls_left)
