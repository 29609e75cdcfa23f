"""The game with one part replaced, for what no key brings about: `altered.py HOW ARGUMENTS`."""

import asyncio
import sys
import threading

from textual.app import App

from yahtzee_tui.cli import main
from yahtzee_tui.play import effects


def _fail(*_arguments, **_options):
    raise RuntimeError("a planted fault")


def crashing_key():
    effects.applied = _fail


def crashing_computer():
    effects.computer_step = _fail


def reset_connection():
    """On Windows the loop's own callback fails so, when a peer resets its connection."""
    applied = effects.applied

    def reset():
        raise ConnectionResetError

    def reset_and_apply(*arguments):
        asyncio.get_running_loop().call_soon(reset)
        return applied(*arguments)

    effects.applied = reset_and_apply


def crashing_thread():
    from yahtzee_tui.coach import cache

    cache.load_solution = _fail


def endless_solve():
    """The solver stays at its first report of progress, so a quit always comes in mid-solve."""
    from yahtzee_tui.coach import cache

    load_solution = cache.load_solution

    def load_for_ever(rules, progress):
        def linger(_share):
            while not threading.Event().wait(0.01):
                progress(0.5)

        return load_solution(rules, progress=linger)

    cache.load_solution = load_for_ever


def numpy_in_title():
    """After each frame, the window's title tells whether NumPy is loaded."""
    display = App._display

    def display_and_tell(app, screen, frame):
        loaded = "numpy" in sys.modules
        display(app, screen, frame)
        app._driver.write(f"\x1b]2;numpy={loaded}\x07")

    App._display = display_and_tell


if __name__ == "__main__":
    globals()[sys.argv[1]]()
    sys.exit(main(sys.argv[2:]))
