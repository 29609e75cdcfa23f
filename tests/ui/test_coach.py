import threading

import pytest

from tests.games import new_game
from tests.ui.driving import at, fresh, playing
from yahtzee_tui.coach import cache
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.storage.settings import Pace
from yahtzee_tui.ui.screens.board import computers


@pytest.fixture
def slow_solver(monkeypatch, tables):
    """Stays at 40% until the event is set."""
    house, go_on = tables("house"), threading.Event()

    def load_solution(rules, progress):
        while not go_on.wait(0.005):
            progress(0.4)
        return house

    monkeypatch.setattr(cache, "load_solution", load_solution)
    return go_on


async def test_a_tip_marks_the_best_hold_says_why_and_rates_the_players_own(cached_solutions):
    cached_solutions("free-joker")
    async with playing(at(new_game("free-joker"), "61616")) as ann:
        await ann.press("t")
        await ann.until_shown("★ Keep 6-6-6 → ")
        assert ann.lines[7].split()[:8] == ["★", "1", "2", "★", "3", "4", "★", "5"]
        assert "Expected final score 265.1." in ann.text
        await ann.press("1", "3", "5")
        assert "Your hold is the best." in ann.text
        await ann.press("2", "4")
        assert "Your hold gives up 11.2." in ann.text
        await ann.press("2", "space")
        assert "★" not in ann.text


async def test_a_tip_marks_the_best_box(cached_solutions):
    cached_solutions("house")
    async with playing(at(new_game(), "23456"), coach=True) as ann:
        await ann.until_shown("★k Large straight")
        assert "★ Large straight for 40" in ann.text


async def test_a_seat_that_saw_a_tip_stays_assisted(cached_solutions):
    cached_solutions("house")
    async with playing(fresh("Ann,Bob")) as ann:
        await ann.press("space", "t")
        await ann.until_shown("Assisted: no high score")
        await ann.press("m", "m")
        assert "Assisted" not in ann.text
        await ann.press("u", "escape", "c")
        assert "Assisted: no high score" in ann.text


async def test_the_game_goes_on_while_the_table_is_solved_and_no_unseen_tip_counts(slow_solver):
    async with playing(fresh()) as ann:
        await ann.press("space", "t")
        await ann.until_shown("40%")
        await ann.press("m", "m")
        slow_solver.set()
        await ann.until(lambda: ann.app.tables.get(ann.game.rules))
        await ann.press("space")
        assert (ann.game.round, ann.controller.record.assisted) == (2, set())


async def test_the_daily_game_has_no_tips_even_with_the_coach_on():
    async with playing(lambda store: Controller.daily(store, "Ann"), coach=True) as ann:
        await ann.press("space", "t")
        assert "The daily game has no tips." in ann.text
        assert "coach" not in ann.text


async def test_an_expert_waits_visibly_for_its_table(slow_solver):
    async with playing(fresh("bot:easy,bot:expert,Ann"), pace=Pace.INSTANT) as ann:
        await ann.until_shown("40%")
        assert [len(ann.game.turns), ann.game.dice] == [1, ()]
        slow_solver.set()
        await ann.until_shown("Ann, press Space")


async def test_space_skips_ahead_and_does_not_roll_for_the_person(monkeypatch):
    monkeypatch.setitem(computers._STEP_SECONDS, Pace.NORMAL, 3600)
    async with playing(fresh("Ann,bot:easy,bot:medium")) as ann:
        await ann.take_turn()
        await ann.press("1")
        assert "The computer is playing." in ann.text
        await ann.press("space")
        await ann.until_shown("Ann, press Space")
        assert (ann.game.round, ann.game.dice) == (2, ())
        await ann.take_turn()
        assert "Easy is playing." in ann.text


async def test_a_turn_plays_out_step_by_step(monkeypatch):
    monkeypatch.setitem(computers._STEP_SECONDS, Pace.FAST, 0.001)
    async with playing(fresh("Ann,bot:medium"), pace=Pace.FAST) as ann:
        canvas, shown = ann.app.page.canvas, []
        show = canvas.show
        canvas.show = lambda *what: (show(*what), shown.append(ann.text))
        await ann.take_turn()
        await ann.until_shown("Medium entered")
        assert any("Medium is playing" in text and " held" in text for text in shown)


async def test_undo_takes_back_the_computers_turn_but_cannot_reroll_it():
    async with playing(fresh("Ann,bot:medium"), pace=Pace.INSTANT) as ann:
        await ann.take_turn()
        await ann.until_shown("Medium entered")
        first = ann.game.turns[1]
        await ann.press("u")
        assert ann.game.turns == ()
        await ann.press("m", "m")
        await ann.until_shown("Medium entered")
        assert ann.game.turns[1] == first


async def test_computer_players_alone_play_to_the_end():
    async with playing(fresh("bot:easy,bot:medium"), pace=Pace.INSTANT) as ann:
        await ann.until(lambda: ann.screen == "Results")
        assert ann.game.finished
