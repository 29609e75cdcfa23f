import json
from pathlib import Path

import pytest

from tests.coach.positions import card_with, keep, legal_choices, random_positions
from tests.games import dice
from yahtzee_tui.coach.advice import advise, outlook
from yahtzee_tui.engine import RULE_SETS, Box, Card, IllegalMove, Keep, Position

REFERENCE = Path(__file__).parents[1] / "data" / "positions.jsonl"


@pytest.mark.parametrize("rules", ["house", "official", "free-joker", "yatzy", "yacht"])
def test_the_reference_positions(solutions, rules):
    cases = [json.loads(line) for line in REFERENCE.read_text("utf-8").splitlines()]
    cases = [case for case in cases if case["rules"] == rules]
    assert cases
    for case in cases:
        filled = dict(case["card"].items())
        card = Card(RULE_SETS[rules], filled, case["yahtzees"])
        moves = advise(solutions(rules), Position(card, tuple(case["dice"]), case["rolls_left"]))
        to_come = {move.choice: move.to_come for move in moves}
        for rank, best in enumerate(case["best"]):
            choice = Box(best["box"]) if "box" in best else Keep(tuple(best["keep"]))
            assert to_come[choice] == pytest.approx(best["to_come"], abs=0.001), case
            assert moves[rank].to_come == pytest.approx(best["to_come"], abs=0.001), case


@pytest.mark.parametrize(
    ("faces", "rolls_left", "published"),
    [
        ("11666", 2, {keep("666"): 265.12, "full-house": 253.91}),
        ("11346", 1, {keep("34"): 245.17, keep("11"): 245.14, keep("4"): 244.96}),
        ("16666", 0, {"sixes": 268.23, "four-of-a-kind": 260.54}),
        ("23446", 0, {"chance": 238.96}),
    ],
)
def test_tom_verhoeffs_published_positions(solutions, faces, rolls_left, published):
    solution = solutions("free-joker")
    moves = advise(solution, Position(Card(solution.rules), dice(faces), rolls_left))
    assert moves[0].choice == next(iter(published))
    assert {m.choice: round(m.to_come, 2) for m in moves if m.choice in published} == published


@pytest.mark.parametrize("rules", RULE_SETS)
def test_any_position_gets_every_legal_move_once_and_best_first(solutions, rules):
    for position in random_positions(rules, 300):
        moves = advise(solutions(rules), position)
        assert len(moves) == len(legal_choices(position))
        assert {move.choice for move in moves} == legal_choices(position)
        worths = [move.to_come for move in moves]
        assert worths == sorted(worths, reverse=True)
        assert worths[-1] >= 0
        assert [move.loss for move in moves] == [worths[0] - worth for worth in worths]


def test_an_entry_comes_before_a_roll_that_gains_nothing(solutions):
    position = Position(card_with("small-straight"), dice("12346"), 2)
    first, second = advise(solutions("house"), position)[:2]
    assert (first.choice, second.choice, second.loss) == ("small-straight", keep("1234"), 0)


def test_rounding_makes_no_loss_between_mirrored_boxes(solutions):
    card = card_with("small-straight", "large-straight", rules="yacht")
    moves = advise(solutions("yacht"), Position(card, dice("11226"), 0))
    assert [move.loss for move in moves] == [0, 0]


@pytest.mark.parametrize(("rolls_left", "large"), [(1, 1 / 3), (2, 5 / 9)])
def test_the_outlook_of_an_open_ended_straight(solutions, rolls_left, large):
    solution = solutions("house")
    position = Position(card_with("small-straight", "large-straight"), dice("23455"), rolls_left)
    endings = {(box, scores): p for box, scores, p in outlook(solution, position, keep("2345"))}
    assert endings == pytest.approx(
        {("large-straight", True): large, ("small-straight", True): 1 - large}
    )


def test_the_outlook_tells_a_zero_from_a_score(solutions):
    position = Position(card_with("yahtzee"), dice("26666"), 2)
    assert outlook(solutions("house"), position, keep("6666")) == (
        ("yahtzee", False, pytest.approx(25 / 36)),
        ("yahtzee", True, pytest.approx(11 / 36)),
    )


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_outlook_is_certain_to_end_in_an_open_box(solutions, rules):
    for position in random_positions(rules, 30):
        holds = (m.choice for m in advise(solutions(rules), position) if isinstance(m.choice, Keep))
        for hold in list(holds)[::5]:
            boxes, _, chances = zip(*outlook(solutions(rules), position, hold), strict=True)
            assert set(boxes) <= set(position.card.open_boxes)
            assert sum(chances) == pytest.approx(1)
            assert list(chances) == sorted(chances, reverse=True)


def test_there_is_no_outlook_without_a_roll(solutions):
    with pytest.raises(IllegalMove, match="No rolls are left"):
        outlook(solutions("house"), Position(card_with("chance"), dice("12345"), 0), keep("5"))
