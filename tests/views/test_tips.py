import pytest

from tests.coach.positions import card_on
from tests.games import dice
from yahtzee_tui.engine import Position
from yahtzee_tui.views.commentary import chance_text
from yahtzee_tui.views.tips import tip_for, tip_lines


@pytest.mark.parametrize(
    ("rivals", "target", "lines"),
    [
        ((), None, ["Chance for 25: expected final score 265.0."]),
        ((card_on(200),), None, ["Chance for 25: 100% to win."]),
        (
            (card_on(268),),
            None,
            [
                "Best chance: Keep 5-6-6, 5.6% to win.",
                "Most points (+1.0): Chance for 25, 0% to win.",
            ],
        ),
        (
            (),
            269,
            [
                "Best chance: Keep 5-6-6, 2.8% to reach 269.",
                "Most points (+1.0): Chance for 25, 0% to reach 269.",
            ],
        ),
    ],
)
def test_a_tip_shows_both_moves_where_they_differ(solutions, rivals, target, lines):
    position = Position(card_on(240, "chance"), dice("66544"), 1, rivals)
    assert tip_lines(tip_for(solutions("house"), position, target)) == lines


@pytest.mark.parametrize(
    ("chance", "places", "text"),
    [(1e-9, 1, "<0.1%"), (0.99999, 1, ">99.9%"), (0.004, 0, "<1%"), (0.5, 0, "50%")],
)
def test_a_chance_never_rounds_to_certainty(chance, places, text):
    assert chance_text(chance, places) == text
