"""Practice and the guided game: boards with a set position, and with set dice."""

import pytest

from tests.coach.positions import card_with, keep
from tests.games import dice, seats
from tests.ui.driving import NARROW, playing
from yahtzee_tui.engine import Position
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import speaking
from yahtzee_tui.play.drills import Puzzle
from yahtzee_tui.ui.screens.practice import PracticeScreen
from yahtzee_tui.ui.screens.records import RecordsScreen

GUIDED_KEYS = [
    " ",
    "135",
    " ",
    "4",
    " ",
    "ee",
    " ",
    "kk",
    " ",
    "134",
    " ",
    "ii",
    " ",
    "t",
    "134",
    " ",
    "ll",
]


@pytest.fixture(autouse=True)
def _solved(cached_solutions):
    cached_solutions("house")


def learning(name="Ann", **options):
    return playing(screen=lambda _app: RecordsScreen("learn"), players=seats([name]), **options)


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
        await hands.until_shown("is an open-ended straight")
        assert "That costs 13.3" in hands.words
        assert "In the game: Keep 3-4-5, which cost 8.9." in hands.words
        await hands.type("1k 1235 ")
        await hands.until_shown("33% of the time")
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
        assert "1-5 hold" in hands.lines[-1]
        await hands.press("5")
        assert hands.app.screen.dice.tray.held == {0}
        await hands.press("space", "enter")
        assert "No rolls left" in hands.text


@pytest.mark.parametrize("language", ["en", "el"])
async def test_the_guided_game_fits_the_smallest_window_goes_on_to_the_end_and_stores_nothing(
    language,
):
    async with learning(size=NARROW, language=language, guide_offered=False) as hands:
        await hands.press("g")
        for keys in GUIDED_KEYS:
            await hands.until(lambda: not hands.app.workers)
            await hands.type("ubb")
            with speaking(language):
                assert f"{_('Not just now.')} {hands.app.screen.prompt().text.plain}" in hands.words
            await hands.type(keys)
        assert hands.game.card.total == 135
        await hands.finish()
        await hands.press("w")
        assert hands.screen == "Results"
        assert hands.app.settings.guide_offered
        assert hands.app.store.count() == 0


async def test_the_guide_names_the_keys_of_sorted_dice_and_can_be_left():
    async with learning(sorted_dice=True) as hands:
        await hands.type("g ")
        assert "press 3, 4 and 5" in hands.words
        await hands.type("345")
        assert "roll the other two" in hands.words
        await hands.press("escape")
        assert hands.screen == "Records"
