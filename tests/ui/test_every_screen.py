"""What must hold on each screen: it fits, shows names as text, and survives any input."""

import random

import pytest

from tests.games import finished_game, new_game, played, seats
from tests.ui.driving import NARROW, NORMAL, playing, stored

PLAYERS = "[/],[b]Ζωή[/b]"
KEYS = [*"123456abcdefghijklmnoprstuvwxy0", "plus", "question_mark", "backspace", "delete"]
KEYS += ["space", "enter", "escape", "up", "down", "left", "right", "tab", "end"] * 3

# From the first screen: the keys, and the screen that they end on.
WAYS_IN = {
    "": "Setup",
    "tab": "Lobby",
    "tab k": "Pick",
    "tab k home down enter": "RuleEditor",
    "2": "Pick",
    "o": "Settings",
    "question_mark": "Help",
    "r": "Records",
    "r right down": "Records",
    "r right right": "Records",
    "r left": "Records",
    "r right down v": "Review",
    "l": "Records",
    "l z": "Practice",
    "g": "Guide",
    "h": "Lobby",
    "c": "Board",
    "c s": "Scorecard",
    "c p": "Lobby",
    "r right down s": "Scorecard",
}


@pytest.fixture(autouse=True)
def _some_games(cached_solutions):
    cached_solutions("yacht")
    stored(finished_game("yacht", PLAYERS), played(new_game("yacht", PLAYERS), 20))


def on_first_screen(**settings):
    return playing(players=seats(PLAYERS), rules=new_game("yacht").rules, **settings)


async def go(hands, keys):
    await hands.until(lambda: "[b]Ζωή[/b]" in hands.words)
    await hands.press(*keys.split())
    await hands.until(lambda: hands.screen == WAYS_IN[keys])
    await hands.settled()


@pytest.mark.parametrize("keys", WAYS_IN)
async def test_it_fits_the_smallest_window_in_greek_and_draws_without_box_characters(keys):
    async with on_first_screen(size=NARROW, language="el", ascii=True) as hands:
        await go(hands, keys)
        if hands.screen != "RuleEditor":  # it shortens what each box scores, on purpose
            assert hands.cut_off() == [], hands.text
        assert {each for each in hands.text if not (each.isascii() or each.isalpha())} == set()


@pytest.mark.parametrize("keys", {screen: keys for keys, screen in WAYS_IN.items()}.values())
async def test_random_input_crashes_nothing_and_damages_no_game(keys):
    chance = random.Random(keys)
    async with on_first_screen(animation=True) as hands:
        await go(hands, keys)
        for _burst in range(3):
            await hands.press(*chance.choices(KEYS, k=6))
            width, height = hands.app.size
            await hands.click_at(chance.randrange(width), chance.randrange(height - 1))
            await hands.resize(*chance.choice([NARROW, NORMAL, (120, 36)]))
        store = hands.app.store
        assert not hands.has_exited
        assert all(store.load(game.id).record.game.moves for game in store.summaries())
