import pytest

from tests.coach.positions import played_out
from tests.games import dice, finished_game, new_game, played, scripted
from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.race import fair_review, follow_race, whole_race
from yahtzee_tui.coach.review import review
from yahtzee_tui.engine import ComeBack, End, Join, Keep, LastRound, Leave, Level, Player, Roll


@pytest.fixture
def yacht(solutions):
    return solutions("yacht")


def assert_it_adds_up(seat):
    explained = seat.head_start + seat.par + seat.luck - seat.mistakes - seat.unplayed
    assert explained == pytest.approx(seat.total, abs=0.01)
    assert sum(seat.terms) == seat.total


def test_the_race_fills_in_turn_by_turn_and_ends_on_the_winner(yacht):
    game = finished_game("yacht", "Ann,Bob,Cy")
    races = list(follow_race(yacht, game))
    assert [len(race.chances) for race in races] == list(range(1, len(game.turns) + 2))
    assert races[0].reviews == review(yacht, game)
    assert all(sum(row) == pytest.approx(1) for row in races[-1].chances)
    assert races[-1].chances[-1] == tuple(float(place == 1) for place in game.places)
    decisions = [decision for seat in races[-1].reviews for decision in seat.decisions]
    assert all(0 <= made.win <= made.win + made.win_cost <= 1 + 1e-9 for made in decisions)
    assert all((made.best_to_win == made.made) == (made.win_cost == 0) for made in decisions)


def test_a_champions_sacrifices_are_no_errors(yacht):
    game = played_out(new_game("yacht", "A,B,C,D"), lambda at: choose(Level.CHAMPION, at, yacht))
    by_points, fair = review(yacht, game), fair_review(yacht, game)
    assert any(seat.errors for seat in by_points)
    for plain, seat in zip(by_points, fair, strict=True):
        assert not seat.errors
        assert seat.strength == pytest.approx(yacht.expected)
        assert seat.terms == plain.terms
        assert [made.severity for made in seat.decisions] == [
            made.severity for made in plain.decisions
        ]
    assert any(seat.invested for seat in fair)


def test_the_fair_review_agrees_with_the_whole_race(yacht):
    game = finished_game("yacht", "Ann,Bob")
    fair, whole = fair_review(yacht, game), whole_race(yacht, game).reviews
    assert [(seat.strength, seat.errors) for seat in fair] == [
        (seat.strength, seat.errors) for seat in whole
    ]
    assert fair[0].errors


def level_before_the_last_round():
    boxes = [box for box in new_game("yacht").rules.boxes if box != "chance"]
    return scripted(new_game("yacht", "Ann,Bob"), " ".join(f"12346:{box} " * 2 for box in boxes))


def test_throwing_a_win_away_is_a_decision(yacht):
    game = scripted(level_before_the_last_round(), "66554:chance")
    game = game.apply(Roll(frozenset(), dice("66665")))
    game = game.apply(Roll(frozenset(), dice("11223"))).enter("chance")
    point = next(point for point in whole_race(yacht, game).turning_points if point.turn == 23)
    assert (point.seat, point.round, point.after) == (1, 12, 0)
    assert (point.decision.made, point.decision.best_to_win) == (Keep(()), "chance")


def test_a_great_roll_is_luck(yacht):
    game = scripted(level_before_the_last_round(), "66554:chance 66665:chance")
    point = whole_race(yacht, game).turning_points[0]
    assert (point.seat, point.round, point.after, point.decision) == (1, 12, 1, None)


@pytest.mark.parametrize("turns", [0, 4, 5])
def test_after_a_call_of_the_last_round_only_the_result_is_known(yacht, turns):
    game = played(new_game("yacht", "Ann,Bob"), turns)
    game = played(game.apply(LastRound(game.round + 1)))
    race = whole_race(yacht, game)
    assert all(sum(row) == pytest.approx(1) for row in race.chances[: turns + 1])
    assert set(race.chances[turns + 1 : -1]) == {(None, None)}
    assert race.chances[-1] == tuple(float(place == 1) for place in game.places)
    assert all(point.turn < turns for point in race.turning_points)
    for seat in (*race.reviews, *fair_review(yacht, game)):
        assert all(made.win is None for made in seat.decisions if made.turn >= turns)
        assert_it_adds_up(seat)


def test_a_seat_has_a_chance_only_while_it_is_in_the_game(yacht):
    game = played(new_game("yacht", "Ann,Bob"), 2).apply(Join(Player("Cy")))
    game = played(played(game, 4).apply(Leave(1)))
    race = whole_race(yacht, game)
    present = [[chance is not None for chance in row] for row in race.chances]
    assert present[0] == present[2] == [True, True, False]
    assert present[3] == present[6] == [True, True, True]
    assert present[7] == present[-1] == [True, False, True]
    assert [seat.strength is None for seat in race.reviews] == [False, True, False]
    assert [seat.unplayed > 0 for seat in race.reviews] == [False, True, False]
    assert len(race.reviews[0].decisions[-1].position.rivals) == 1
    for seat in race.reviews:
        assert_it_adds_up(seat)


def test_a_stand_ins_decisions_are_not_the_players_errors(yacht):
    game = played(new_game("yacht", "Ann,Bob"), 1).roll().apply(Leave(1, Level.EASY))
    _ann, bob = fair_review(yacht, played(played(game, 15).apply(ComeBack(1))))
    assert {made.round for made in bob.decisions if made.stand_in} == set(range(1, 9))
    assert any(made.stand_in and made.severity for made in bob.decisions)
    assert all(made.round > 8 for made in bob.errors)
    assert bob.strength is bob.rounded_strength is None
    assert_it_adds_up(bob)


@pytest.mark.parametrize("turns", [0, 1, 7])
@pytest.mark.parametrize("rolls", [0, 1, 2])
def test_a_game_that_was_ended_early_adds_up(yacht, turns, rolls):
    game = played(new_game("yacht", "Ann,Bob"), turns)
    for _ in range(rolls):
        game = game.roll()
    race = whole_race(yacht, game.apply(End()))
    assert len(race.chances) == turns + 1
    for seat in race.reviews:
        assert seat.strength is None
        assert all(made.win is not None for made in seat.decisions)
        assert_it_adds_up(seat)
