"""The coach's speed and memory, on one core: `python -m tests.benchmarks.solver`.

It needs the `benchmark` extra, and Linux or macOS. It exits with 1 if a bound is missed.
"""

import gc
import multiprocessing
import os
import resource
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from statistics import median_low
from time import perf_counter
from typing import NamedTuple

from tests.benchmarks.bounds import report
from tests.coach.positions import played_out, random_positions
from tests.games import new_game
from tests.rule_sets import custom
from yahtzee_tui import paths
from yahtzee_tui.coach.advice import advise, outlook
from yahtzee_tui.coach.bots import choose, simulate
from yahtzee_tui.coach.cache import load_solution
from yahtzee_tui.coach.review import review
from yahtzee_tui.engine import DEFAULT_RULES, EXAMPLES, RULE_SETS, Keep, Level

REPEATS = 3
TIPS = 500
GAMES = 1000
MAXRSS_PER_MB = 1e6 if sys.platform == "darwin" else 1e6 / 1024

# The most rolls, boxes and Yahtzees to count, the target with the most upper sums to tell apart,
# and boxes that give many different points, each with more on the first roll.
_TAKES = [{"faces": [str(face)]} for face in range(1, 7)] + [{"alike": [2]}, {}]
LARGEST = custom(
    "yatzy",
    "Largest",
    rolls=5,
    upper_target=53,
    yahtzee_bonus=500,
    yahtzee_bonus_limit=5,
    yahtzee_bonus_needs_box=False,
    joker="forced",
    lower=[
        {"key": "yahtzee", "served": 50},
        *({"key": f"box-{n}", "label": str(n), "served": 50, **t} for n, t in enumerate(_TAKES)),
    ],
)


class Solve(NamedTuple):
    seconds: float
    longest_silence: float
    megabytes: float


def in_fresh_process(measure, *arguments):
    """So that no measurement inherits the memory or the warm caches of another."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, *arguments).result()


def seconds_of(work, *arguments):
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def solve_with_rival():
    from yatzy_solver import Solver, Variant

    return seconds_of(Solver.build, Variant("american+forced-joker"))


def solve(rules):
    """All that a first tip waits for: building the states, solving them, writing the cache."""
    moments = [perf_counter()]
    load_solution(rules, force=True, progress=lambda _: moments.append(perf_counter()))
    moments.append(perf_counter())
    return Solve(
        moments[-1] - moments[0],
        max(later - earlier for earlier, later in pairwise(moments)),
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MAXRSS_PER_MB,
    )


def tip(solution, position):
    best = advise(solution, position)[0].choice
    if isinstance(best, Keep):
        outlook(solution, position, best)


def use_cached_solution(key):
    """The seconds of loading it, of the median tip, of the slowest, and of a six-player review."""
    start = perf_counter()
    solution = load_solution(RULE_SETS[key])
    loading = perf_counter() - start
    positions = list(random_positions(key, TIPS))
    gc.freeze()  # as the game does, or one tip would pay for a search of all that is imported
    tips = [seconds_of(tip, solution, position) for position in positions]
    game = played_out(new_game(key, "A,B,C,D,E,F"), lambda at: choose(Level.MEDIUM, at, None))
    return loading, median_low(tips), max(tips), seconds_of(review, solution, game)


def play_games(level):
    return seconds_of(list, simulate(level, DEFAULT_RULES, GAMES, 1, load_solution(DEFAULT_RULES)))


def measure_solving():
    rule_sets = {**RULE_SETS, **EXAMPLES}
    rival, runs = [], {key: [] for key in rule_sets}
    for _ in range(REPEATS):  # in turns, so that a busy spell slows all alike
        rival.append(in_fresh_process(solve_with_rival))
        for key, rules in rule_sets.items():
            runs[key].append(in_fresh_process(solve, rules))
    runs["largest, once"] = [in_fresh_process(solve, LARGEST)]
    # Not the best run: a short solve fits into a quiet spell more often than a long one.
    typical = {key: median_low(solves) for key, solves in runs.items()}

    print(f"{f'median of {REPEATS}':14}{'solve':>9}{'progress gap':>14}{'peak memory':>14}")
    print(f"{'yatzy-solver':14}{median_low(rival):7.2f} s")
    for key, (seconds, silence, megabytes) in typical.items():
        print(f"{key:14}{seconds:7.2f} s{silence * 1000:11.0f} ms{megabytes:11.0f} MB")
    speedup = median_low(rival) / typical["official"].seconds
    house = typical["house"].seconds / typical["official"].seconds
    memory = max(typical[key].megabytes for key in RULE_SETS)
    largest = typical["largest, once"].seconds / typical["house"].seconds
    most_memory = typical["largest, once"].megabytes
    return {
        f"official is {speedup:.1f} times as fast as yatzy-solver (at least 10)": speedup >= 10,
        f"house takes {house:.1f} times as long as official (at most 4)": house <= 4,
        f"peak memory is {memory:.0f} MB (under 200)": memory < 200,
        f"the largest rules take {largest:.1f} times as long as house (at most 15)": largest <= 15,
        f"their peak memory is {most_memory:.0f} MB (under 300)": most_memory < 300,
    }


def measure_advice():
    columns = ("load", "median tip", "slowest tip", "review of six")
    print(f"\n{'cached':14}" + "".join(f"{column:>15}" for column in columns))
    slowest = 0
    for key in RULE_SETS:
        times = _, _, slowest_tip, _ = in_fresh_process(use_cached_solution, key)
        print(f"{key:14}" + "".join(f"{seconds * 1000:12.1f} ms" for seconds in times))
        slowest = max(slowest, slowest_tip * 1000)
    return {f"the slowest tip takes {slowest:.1f} ms (under 16)": slowest < 16}


def measure_simulation():
    levels = [level for level in Level if level is not Level.CHAMPION]  # alone, it is the expert
    times = {level: in_fresh_process(play_games, level) for level in levels}
    print(f"\n{GAMES} games")
    for level, seconds in times.items():
        print(f"{level:14}{seconds:7.2f} s")
    slowest = max(times.values())
    return {f"{GAMES} games take up to {slowest:.1f} s (at most 10)": slowest <= 10}


def main():
    os.environ["RAYON_NUM_THREADS"] = "1"  # yatzy-solver would take every core
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    with tempfile.TemporaryDirectory() as home:
        os.environ[paths.HOME_VARIABLE] = home
        bounds = measure_solving() | measure_advice() | measure_simulation()
    return report(bounds)


if __name__ == "__main__":
    sys.exit(main())
