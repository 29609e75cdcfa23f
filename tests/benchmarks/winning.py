"""Speed, memory and accuracy of playing to win: `python -m tests.benchmarks.winning [PART]`.

PART is `speed` (two minutes) or `accuracy` (ten minutes, and 1 GB); by default both run.
Times are CPU times on one core, mostly in solves of `official`. It needs
Linux or macOS, and exits with 1 if a bound is missed.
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
from numpy.lib.stride_tricks import sliding_window_view

from tests.benchmarks.bounds import report
from tests.benchmarks.solver import MAXRSS_PER_MB, in_fresh_process
from tests.coach.positions import played_out
from tests.games import new_game
from tests.rule_sets import custom
from yahtzee_tui import paths
from yahtzee_tui.coach.advice import TurnPlan
from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.cache import load_solution
from yahtzee_tui.coach.endgame import Arrivals, best_payoffs
from yahtzee_tui.coach.forecast import Spreads, spread, transitions
from yahtzee_tui.coach.holds import HANDS, hand_number
from yahtzee_tui.coach.race import whole_race
from yahtzee_tui.coach.winning import advise_to_win, average, beating, chances
from yahtzee_tui.engine import RULE_SETS, Level, Position
from yahtzee_tui.views.tips import study_position, tip

TIMED_RULES = {key: RULE_SETS[key] for key in ("house", "official", "yatzy")} | {
    "bonus of 500": custom("official", yahtzee_bonus=500)
}
TABLES = {"a target": ("A", 3), "one rival": ("A,B", 2), "five rivals": ("A,B,C,D,E,F", 1)}
RECORD = 269
COLD_BOXES = range(7, 10)  # where some cards are swept, and others estimated
FRAME = 0.016

GAMES_COMPARED = 24
RANDOM_HANDS = 6  # for each card that is swept, beside the dice of its game
# By rules and open boxes: how many cards get an exact sweep. Only `yacht` allows one from round 1.
SWEEPS = {
    "official": {4: 4, 5: 4, 6: 4, 7: 6, 8: 6, 9: 1},
    "yatzy": {4: 4, 5: 4, 6: 4, 7: 6, 8: 6, 9: 2},
    "yacht": {6: 3, 8: 3, 9: 2, 10: 2, 11: 1, 12: 1},
}
LATE = 7  # open boxes
# A target needs no sweep, since one table has them all: by rules, the most points still needed.
MOST_NEEDED = {"official": 380, "yacht": 260}
LARGEST_GAIN = 200
CARDS_WITH_TARGETS = 12  # of each round
LAST_TURN = "win, last turn"


def timed(work, *arguments):
    start = process_time()
    work(*arguments)
    return process_time() - start


def give_tip(solution, position):
    tip(study_position(solution, position, RECORD))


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
                seconds = timed(give_tip, solution, position)
                (first if position.rolls_left == 2 else later).append(seconds)
    return median(first), max(first), max(later), peak_megabytes()


def time_cold_tip(name, players):
    """The slowest tip of a game if nothing at all is remembered, as in a run of `advise`."""
    solution, slowest = load_solution(TIMED_RULES[name]), 0
    for position in positions_of(solution, players, 0)[1]:
        boxes, *others = {len(card.open_boxes) for card in (position.card, *position.rivals)}
        if position.rolls_left == 2 and boxes in COLD_BOXES and not others:
            unknown = replace(solution)  # a copy is another key to every cache
            seconds = timed(give_tip, unknown, position)
            slowest = max(slowest, seconds)
    return slowest


def time_board(name):
    """The mean for the chances after a turn of two players, which a server pays at each table."""
    solution = load_solution(TIMED_RULES[name])
    positions = [at for seed in range(4) for at in positions_of(solution, "A,B", seed)[1]]
    tables = [(at.card, *at.rivals) for at in positions if at.rolls_left == 2]
    return fmean(timed(chances, solution, cards) for cards in tables)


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
        print(f"{name:14}{'the board':14}{in_fresh_process(time_board, name) * 1000:28.1f} ms")
    print(f"\nsolving official: {min(solves):.2f} to {max(solves):.2f} s")
    usual, worst, later, tip_memory = map(max, zip(*tips, strict=True))
    review, review_memory = map(max, zip(*reviews, strict=True))
    memory = max(tip_memory, review_memory)
    return {
        f"the median first tip takes {usual:.2f} solves (at most 0.25)": usual <= 0.25,
        f"the slowest takes {worst:.2f} (at most 1)": worst <= 1,
        f"a later tip takes up to {later * 1000:.1f} ms (under 16)": later < FRAME,
        f"a review of six takes {review:.1f} solves (at most 10)": review <= 10,
        f"peak memory is {memory:.0f} MB (under 200)": memory < 200,
    }


def exact_finals(solution, cards):
    """By card: the chance of each final total, from a sweep over every state of the rule set."""
    space = solution.space
    open_boxes = space.open_counts(np.arange(solution.values.size))
    spreads, finals = Spreads.of_full_cards(np.flatnonzero(open_boxes == 0)), {}
    for boxes in range(1, open_boxes.max() + 1):
        states = np.flatnonzero(open_boxes == boxes)
        spreads = spreads.a_turn_earlier(states, transitions(solution, states))
        for card in cards:
            if len(card.open_boxes) == boxes:
                row = spreads.chances[spreads.rows_of(space.state_of(card))]
                finals[card] = np.pad(row.astype(float), (card.total, 0))
    return finals


def exact_plan(solution, card, payoff):
    gains, after = solution.space.outcomes_of(solution.space.state_of(card))
    legal = np.isfinite(gains)
    states, rows = np.unique(after[legal], return_inverse=True)
    arrivals = Arrivals(states, rows, card.total + gains[legal].astype(int))
    gains[legal] = best_payoffs(solution, payoff, arrivals, inf)
    return TurnPlan(solution.space, gains)


def board_errors(solution, by_boxes, finals):
    random = Random(1)
    for boxes in range(2, max(by_boxes) + 1):
        cards, ahead = by_boxes[boxes], by_boxes[boxes - 1]
        for _ in range(GAMES_COMPARED):
            moved, late = random.randrange(6), by_boxes[random.randint(1, 6)]
            tables = {
                "board, two": [random.choice(cards), random.choice(cards + ahead)],
                "board, six": random.sample(ahead, moved) + random.sample(cards, 6 - moved),
                "board, any rounds": [
                    random.choice(cards),
                    random.choice(late),
                ],
            }
            for name, table in tables.items():
                exact = average(beating([finals[rival] for rival in table[1:]]), finals[table[0]])
                yield name, chances(solution, table)[0] - exact


def last_turn_errors(solution, by_boxes, finals):
    """The worst over all the totals that the player may end on, which no move's `win` exceeds."""
    state_of = solution.space.state_of
    for cards in by_boxes.values():
        for rivals in (*([card] for card in cards[:5]), cards[:5]):
            found = [np.pad(spread(solution, state_of(c), True), (c.total, 0)) for c in rivals]
            payoffs = beating(found), beating([finals[card] for card in rivals])
            ours, exact = (payoff.take(np.arange(2000), mode="clip") for payoff in payoffs)
            yield LAST_TURN, np.abs(ours - exact).max()


def exact_targets(solution):
    """By state, and from LARGEST_GAIN on by the points needed: the best chance of making them."""
    space, width = solution.space, MOST_NEEDED[solution.rules.key]
    table = np.zeros((solution.values.size, LARGEST_GAIN + width), np.float32)
    table[:, : LARGEST_GAIN + 1] = 1
    needing_fewer = sliding_window_view(table, width, axis=1)[:, ::-1]  # by state and gain
    open_boxes = space.open_counts(np.arange(len(table)))
    for state in np.argsort(open_boxes)[np.count_nonzero(open_boxes == 0) :]:
        gains, after = space.outcomes_of(state)
        entries = needing_fewer[after, gains.clip(0).astype(int)]
        entries[np.isinf(gains)] = -np.inf
        table[state, LARGEST_GAIN:] = solution.turns.worth(entries)
    return table


def move_errors(solution, name, plan, positions, random, rivals=(), target=None):
    """In the positions of a card's turn, and with some other dice at its end."""
    card = positions[0].card
    ends = [Position(card, hand, 0) for hand in random.sample(HANDS, RANDOM_HANDS)]
    for position in (*positions, *ends):
        exact = dict(plan.choices(hand_number(position.dice), position.rolls_left))
        moves = advise_to_win(solution, replace(position, rivals=rivals), target)
        errors = [abs(move.win - exact[move.choice]) for move in moves]
        stage = "late" if len(card.open_boxes) <= LATE else "early"
        yield f"{name}, {stage}, best", errors[0]
        yield f"{name}, {stage}, any", max(errors)


def rival_errors(solution, turns, by_boxes, finals):
    random = Random(2)
    for boxes, count in SWEEPS[solution.rules.key].items():
        for card in by_boxes[boxes][:count]:
            rival = random.choice(by_boxes[boxes] + by_boxes[boxes - 1])
            plan = exact_plan(solution, card, beating([finals[rival]]))
            yield from move_errors(solution, "rival", plan, turns[card], random, (rival,))


def target_errors(solution, turns, by_boxes):
    random, space, table = Random(3), solution.space, exact_targets(solution)
    for boxes in range(4, max(by_boxes) + 1):
        for card in by_boxes[boxes][:CARDS_WITH_TARGETS]:
            gains, after = space.outcomes_of(state := space.state_of(card))
            column = int(np.searchsorted(-table[state, :-1], -random.uniform(0.05, 0.9)))
            wins = table[after, column - gains.clip(0).astype(int)]
            plan = TurnPlan(space, np.where(np.isinf(gains), -np.inf, wins))
            target = card.total + column - LARGEST_GAIN
            yield from move_errors(solution, "target", plan, turns[card], random, target=target)


def errors_of(key):
    """By what was compared: each difference from the exact chance."""
    solution = load_solution(RULE_SETS[key])
    by_boxes, turns, errors = defaultdict(list), defaultdict(list), defaultdict(list)
    for seed in range(GAMES_COMPARED):
        for position in positions_of(solution, "A", seed)[1]:
            turns[position.card].append(position)
            if position.rolls_left == 2:
                by_boxes[len(position.card.open_boxes)].append(position.card)
    finals = exact_finals(solution, list(turns))
    for name, error in (
        *board_errors(solution, by_boxes, finals),
        *last_turn_errors(solution, by_boxes, finals),
        *rival_errors(solution, turns, by_boxes, finals),
        *(target_errors(solution, turns, by_boxes) if key in MOST_NEEDED else ()),
    ):
        errors[name].append(100 * abs(error))
    return errors


def measure_accuracy():
    print(f"\n{'percentage points off':30}{'positions':>10}{'mean':>7}{'most':>7}")
    worst = defaultdict(float)
    for key in SWEEPS:
        for name, errors in in_fresh_process(errors_of, key).items():
            print(f"{key:10}{name:20}{len(errors):10}{fmean(errors):7.2f}{max(errors):7.1f}")
            worst[name] = max(worst[name], *errors)
    most = dict.fromkeys(worst, 2.5) | {LAST_TURN: 1.5}
    return {
        f"{name}: up to {error:.1f} points off (at most {most[name]})": error <= most[name]
        for name, error in worst.items()
    }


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
