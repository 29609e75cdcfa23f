"""The screens' speed beside a bare Textual app's: `python -m tests.benchmarks.screens [PART...]`.

The parts are start, records, keys and idle; by default it runs them all.
It needs the `test` extra, and Linux. It exits with 1 if a bound is missed.
"""

import os
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack, closing
from functools import cache, partial
from itertools import cycle, islice, product
from statistics import median
from time import sleep

from tests.benchmarks.bounds import report
from tests.benchmarks.stopwatch import Timed
from tests.games import finished_game, new_game, played, store_game
from tests.terminal.board import steps
from yahtzee_tui import paths
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore

STARTS = 21
OPENINGS = 7
IDLE_SECONDS = 10
SIZES = [(80, 24), (140, 45)]
HISTORIES = [0, 1000, 10_000]
NAMES = ["Ann", "Bob", "Cy", "Dee", "Eli", "Fay"]
NEW_GAME = "--players Ann,Bob"
SETUP_SIGN = "Records"
# What two runs of one thing can differ by. Idling costs so little that its CPU time is noisy.
SAME = 1.1
SAME_IDLE_CPU = 1.5


def home_with(folder, games):
    os.environ[paths.HOME_VARIABLE] = home = tempfile.mkdtemp(dir=folder)
    with closing(Database()) as database:
        for game in games:
            store_game(GameStore(database), game)
    return home


def family_games(count):
    """Games of one to four players, of which one in twenty was left unfinished."""
    line_ups = [NAMES[: 1 + seed % 4] for seed in range(200)]
    games = [
        finished_game(players=names, seed=seed) if seed % 20 else played(new_game(seed=seed), 6)
        for seed, names in enumerate(line_ups)
    ]
    return islice(cycle(games), count)


def in_turns(measures, repeats):
    """Each one's times. A busy spell slows all alike; the first round only warms the caches."""
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(repeats + 1)]
    return {name: [taken[name] for taken in rounds[1:]] for name in measures}


def ratio(times, others):
    """Round by round, since the machine's speed drifts over a run."""
    return median(one / other for one, other in zip(times, others, strict=True))


def within(most, what, figure):
    return {f"{what}: {figure:.2f} (at most {most})": figure <= most}


def in_milliseconds(times):
    return "   ".join(f"{name} {seconds * 1000:4.1f} ms" for name, seconds in times.items())


def start_up(launch, *arguments):
    with launch(*arguments) as terminal:
        return terminal.start_up


def measure_start_up(folder, homes):
    def game(*arguments):
        return partial(start_up, Timed.game, *arguments)

    measures = {
        "bare app": partial(start_up, Timed.bare, homes[0]),
        "board, in Greek": game(f"{NEW_GAME} --lang el", homes[0], "Σύνολο"),
        "board, computer first": game("--players bot:expert,Ann", home_with(folder, [])),
    }
    for count, home in homes.items():
        measures[f"board, {count} games"] = game(NEW_GAME, home)
        measures[f"setup, {count} games"] = game("", home, SETUP_SIGN)
    times = in_turns(measures, STARTS)

    print(f"start-up, median of {STARTS}")
    for name, seconds in times.items():
        print(f"  {name:26}{median(seconds) * 1000:6.0f} ms")
    bounds = {}
    for name in ("board, 0 games", "board, in Greek", "board, computer first"):
        bounds |= within(1.6, f"start-up of {name} / bare", ratio(times[name], times["bare app"]))
    bounds |= within(
        1.7, "start-up of setup / bare", ratio(times["setup, 0 games"], times["bare app"])
    )
    for screen, count in product(("board", "setup"), HISTORIES[1:]):
        name = f"{screen}, {count} games"
        figure = ratio(times[name], times[f"{screen}, 0 games"])
        bounds |= within(SAME, f"start-up of {name} / 0 games", figure)
    return bounds


def key_times(folder, game, size):
    """The median seconds of each kind of key, through the rest of `game` but for its last entry."""
    home, times = home_with(folder, [game]), defaultdict(list)
    with Timed.bare(home, size) as bare:
        bare.rest()
        with Timed.game("--resume --no-animation", home, size=size) as board:
            for keys, _game, _held in list(steps(game))[:-1]:
                kinds = (
                    ["roll"] if keys == " " else ["hold"] if keys.isdigit() else ["pick", "enter"]
                )
                for kind, key in zip(kinds, keys, strict=True):
                    times[kind].append(board.answer(key))
                    times["bare"].append(bare.answer("x"))
    return {kind: median(times[kind]) for kind in ("bare", "roll", "hold", "pick", "enter")}


def measure_keys(folder):
    games = {"one player": new_game(), "six, late": played(new_game(players=NAMES), 6 * 10)}
    print("\nkey to paint, medians")
    bounds = {}
    for name, game in games.items():
        for size in SIZES:
            times, case = key_times(folder, game, size), "{}, {}x{}".format(name, *size)
            print(f"  {case:20}", in_milliseconds(times))
            bare = times.pop("bare")
            bounds |= within(5, f"slowest key, {case} / bare", max(times.values()) / bare)
    return bounds


def measure_idling(home):
    with ExitStack() as running:
        terminals = {
            "bare app": running.enter_context(Timed.bare(home)),
            "setup": running.enter_context(Timed.game("", home, SETUP_SIGN)),
            "board": running.enter_context(Timed.game(NEW_GAME, home)),
        }
        terminals["board"].wait_for("50%")  # the coach is done with solving
        terminals["board"].send(" ")  # the roll's animation must leave no timer behind
        for terminal in terminals.values():
            terminal.rest(1)
        before = {name: terminal.cpu_use() for name, terminal in terminals.items()}
        sleep(IDLE_SECONDS)
        after = {name: terminal.cpu_use() for name, terminal in terminals.items()}
    assert all(after[name] > before[name] for name in terminals), "a thread was still at work"
    print("\nidle, each second")
    cpu, woken = (
        {name: (after[name][at] - before[name][at]) / IDLE_SECONDS for name in terminals}
        for at in (0, 1)
    )
    for name in terminals:
        print(f"  {name:26}{cpu[name] / 1e6:6.1f} ms of CPU{woken[name]:6.1f} wake-ups")
    bounds = {}
    for what, used, most in (("CPU", cpu, SAME_IDLE_CPU), ("wake-ups", woken, SAME)):
        bare = used.pop("bare app")
        bounds |= within(most, f"idle {what} / bare", max(used.values()) / bare)
    return bounds


def opening(home, key, sign):
    """From the setup screen of a fresh process, so that imports and cold queries count."""
    with Timed.game("", home, SETUP_SIGN) as terminal:
        return terminal.answer(key, sign)


def measure_records(homes):
    print(f"\nopening a screen, median of {OPENINGS}")
    bounds = {}
    for count, home in homes.items():
        measures = {
            "help": partial(opening, home, "?", "Keys"),
            "records": partial(opening, home, "r", "High scores"),
        }
        times = in_turns(measures, OPENINGS)
        print(f"  {count:5} games ", in_milliseconds({k: median(times[k]) for k in times}))
        figure = ratio(times["records"], times["help"])
        bounds |= within(3, f"records, {count} games / help", figure)
    return bounds


def main(wanted):
    with tempfile.TemporaryDirectory() as folder:

        @cache
        def homes():
            return {count: home_with(folder, family_games(count)) for count in HISTORIES}

        parts = {
            "start": lambda: measure_start_up(folder, homes()),
            "records": lambda: measure_records(homes()),
            "keys": lambda: measure_keys(folder),
            "idle": lambda: measure_idling(home_with(folder, [])),
        }
        if not set(wanted) <= set(parts):
            return f"Choose from {', '.join(parts)}."
        bounds = {}
        for name in wanted or parts:
            bounds |= parts[name]()
    return report(bounds)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
