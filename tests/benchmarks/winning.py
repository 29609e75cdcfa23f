"""Speed, memory and accuracy of playing to win: `python -m tests.benchmarks.winning [PART]`.

PART is `speed` or `accuracy`; by default both run. Times are CPU times on one core, mostly in
solves of `official`. It needs Linux or macOS, and exits with 1 if a bound is missed.
"""

import os
import resource
import sys
import tempfile
from collections import defaultdict
from dataclasses import replace
from math import inf
from random import Random
from statistics import fmean, median
from time import process_time

import numpy as np

from tests.benchmarks.bounds import report
from tests.benchmarks.solver import MAXRSS_PER_MB, in_fresh_process
from tests.coach.positions import played_out
from tests.games import new_game
from tests.rule_sets import custom
from yahtzee_tui import paths
from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.cache import load_solution
from yahtzee_tui.coach.forecast import Spreads, forecaster_for, transitions
from yahtzee_tui.coach.race import whole_race
from yahtzee_tui.coach.winning import Arrivals, best_payoffs, chance_to_win, chances
from yahtzee_tui.engine import RULE_SETS, Level
from yahtzee_tui.views.tips import tip_for

TIMED_RULES = {key: RULE_SETS[key] for key in ("house", "official", "yatzy")} | {
    "bonus of 500": custom("official", yahtzee_bonus=500)
}
TABLES = {"a target": ("A", 6), "one rival": ("A,B", 4), "five rivals": ("A,B,C,D,E,F", 1)}
TARGET = 270
COLD_BOXES = range(6, 9)  # where some cards are followed exactly, and others estimated
FRAME = 0.016

CARDS_COMPARED = 120
SWEEPS = {7: 10, 8: 2}  # by open boxes, against a rival
SWEEPS_FOR_TARGET = {7: 6, 8: 2}


def timed(work, *arguments):
    start = process_time()
    work(*arguments)
    return process_time() - start


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MAXRSS_PER_MB


def positions_of(solution, players, seed):
    """A game between experts, and each position in it."""
    positions = []

    def expert(position):
        positions.append(position)
        return choose(Level.EXPERT, position, solution)

    return played_out(new_game(solution.rules, players, seed), expert), positions


def time_solve(name):
    return timed(lambda: load_solution(TIMED_RULES[name], force=True))


def time_tips(name, players, games):
    """The first tip of each turn of one seat, with nothing worked out for the others' turns."""
    solution, first, later = load_solution(TIMED_RULES[name]), [], []
    for seed in range(games):
        game, positions = positions_of(solution, players, seed)
        turn = -1
        for position in positions:
            turn += position.rolls_left == 2
            if turn % len(game.seats) == 0:
                seconds = timed(tip_for, solution, position, None if position.rivals else TARGET)
                (first if position.rolls_left == 2 else later).append(seconds)
    return median(first), max(first), max(later), peak_megabytes()


def time_cold_tip(name, players):
    """The slowest tip of a game if nothing at all is remembered, as in a run of `advise`."""
    solution, slowest = load_solution(TIMED_RULES[name]), 0
    for position in positions_of(solution, players, 0)[1]:
        boxes, *others = {len(card.open_boxes) for card in (position.card, *position.rivals)}
        if position.rolls_left == 2 and boxes in COLD_BOXES and not others:
            unknown = replace(solution)  # a copy is another key to every cache
            seconds = timed(tip_for, unknown, position, None if position.rivals else TARGET)
            slowest = max(slowest, seconds)
    return slowest


def time_review(name):
    solution = load_solution(TIMED_RULES[name])
    game, _positions = positions_of(solution, "A,B,C,D,E,F", 1)
    return timed(whole_race, solution, game), peak_megabytes()


def measure_speed():
    solves = [in_fresh_process(time_solve, "official")]

    def solve_around():
        """The mean of the solves before and after a case, as a machine's speed drifts."""
        solves.append(in_fresh_process(time_solve, "official"))
        return fmean(solves[-2:])

    print(f"{'':28}{'first tip':>10}{'at worst':>10}{'later':>11}{'review':>8}{'memory':>10}")
    tips, reviews = [], []
    for name in TIMED_RULES:
        in_fresh_process(time_solve, name)
        for table, (players, games) in TABLES.items():
            usual, worst, later, memory = in_fresh_process(time_tips, name, players, games)
            cold = in_fresh_process(time_cold_tip, name, players)
            solve = solve_around()
            usual, worst = usual / solve, max(worst, cold) / solve
            tips.append((usual, worst, later, memory))
            print(f"{name:14}{table:14}{usual:10.2f}{worst:10.2f}", end="")
            print(f"{later * 1000:8.1f} ms{memory:15.0f} MB")
        seconds, memory = in_fresh_process(time_review, name)
        review = seconds / solve_around()
        reviews.append((review, memory))
        print(f"{name:14}{'six players':14}{review:39.2f}{memory:7.0f} MB")
    print(f"\nsolving official: {min(solves):.2f} to {max(solves):.2f} s")
    usual, worst, later, tip_memory = map(max, zip(*tips, strict=True))
    review, review_memory = map(max, zip(*reviews, strict=True))
    memory = max(tip_memory, review_memory)
    return {
        f"the median first tip takes {usual:.2f} solves (at most 0.1)": usual <= 0.1,
        f"the slowest takes {worst:.2f} (at most 0.5)": worst <= 0.5,
        f"a later tip takes up to {later * 1000:.1f} ms (under 16)": later < FRAME,
        f"a review of six takes {review:.1f} solves (at most 3)": review <= 3,
        f"peak memory is {memory:.0f} MB (under 200)": memory < 200,
    }


def exact_finals(solution, cards):
    """By card: the chance of each final total, from a sweep over every state of the rule set."""
    space, standing = solution.space, forecaster_for(solution).standing
    open_boxes = np.bitwise_count(space.lower.masks)[:, None] + np.bitwise_count(space.upper.masks)
    spreads, finals = Spreads.of_full_cards(np.flatnonzero(open_boxes == 0)), {}
    for boxes in range(1, open_boxes.max() + 1):
        states = np.flatnonzero(open_boxes == boxes)
        spreads = spreads.a_turn_earlier(states, transitions(solution, states))
        for card in cards:
            if len(card.open_boxes) == boxes:
                spread = spreads.chances[spreads.rows_of(standing(card).state)]
                finals[card] = np.pad(spread.astype(float), (card.total, 0))
    return finals


def exact_chance(solution, card, payoff):
    state, total = forecaster_for(solution).standing(card)
    start = Arrivals(np.array([state]), np.array([0]), np.array([total]))
    return best_payoffs(solution.space, payoff, start, len(card.open_boxes), inf)[0]


def errors_of(key):
    """By what was compared: each difference from the exact chance."""
    solution, by_boxes = load_solution(RULE_SETS[key]), defaultdict(list)
    for seed in range(CARDS_COMPARED):
        for position in positions_of(solution, "A", seed)[1]:
            if position.rolls_left == 2:
                by_boxes[len(position.card.open_boxes)].append(position.card)
    finals = exact_finals(solution, [card for cards in by_boxes.values() for card in cards])

    errors = defaultdict(list)
    for boxes, cards in by_boxes.items():
        for seats in (2, 6) if boxes > 1 else ():
            for table in zip(*[iter(cards)] * seats, strict=True):
                payoff = payoffs.beating([finals[rival] for rival in table[1:]])
                exact = payoffs.average(payoff, finals[table[0]])
                errors[f"board, {seats} players"].append(chances(solution, table)[0] - exact)
    for boxes, count in SWEEPS.items():
        for card, rival in zip(by_boxes[boxes][:count], by_boxes[boxes][count:], strict=False):
            exact = exact_chance(solution, card, payoffs.beating([finals[rival]]))
            errors["to win, 7-8 open"].append(chance_to_win(solution, card, [rival]) - exact)
    random = Random(key)
    for boxes, count in SWEEPS_FOR_TARGET.items():
        for card in by_boxes[boxes][-count:]:
            target = int(np.searchsorted(finals[card].cumsum(), random.uniform(0.1, 0.95)))
            exact = exact_chance(solution, card, payoffs.reaching(target))
            errors["target, 7-8 open"].append(chance_to_win(solution, card, (), target) - exact)
    return {name: [100 * abs(error) for error in found] for name, found in errors.items()}


def measure_accuracy():
    print(f"\n{'percentage points off':30}{'positions':>10}{'mean':>7}{'within 2':>10}{'most':>7}")
    bounds = {}
    for key in ("official", "yatzy"):
        for name, errors in in_fresh_process(errors_of, key).items():
            mean, close = fmean(errors), fmean(error <= 2 for error in errors)
            print(f"{key:10}{name:20}{len(errors):10}{mean:7.2f}{close:10.1%}{max(errors):7.1f}")
            bounds[f"{key}, {name}: {mean:.2f} points off on average (at most 2)"] = mean <= 2
    return bounds


def main(parts):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    measures, bounds = {"speed": measure_speed, "accuracy": measure_accuracy}, {}
    with tempfile.TemporaryDirectory() as home:
        os.environ[paths.HOME_VARIABLE] = home
        for part in parts or measures:
            bounds |= measures[part]()
    return report(bounds)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
