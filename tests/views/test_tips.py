import msgspec
import pytest

from tests.coach.casual import KINDS_OF_RULES, casual_positions, solution_of
from tests.coach.positions import card_on
from tests.games import dice
from yahtzee_tui.coach.advice import advise
from yahtzee_tui.engine import RULE_SETS, Card, Keep, Position
from yahtzee_tui.engine.dice import faces_at
from yahtzee_tui.i18n.catalogue import speaking
from yahtzee_tui.views.commentary import chance_text
from yahtzee_tui.views.tips import Tip, study_position, tip


@pytest.fixture
def tip_on(solutions):
    def tip_on(faces, rolls_left, held=(), filled=()):
        position = Position(Card(RULE_SETS["house"], dict(filled)), dice(faces), rolls_left)
        return tip(study_position(solutions("house"), position), held)

    return tip_on


@pytest.mark.parametrize(
    ("rivals", "record", "line", "told"),
    [
        ((), None, "Chance for 25", "Expected final score 265.0."),
        ((), 400, "Chance for 25", "Expected final score 265.0."),
        ((card_on(200),), None, "Chance for 25", "Chance of winning 100%."),
        ((card_on(268),), 250, "Keep 5-6-6, to win", "5.6%. Most points: Chance for 25 (+1.0)."),
        ((), 268, "Keep 5-6-6, for the record", "Chance of beating 268: 2.8%."),
    ],
)
def test_a_tip_follows_the_aim(solutions, rivals, record, line, told):
    position = Position(card_on(240, "chance"), dice("66544"), 1, rivals)
    shown = tip(study_position(solutions("house"), position, record))
    assert shown.line == line
    assert told in " ".join(shown.more)


def test_an_obvious_move_is_called_that_unless_the_player_holds_something_else(tip_on):
    filled = {"large-straight": 40, "chance": 22, "fives": 15}
    assert tip_on("53515", 1, (), filled).more[0] == "The obvious move is the best one here."
    assert tip_on("53515", 1, {0, 2, 4}, filled).more[1] == "Your hold is the best."
    why, rating, *_rest = tip_on("53515", 1, {0, 2}, filled).more
    assert "5-5-5" in why
    assert rating.startswith("Your hold costs ")


def test_a_hold_is_for_the_box_that_it_may_still_miss(tip_on):
    assert tip_on("63451", 2).line == "Keep 3-4-5-6 for Large straight"
    assert tip_on("64443", 2).line == "Keep 4-4-4 for Fours"


def test_of_equal_dice_the_held_one_is_starred(tip_on):
    assert tip_on("23345", 2, {2}).dice == (0, 2, 3, 4)


@pytest.mark.parametrize("key", KINDS_OF_RULES)
def test_under_any_rules_a_tip_stars_the_best_move_in_one_short_line(solutions, key):
    solution = solution_of(solutions, key)
    for position in casual_positions(solution.rules, 1):
        study, best = study_position(solution, position), advise(solution, position)[0].choice
        for language, held in ("en", {0, 1}), ("el", range(5)):
            with speaking(language):
                shown = tip(study, held)
            assert (shown.box or Keep(faces_at(position.dice, shown.dice))) == best
            assert len(shown.line) <= 40
            assert msgspec.json.decode(msgspec.json.encode(shown), type=Tip) == shown


@pytest.mark.parametrize(
    ("chance", "places", "text"),
    [(1e-9, 1, "<0.1%"), (0.99999, 1, ">99.9%"), (0.004, 0, "<1%"), (0.5, 0, "50%")],
)
def test_a_chance_never_rounds_to_certainty(chance, places, text):
    assert chance_text(chance, places) == text
