"""The pictures in screenshots/, which are also the snapshots that guard the look.

To write them anew: python -m tests.ui.scenes
"""

import asyncio
import os
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

from tests.games import new_game, seats
from tests.ui.driving import at, playing, stored
from tests.ui.svg import svg_of
from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.cache import load_solution
from yahtzee_tui.engine import DEFAULT_RULES, Level, Player
from yahtzee_tui.storage.settings import Theme

FOLDER = Path(__file__).parents[2] / "screenshots"
SCENES = {}
NOON = datetime(2026, 1, 1, 12).astimezone()


def scene(draw):
    SCENES[draw.__name__.replace("_", "-")] = draw
    return draw


def after(turns, players, rules="house", seed=1):
    """A game that is played as a fair player would, for that many turns or to its end."""
    game = new_game(rules, players, seed)
    solved = load_solution(game.rules)
    while not game.finished and len(game.turns) != turns:
        game = game.play(choose(Level.HARD, game.position, solved)) if game.dice else game.roll()
    return game


async def picture(game, keys="", wait_for=None, **settings):
    async with playing(game and at(game, played=NOON), **settings) as hands:
        if wait_for:
            rules = game.rules if game else DEFAULT_RULES
            await hands.until(lambda: hands.app.tables.get(rules))
        await hands.press(*keys.split())
        if wait_for:
            await hands.until(lambda: wait_for(hands.text))
        return svg_of(hands.app.page.canvas)


def has_tip(text):
    return "★" in text


@scene
def board():
    return picture(after(18, "Ann,Bob,bot:expert", seed=7), "space 1 2 t", has_tip)


@scene
def board_large_light():
    game = after(27, "Ann,Bob,bot:expert", seed=4)
    return picture(game, "space 2 t", has_tip, size=(140, 45), theme=Theme.LIGHT)


@scene
def board_greek():
    players = ["Μαρία", "Μάριος", "Ζωή", "Νίκος", "Ελένη", Player("Άριστος", Level.EXPERT)]
    return picture(after(42, players, "yatzy"), "space 1 t", has_tip, language="el")


@scene
def setup():
    players = (*seats("Ann,Bob"), Player("", Level.EXPERT))
    return picture(None, players=players, animation=True)


@scene
def scorecard():
    return picture(after(30, "Ann,Bob,bot:expert", seed=7), "s")


@scene
def results():
    return picture(after(None, "Ann,Bob,bot:expert", seed=7))


@scene
def review():
    return picture(after(None, "Ann", seed=5), "v n n", lambda text: "strength" in text)


@scene
def records():
    for day in range(16):
        stored(after(None, "Ann,Bob,bot:easy", seed=day), played=NOON + timedelta(days=day))
    return picture(None, "r right right", lambda text: "Working" not in text)


def main():
    FOLDER.mkdir(exist_ok=True)
    os.environ.pop("NO_COLOR", None)
    os.environ.update(COLORTERM="truecolor", TERM="xterm-256color", LANGUAGE="en")
    for name, draw in SCENES.items():
        with tempfile.TemporaryDirectory() as home:
            os.environ["YAHTZEE_TUI_HOME"] = home
            (FOLDER / f"{name}.svg").write_text(asyncio.run(draw()), encoding="utf-8")


if __name__ == "__main__":
    main()
