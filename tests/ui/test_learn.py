import re
from datetime import timedelta

import pytest

from tests.coach.positions import card_with, keep
from tests.games import dice, finished_game, seats
from tests.ui.driving import NARROW, playing, stored
from yahtzee_tui.engine import Position
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import speaking
from yahtzee_tui.play import learner
from yahtzee_tui.play.daily import today
from yahtzee_tui.play.drills import Puzzle
from yahtzee_tui.ui.screens.learn import LearnScreen
from yahtzee_tui.ui.screens.practice import PracticeScreen

GUIDED_KEYS = [" ", "135", " ", "4", " ", "ee", " ", "kk"]
GUIDED_KEYS += [" ", "13", " ", " ", "mm", " ", "14", " ", " ", "aa"]


@pytest.fixture(autouse=True)
def _solved(cached_solutions, monkeypatch):
    cached_solutions("house")
    monkeypatch.setattr(learner, "BEST_PLAY_GAMES", 20)


def learning(name="Ann", **options):
    return playing(screen=lambda _app: LearnScreen(), players=seats([name]), **options)


async def test_errors_boxes_and_trying_the_worst_again():
    games = [finished_game(players=["[b]Ann[/]"], seed=seed) for seed in range(5)]
    stored(*games)
    async with learning("[b]Ann[/]", size=NARROW) as hands:
        await hands.until_shown("Worst:")
        assert "[b]Ann[/]" in hands.text
        assert "over 5 games" in hands.words
        await hands.click("enter try again")
        await hands.until_shown("Try again 1/")
        await hands.press("escape", "right")
        await hands.until(lambda: "Sixes" in hands.text and "–" not in hands.text)
        sixes = sum(game.cards[0].filled["sixes"] for game in games) / len(games)
        assert hands.line_with("Sixes").split()[1] == f"{sixes:.1f}"
        assert [hands.app.store.load(n).revision for n in range(1, 6)] == [1] * 5
        rated = hands.app.statistics.recent_rated_seats("[b]Ann[/]", games[0].rules, 9)
        assert [seat.strength is not None for seat in rated] == [True] * 5


async def test_the_chosen_error_keeps_its_colours_off_the_cursor_s():
    stored(*(finished_game(seed=seed) for seed in range(5)))
    async with learning(theme="light") as hands:
        await hands.until_shown("Worst:")
        chosen = hands.app.screen.focused.get_component_styles("option-list--option-highlighted")
        assert chosen.background.hex == hands.app.theme_variables["panel"].upper()


async def test_another_player_with_too_few_games_is_told_so():
    stored(finished_game(players="Bob"))
    async with learning() as hands:
        await hands.until_shown("Too few games to tell: 0 of the 5")
        await hands.press("p")
        await hands.until_shown("Too few games to tell: 1 of the 5")


async def test_a_set_of_drills_is_stored_as_it_goes():
    async with learning() as hands:
        await hands.press("d")
        for number in range(1, 11):
            await hands.until_shown(f"Drill {number}/10")
            await hands.press("down", "enter", "enter")
        await hands.until_shown("Best moves found this time:")
    async with learning() as hands:
        await hands.until_shown(" due, ")
        assert sum(map(int, re.findall(r"\d+", hands.line_with(" due, ")))) == 10


async def test_practice_judges_an_answer_and_says_why(solutions):
    position = Position(card_with("large-straight"), dice("23455"), 1)
    puzzles, answers = [Puzzle(position, keep("345"))] * 2, []

    def screen(_app):
        return PracticeScreen(
            solutions("house"), "Ann", puzzles, answered=lambda _p, right: answers.append(right)
        )

    async with playing(screen=screen) as hands:
        await hands.type("a")
        assert "already filled" in hands.words
        await hands.type("kk")
        await hands.until_shown("scores 13.3 by keeping 2-3-4-5, but 0 by taking 0 in Large")
        assert "That costs 13.3" in hands.words
        assert "In the game: Keep 3-4-5, which cost 8.9." in hands.words
        await hands.type("1k 1235 ")
        await hands.until_shown("33% of the time by keeping 2-3-4-5, 11% by keeping 3-4-5")
        assert "The best move" in hands.words
        assert answers == [False, True]


async def test_practice_shows_the_dice_and_the_keys_as_the_board_does(solutions):
    card = card_with("chance", "ones")
    puzzles = [Puzzle(Position(card, dice("62513"), left), None) for left in (1, 0)]
    options = {"size": NARROW, "sorted_dice": True}
    async with playing(
        screen=lambda _app: PracticeScreen(solutions("house"), "Ann", puzzles), **options
    ) as hands:
        assert "1-2-3-5-6" in hands.text
        assert "1-5 hold  space roll  a-m box" in hands.lines[-1]
        await hands.press("5")
        assert hands.app.screen.dice.tray.held == {0}
        await hands.press("space", "enter")
        assert hands.lines[-1].startswith(" a-m box  esc back")


async def test_a_past_day_is_played_outside_the_streak():
    async with learning() as hands:
        await hands.press("left")
        await hands.until_shown("outside the streak")
        await hands.press("down", "enter")
        await hands.until(lambda: hands.screen == "Board")
        record = hands.controller.view.record
        assert (record.daily, record.late) == (today() - timedelta(days=2), True)


@pytest.mark.parametrize("language", ["en", "el"])
async def test_the_guided_game_fits_the_smallest_window_and_stores_nothing(language):
    async with learning(size=NARROW, language=language, coach=True, guide_offered=False) as hands:
        await hands.press("g")
        for keys in GUIDED_KEYS:
            await hands.type("tubb")
            with speaking(language):
                assert f"{_('Not just now.')} {hands.app.screen.prompt().plain}" in hands.words
            await hands.type(keys)
        assert hands.game.card.total == 85
        await hands.press("enter")
        assert hands.screen == "Learn"
        assert hands.app.settings.guide_offered
        assert hands.app.store.count() == 0


async def test_the_guide_names_the_keys_of_sorted_dice_and_can_be_left():
    async with learning(sorted_dice=True) as hands:
        await hands.type("g ")
        assert "press 3, 4 and 5" in hands.words
        await hands.type("345")
        assert "roll the other two" in hands.words
        await hands.press("escape")
        assert hands.screen == "Learn"


async def test_keys_during_the_analysis_neither_lose_it_nor_open_two_drills():
    stored(*(finished_game(seed=seed) for seed in range(8)))
    async with learning() as hands:
        await hands.press("d", "right", "d", "left", "d")
        await hands.until_shown("Drill 1/10")
        await hands.press("escape")
        await hands.until_shown("Worst:")
        assert hands.screen == "Learn"
