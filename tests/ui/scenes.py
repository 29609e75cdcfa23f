"""The pictures in screenshots/. Those of the board are also the snapshots that guard the look.

To write them anew: python -m tests.ui.scenes [NAME]...
"""

import asyncio
import os
import shutil
import sys
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

from tests.games import new_game, scripted, seats
from tests.ui.driving import NARROW, at, playing, stored
from yahtzee_tui import paths
from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.cache import load_solution
from yahtzee_tui.engine import Level, Player, Series

FOLDER = Path(__file__).parents[2] / "screenshots"
SCENES = {}
NOON = datetime(2026, 1, 1, 12).astimezone()
FAMILY = "Ann,Bob,bot:expert"


def scene(draw):
    SCENES[draw.__name__.replace("_", "-")] = draw
    return draw


def after(turns, players, rules="house", seed=1):
    """A game that is played as a fair player would, for that many turns or to its end."""
    game = new_game(rules, players, seed)
    solution = load_solution(game.rules)
    while not game.finished and len(game.turns) != turns:
        game = game.play(choose(Level.HARD, game.position, solution)) if game.dice else game.roll()
    return game


async def picture(game, keys="", series=None, showing="", **settings):
    """Once the keys are pressed, and all that they set to work is done."""
    start = game and at(game, played=NOON, series=series)
    async with playing(start, chances=True, **settings) as hands:
        for key in ["", *keys.split()]:
            await hands.press(*key.split())
            await hands.until(lambda: not hands.app.workers)
        await hands.until_shown(showing)
        await hands.settled()
        return hands.svg()


def evenings():
    for day in range(16):
        stored(after(None, "Ann,Bob,bot:easy", seed=day), played=NOON + timedelta(days=day))


@scene
def board():
    return picture(after(18, FAMILY, seed=7), "space 1 4 t y")


@scene
def board_small():
    return picture(after(18, FAMILY, seed=7), "space 1 4 5", size=NARROW)


@scene
def board_large_light():
    return picture(after(27, FAMILY, seed=4), "space 2 t y", size=(150, 46), theme="light")


@scene
def board_greek():
    players = ["Μαρία", "Μάριος", "Ζωή", "Νίκος", "Ελένη", Player("Άριστος", Level.EXPERT)]
    return picture(after(42, players, "yatzy"), "space 1", language="el")


@scene
def real_dice():
    turns = "33345:threes 12345:large-straight 66622:full-house 55521:fives"
    return picture(scripted(new_game(players="Ann,Bob", real_dice=True), turns), "g")


@scene
def results():
    first = after(None, FAMILY, seed=2)
    stored(first, played=NOON)
    series = Series("evening", 3).after(first)
    return picture(after(None, FAMILY, seed=7), series=series)


@scene
def setup():
    return picture(None, players=(*seats("Ann,Bob"), Player("", Level.EXPERT)))


@scene
def review():
    return picture(after(None, "Ann", seed=5), "v e e")


@scene
def race():
    return picture(after(None, FAMILY, seed=7), "v")


@scene
def records():
    evenings()
    return picture(None, "r right right")


@scene
def learn():
    evenings()
    return picture(None, "l", players=seats("Ann"), showing="You had")


def main(names):
    os.environ.pop("NO_COLOR", None)
    os.environ.update(COLORTERM="truecolor", TERM="xterm-256color", LANGUAGE="en", COLORFGBG="")
    with tempfile.TemporaryDirectory() as folder:
        solved = Path(folder, "solved")
        solved.mkdir()
        for name in names:
            os.environ[paths.HOME_VARIABLE] = str(Path(folder, name))
            shutil.copytree(solved, paths.cache_folder())
            (FOLDER / f"{name}.svg").write_text(asyncio.run(SCENES[name]()), encoding="utf-8")
            shutil.copytree(paths.cache_folder(), solved, dirs_exist_ok=True)


if __name__ == "__main__":
    main(sys.argv[1:] or SCENES)
