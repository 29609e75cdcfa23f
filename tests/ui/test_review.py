import re
import threading

import pytest

from tests.games import finished_game, new_game, played
from tests.ui.driving import LARGE, LONGEST_WAIT, NARROW, at, playing
from tests.ui.scenes import after
from yahtzee_tui.coach.race import follow_race, whole_race
from yahtzee_tui.engine import End, Join, Leave, Level, Player
from yahtzee_tui.views import review as review_views
from yahtzee_tui.views.commentary import cost_text, move_text
from yahtzee_tui.views.review import Findings, review_view, study_game

GAME = finished_game(players="Ann,Bob", seed=3)


@pytest.fixture(scope="module")
def race(solutions):
    return whole_race(solutions("house"), GAME)


@pytest.fixture(autouse=True)
def solved(cached_solutions):
    cached_solutions("house")


class HeldUpRace:
    """It stops after the start, until it is told to `go_on`."""

    def __init__(self):
        self.go_on, self.steps = threading.Event(), 0

    def follow(self, solution, game):
        for race in follow_race(solution, game):
            self.steps += 1
            yield race
            self.go_on.wait(LONGEST_WAIT)


@pytest.fixture
async def held_up(monkeypatch):
    """Async, so that the thread is let go before the closing loop waits for it."""
    race = HeldUpRace()
    monkeypatch.setattr(review_views, "follow_race", race.follow)
    yield race
    race.go_on.set()


async def open_race(hands):
    hands.app.call_later(hands.app.open, "review", hands.controller)
    await hands.until_shown("round by round")


async def test_the_race_names_its_turning_points_and_leads_to_their_decisions(race):
    points = sorted(race.turning_points, key=lambda point: point.turn)
    swings = review_view(Findings(GAME, race, whole=True)).turning_points
    assert {point.decision is None for point in points} == {True, False}
    async with playing(at(GAME)) as hands:
        await open_race(hands)
        for number, point in enumerate(points, start=1):
            assert f"{number} {swings[number - 1].text}" in hands.words
            await hands.press(str(number))
            shares = dict(re.findall(r"(Ann|Bob)\s(\d+)%", hands.text))
            assert sum(map(int, shares.values())) == 100
            assert int(shares[GAME.players[point.seat].name]) == round(100 * point.after)
        decided = next(point for point in points if point.decision)
        await hands.click("A decision")
        await hands.click("A decision")
        made = move_text(decided.decision.position, decided.decision.made)
        assert made in hands.line_with("Played")
        await hands.click("Race")
        await hands.press("home", "right", "enter")
        assert "Bob scored" in hands.text
        assert "Round 1, roll" in hands.text


async def test_the_numbers_add_up_for_each_player_and_every_decision_is_shown(race):
    async with playing(at(GAME)) as hands:
        await open_race(hands)
        for player, review in zip(GAME.players, race.reviews, strict=True):
            await hands.press("tab")
            sums = re.search(r"Par (\d+) (.) luck (\d+) − mistakes (\d+)", hands.text).groups()
            par, luck, mistakes = (
                int(sums[0]),
                int(sums[1].replace("−", "-") + sums[2]),
                int(sums[3]),
            )
            assert par + luck - mistakes == review.total
            assert f"{player.name} scored {review.total}." in hands.text
            assert f"Playing strength {review.rounded_strength}" in hands.text
        for decision in review.decisions:
            assert move_text(decision.position, decision.made) in hands.line_with("Played")
            assert f" {decision.position.card.total} " in hands.line_with("Total")
            await hands.click("›")


async def test_mistakes_are_reached_by_key_legend_list_and_chart_and_say_why(race, solutions):
    review = race.reviews[0]
    studied = review_view(study_game(solutions("house"), GAME)).seats[0]
    assert studied.steps[studied.mistakes[0]].why
    async with playing(at(GAME), size=LARGE) as hands:
        await open_race(hands)
        for error in [decision for decision in review.decisions if decision.is_error][:3]:
            await hands.press("e")
            assert f"istake: it cost {cost_text(error.cost)}" in hands.text
        await hands.click("worst decision")
        assert f"it cost {cost_text(review.errors[0].cost)}" in hands.text
        await hands.click(f"−{cost_text(review.errors[1].cost)}")
        assert f"it cost {cost_text(review.errors[1].cost)}" in hands.text
        await hands.click_at(*hands.find("▼"))
        assert f"it cost {cost_text(review.errors[0].cost)}" in hands.text
        await hands.app.workers.wait_for_complete()
        await hands.until_shown(studied.steps[studied.mistakes[0]].why)


async def test_a_move_made_to_win_is_no_mistake(solutions):
    game = finished_game(players="Ann,Bob", seed=6)
    review = whole_race(solutions("house"), game).reviews[0]
    gamble = next(each for each in review.decisions if each.for_the_win and each.severity)
    async with playing(at(game), size=NARROW) as hands:
        await open_race(hands)
        await hands.press("tab", "end")
        await hands.press(*["left"] * review.decisions[::-1].index(gamble))
        assert f"✓ It gave up {cost_text(gamble.cost)} to win" in hands.text
        await hands.press("s")
        assert "Large straight" in hands.text
        await hands.press("z")
        assert f"Try again 1/{len(review.errors)}" in hands.text


async def test_it_opens_before_the_race_is_known_and_blames_nobody_until_then(race, held_up):
    async with playing(at(GAME)) as hands:
        await hands.press("v")
        await hands.until_shown("Chance of winning")
        await hands.press("tab", "right", "right", "z")
        assert "It cost 4.0. Checking…" in hands.text
        assert "Playing strength" not in hands.text
        held_up.go_on.set()
        await hands.until_shown(f"Try again 1/{len(race.reviews[0].errors)}")
        await hands.press("escape")
        assert "Mistake: it cost 4.0" in hands.text


async def test_leaving_stops_the_analysis(held_up):
    async with playing(at(GAME)) as hands:
        await hands.press("v")
        await hands.until_shown("Chance of winning")
        review = hands.app.screen
        await hands.press("escape")
        await hands.until(lambda: not review.is_attached)
        held_up.go_on.set()
        await hands.until(lambda: not hands.app.workers)
        assert held_up.steps <= 2


async def test_stand_ins_latecomers_and_unfinished_cards_are_told_as_such():
    game = played(played(new_game(players="Ann,Bob"), 2).apply(Leave(1, Level.EASY)), 2)
    game = game.apply(Leave(0)).apply(Join(Player("Gran"))).apply(End())
    async with playing(at(game)) as hands:
        await open_race(hands)
        assert "ended early" in hands.text
        assert f"Ann {game.cards[0].total} (has left)" in hands.words
        await hands.press("tab", "tab", "end")
        assert "The computer’s move" in hands.text
        assert "− unplayed" in hands.text
        assert "Playing strength" not in hands.text
        await hands.press("tab", "right", "end", "e")
        assert "Gran scored 0." in hands.text
        assert "Played" not in hands.text


async def test_a_solo_game_has_no_race_and_keeps_its_place_in_another_language():
    async with playing(at(finished_game(seed=3)), size=NARROW) as hands:
        await hands.press("v")
        await hands.until_shown("Playing strength")
        await hands.press("tab", "right")
        assert "Race" not in hands.text
        hands.app.call_later(hands.app.change_settings, language="el")
        await hands.until_shown("Γύρος 1, ριξιά 2")


async def test_real_dice_have_no_review():
    async with playing(at(new_game(real_dice=True).apply(End()))) as hands:
        await hands.press("v")
        assert "luck cannot be told from skill" in hands.words
        assert hands.screen == "Results"


async def test_tabs_and_legend_follow_the_window(race):
    game = finished_game(players="Grandmother Josephin,Grandfather Theodore", seed=3)
    cost = cost_text(race.reviews[0].errors[0].cost)
    async with playing(at(game)) as hands:
        await open_race(hands)
        await hands.press("tab")
        await hands.resize(*NARROW)
        await hands.until_shown(f"▼ −{cost}")
        assert hands.lines[1].split() == ["Race", "Grandmother", "Jos…", "Grandfather", "The…"]
        await hands.resize(*LARGE)
        await hands.until_shown(f"▼ worst decision −{cost}")
        assert "Grandfather Theodore" in hands.lines[2]


async def test_a_game_ended_before_any_turn_has_no_race():
    async with playing(at(new_game(players="Ann,Bob").apply(End()))) as hands:
        hands.app.call_later(hands.app.open, "review", hands.controller)
        await hands.until_shown("Ann scored 0.")
        await hands.press("end", "right", "1", "z", "tab")
        assert "Bob scored 0." in hands.text
        assert "Race" not in hands.text


async def test_a_best_move_is_named_once_beside_dice_in_the_order_of_the_words(race):
    decisions = race.reviews[0].decisions
    best = next(each for each in decisions if not each.cost and not each.win_cost)
    async with playing(at(GAME)) as hands:
        await open_race(hands)
        await hands.press("tab", *["right"] * decisions.index(best))
        assert "✓ The best move" in hands.text
        assert "Best:" not in hands.text
        tray = hands.app.screen.query_one("DiceRow").tray
        assert [tray.faces[at] for at in tray.order] == sorted(best.position.dice)


async def test_a_long_greek_reason_shows_whole_in_the_smallest_window():
    async with playing(at(after(None, "Ann")), size=NARROW, language="el") as hands:
        await hands.press("v")
        await hands.until_shown("Δύναμη")
        await hands.press("e")
        await hands.app.workers.wait_for_complete()
        await hands.settled()
        assert hands.app.screen.query_one("#why").render()
        assert hands.cut_off() == []


async def test_six_players_in_a_small_window_each_have_a_lane_with_name_and_figure():
    game = finished_game(players="Ann,Bob,Cyd,Dee,Eve,Fay")
    async with playing(at(game), size=NARROW) as hands:
        await open_race(hands)
        for seat in game.seats:
            assert re.search(rf"{seat.player.name} +{seat.card.total} [▁-█1-5]{{30}}", hands.text)
        await hands.press("right")
        shares = re.findall(r"^ \w{3} +(\d+)% ", hands.text, re.MULTILINE)
        assert (len(shares), sum(map(int, shares))) == (6, 100)


async def test_a_review_leaves_everyones_strength_in_the_records(race):
    async with playing(at(GAME)) as hands:
        await open_race(hands)
        known = hands.app.statistics.strengths(["Ann", "Bob"], GAME.rules)
        assert list(known.values()) == pytest.approx([each.strength for each in race.reviews])
