import re

import msgspec
import pytest

from tests.coach.casual import KINDS_OF_RULES, solution_of
from yahtzee_tui.coach.thumb import casual_move
from yahtzee_tui.engine import End, Game, LastRound, Leave, Level, Player, Setup
from yahtzee_tui.i18n.catalogue import speaking
from yahtzee_tui.views.review import Review, follow_game, review_view, study_game


def played(rules, *players, interruption=None):
    """By casual moves. The interruption comes after four turns."""
    game = Game.start(Setup(rules, players, seed=5))
    while not game.finished:
        if interruption and len(game.turns) == 4:
            game, interruption = game.apply(interruption), None
        else:
            game = game.play(casual_move(game.position)) if game.dice else game.roll()
    return game


@pytest.fixture
def reviewed(solutions):
    def reviewed(interruption=None, head_start=0):
        solution, players = solutions("yacht"), (Player("Ann", None, head_start), Player("Bob"))
        game = played(solution.rules, *players, interruption=interruption)
        return review_view(study_game(solution, game), you=0)

    return reviewed


def terms_of(seat):
    found = re.findall(r"(−?) ?(\w[^\d]*) (\d+) ", seat.sum)
    return {label.capitalize(): -int(n) if minus else int(n) for minus, label, n in found}


def assert_it_adds_up(view):
    for seat, (name, total, *terms, _strength) in zip(view.seats, view.table[1:], strict=True):
        assert sum(terms_of(seat).values()) == seat.total
        assert sum(int(term.replace("−", "-")) for term in terms) == int(total) == seat.total
        assert name == seat.name


def test_a_head_start_stands_apart_and_leaves_the_strength_alone(reviewed):
    view = reviewed(head_start=20)
    ann, plain = view.seats[0], reviewed().seats[0]
    assert_it_adds_up(view)
    assert terms_of(ann) == {"Head start": 20, **terms_of(plain)}
    assert ann.expected[0] == plain.expected[0] + 20
    assert ann.headline.startswith(f"You scored {plain.total + 20}.")


def test_a_stand_ins_mistakes_are_not_the_players(reviewed):
    view = reviewed(Leave(1, Level.EASY))
    bob = view.seats[1]
    terms, own = terms_of(bob), [step for step in bob.steps if step.round <= 2]
    assert_it_adds_up(view)
    assert -terms["Mistakes"] == pytest.approx(sum(float(step.cost) for step in own), abs=0.7)
    assert terms["Stand-in"] < 0
    assert all(bob.steps[at] in own for at in bob.mistakes)
    assert "The computer stood in" in bob.headline
    assert not bob.strength


@pytest.mark.parametrize("interruption", [Leave(1), LastRound(4), End()])
def test_unplayed_turns_are_no_mistakes(reviewed, interruption):
    view = reviewed(interruption)
    bob = view.seats[1]
    assert_it_adds_up(view)
    assert terms_of(bob)["Unplayed"] < -80
    assert all(bob.steps[at].round <= 2 for at in bob.mistakes)
    assert not bob.strength


def test_mistakes_come_costliest_first_with_the_better_move_and_why(reviewed):
    view = reviewed()
    steps = [view.seats[0].steps[at] for at in view.seats[0].mistakes]
    costs = [float(step.cost) for step in steps]
    assert costs
    assert costs == sorted(costs, reverse=True)
    assert all(step.why and "Best" in dict(step.facts) for step in steps)
    assert any(step.leads_to for step in view.seats[0].steps)
    assert all("istake: it cost" in step.verdict for step in steps)


def test_a_turning_point_tells_the_chance_that_the_race_shows(reviewed):
    view = reviewed()
    assert len(view.chances) == len(view.turns) + 1
    assert view.turning_points
    for point in view.turning_points:
        turn = view.turns[point.turn]
        assert point.text.startswith(f"Round {turn.round}, {view.seats[point.seat].name}: from ")
        assert f"{view.chances[point.turn + 1][point.seat]}%. " in point.text


def test_nothing_is_called_a_mistake_before_the_rivals_are_looked_at(solutions):
    solution = solutions("yacht")
    game = played(solution.rules, Player("Ann"), Player("Bob"))
    ann = review_view(next(follow_game(solution, game))).seats[0]
    assert not ann.mistakes
    assert {step.tone for step in ann.steps} == {"good", "neutral"}


@pytest.mark.parametrize("key", KINDS_OF_RULES)
def test_under_any_rules_a_review_adds_up_and_encodes(solutions, key):
    solution = solution_of(solutions, key)
    findings = study_game(solution, played(solution.rules, Player("Ann", head_start=7)))
    (ann,) = findings.race.reviews
    assert ann.head_start + ann.par + ann.luck - ann.mistakes == pytest.approx(ann.total, abs=0.05)
    with speaking("el"):
        view = review_view(findings)
    assert_it_adds_up(view)
    assert msgspec.json.decode(msgspec.json.encode(view), type=Review) == view
