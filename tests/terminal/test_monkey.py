"""Random keys at a hundred a second, with nobody waiting for the screen, while computers play."""

import json
import random
import re
import subprocess

import pytest

from tests.games import finished_game, new_game, played
from tests.terminal.emulator import COMMAND, environment
from tests.ui.driving import stored
from yahtzee_tui.storage.settings import Pace, remember

ESCAPE, UP, DOWN, RIGHT, LEFT = "\x1b[27u", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
QUIT = "\x03"
ANY_KEY = [
    *"123456abcdefgijklmnoprstuvwxyz0?",
    *[" ", "\r", "\t", UP, DOWN, LEFT, RIGHT, ESCAPE] * 3,
]
COMPUTERS = "--players bot:easy,bot:hard,bot:medium,bot:expert"

# The arguments, the first keys, and those to choose among.
RUNS = {
    "opening and closing": (COMPUTERS, " ", ["p" + ESCAPE, "s" + ESCAPE, "?" + ESCAPE]),
    "records": ("", "r", [DOWN] * 6 + [RIGHT, "p", "k"]),
    "a game": ("--players Ann,bot:easy,bot:hard", " ", ANY_KEY),
    "real dice": ("--players Ann,Bob,bot:easy --real-dice", "", ANY_KEY),
    "the first screen": ("", "", ANY_KEY),
}


def game_ids():
    return {
        game["id"] for game in json.loads(subprocess.check_output([COMMAND, "history", "--json"]))
    }


@pytest.mark.parametrize("run", RUNS)
def test_fast_typing_crashes_nothing_and_loses_no_game(launch, cached_solutions, run):
    words, first_keys, keys = RUNS[run]
    cached_solutions("house")
    remember(pace=Pace.FAST, guide_offered=True)
    stored(finished_game(players="Ann,Bob"), played(new_game(players="Cy,Di"), 9))
    before, chance = game_ids(), random.Random(run)
    terminal = launch(words)
    terminal.wait_for("quit")
    for key in [first_keys, *chance.choices(keys, k=20 if len(keys) < 5 else 120)]:
        terminal.send(key)
        assert terminal.read(0.01), terminal.printed_on_exit
    terminal.send(QUIT)
    assert terminal.wait_for_exit() == 0, terminal.printed_on_exit
    assert game_ids() >= before


def test_fast_typing_at_both_ends_of_a_shared_table_crashes_neither(launch, tmp_path):
    host, chance = launch("host --players Ann,bot:easy --rules yacht"), random.Random(3)
    host.wait_for("/t/")
    link = re.search(r"http://\S+", host.text)[0]
    guest = launch(f"join {link} --name Bob", env=environment(tmp_path / "bob"))
    guest.wait_for("Bob")
    guest.send("1")  # a menu, beneath which the game begins
    guest.wait_for("Play this seat here")
    host.send("\r")
    for key in chance.choices(ANY_KEY, k=120):
        chance.choice([host, guest]).send(key)
        assert all(each.read(0.005) for each in (host, guest))
    for terminal in (guest, host):
        terminal.send(QUIT * 2)
        assert terminal.wait_for_exit() == 0, terminal.printed_on_exit
