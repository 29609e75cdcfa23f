"""How often `champion` beats `expert`: `python -m tests.benchmarks.champion [RULES...]`.

Counting wins would take 100,000 games for a standard error of 0.15. So each game counts as its
result less its luck: the sum of what each roll changed the champion's chance by. Luck averages
nothing, however rough those chances are, so the mean is still the true share of wins.

It takes about two minutes for each rule set, and exits with 1 if a bound is missed. `--seeds N`
plays more or fewer games against one expert: the champion plays each seed from each seat.
"""

import sys
from argparse import ArgumentParser
from functools import lru_cache
from math import sqrt
from statistics import fmean, stdev

import numpy as np

from tests.benchmarks.bounds import report
from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.forecast import forecaster_for
from yahtzee_tui.coach.solution import solve
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.coach.winning import advise_to_win, chance_to_win
from yahtzee_tui.engine import RULE_SETS, Game, Level, Player, Setup

LEAST_SHARE = {"house": 51.5, "yatzy": 52.0}
MOST_ERROR = 0.15
SEEDS_AGAINST_ONE = 400
SEEDS_AGAINST_THREE = 25


def champions_turn(solution, game):
    """The game after the turn, and the turn's luck."""
    game, luck = game.roll(), 0
    expected = chance_to_win(solution, game.card, game.position.rivals)
    while game.dice:
        best = advise_to_win(solution, game.position)[0].win
        luck, expected = luck + best - expected, best
        game = game.play(choose(Level.CHAMPION, game.position, solution))
    return game, luck


def experts_turn(solution, game, champion):
    """The same. The luck is what the turn's end is worth to the champion, less the average."""
    forecaster, seat = forecaster_for(solution), game.seat
    standings = [forecaster.standing(card) for card in game.cards]
    game = game.roll()
    while game.dice:
        game = game.play(choose(Level.EXPERT, game.position, solution))

    finals = [forecaster.final_totals(standing) for standing in standings]
    before = share_of(champion, finals)
    spreads = forecaster.spreads_after(standings[seat].state)
    state, total = forecaster.standing(game.cards[seat])
    finals[seat] = np.pad(spreads.chances[spreads.rows_of(state)].astype(float), (total, 0))
    return game, share_of(champion, finals) - before


def share_of(seat, finals):
    return payoffs.average(payoffs.beating(finals[:seat] + finals[seat + 1 :]), finals[seat])


def result_without_luck(solution, seats, champion, seed):
    players = tuple(Player(str(seat)) for seat in range(seats))
    game, all_luck = Game.start(Setup(solution.rules, players, seed)), 0
    while not game.finished:
        if game.seat == champion:
            game, luck = champions_turn(solution, game)
        else:
            game, luck = experts_turn(solution, game, champion)
        all_luck += luck
    return (players[champion] in game.winners) / len(game.winners) - all_luck


def measure(solution, seats, seeds):
    """The champion's share in percent, and its standard error."""
    shares = [
        100 * fmean(result_without_luck(solution, seats, seat, seed) for seat in range(seats))
        for seed in range(seeds)
    ]
    share, error = fmean(shares), stdev(shares) / sqrt(len(shares))
    games = seats * len(shares)
    print(f"{solution.rules.key:12}{seats - 1:8}{games:8}{share:9.2f}% ± {error:.2f}", flush=True)
    return share, error


def main(keys, seeds):
    print(f"{'rules':12}{'experts':>8}{'games':>8}{'share':>10}")
    bounds = {}
    for key in keys or LEAST_SHARE:
        solution = solve(StateSpace(RULE_SETS[key]))
        forecaster = forecaster_for(solution)
        # The games of one seed begin alike, so a longer memory saves much of the work.
        forecaster.spreads_after = lru_cache(512)(forecaster.spreads_after)
        (share, error), least = measure(solution, 2, seeds), LEAST_SHARE.get(key, 50)
        bounds[f"{key}: {share:.2f}% against one expert (at least {least})"] = share >= least
        bounds[f"{key}: standard error {error:.2f} (at most {MOST_ERROR})"] = error <= MOST_ERROR
        share, _error = measure(solution, 4, SEEDS_AGAINST_THREE)
        bounds[f"{key}: {share:.2f}% against three (over 25)"] = share > 25
    return report(bounds)


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("keys", nargs="*", metavar="RULES")
    parser.add_argument("--seeds", type=int, default=SEEDS_AGAINST_ONE)
    sys.exit(main(**vars(parser.parse_args())))
