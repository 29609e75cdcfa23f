"""How often `champion` beats `expert`: `python -m tests.benchmarks.champion [RULES...]`.

Counting wins would take 100,000 games for a standard error of 0.15. So each game counts as its
result less its luck: the sum of what each roll changed the champion's chance by. Luck averages
nothing, however rough those chances are, so the mean is still the true share of wins.

It takes about three minutes on two cores, and exits with 1 if the champion falls short by more
than two standard errors. `--seeds N` plays more or fewer games against one expert: the champion
plays each seed from each seat.
"""

import os
import sys
import tempfile
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from math import sqrt
from statistics import fmean, stdev

import numpy as np

from tests.benchmarks.bounds import report
from yahtzee_tui import paths
from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.cache import load_solution
from yahtzee_tui.coach.forecast import estimated, followed, spread, transitions
from yahtzee_tui.coach.winning import advise_to_win, average, beating, chance_to_win
from yahtzee_tui.engine import RULE_SETS, Game, Level, Player, Setup

LEAST_SHARE = {"house": 51.7, "yatzy": 52.0}
SEEDS_AGAINST_ONE = 120
SEEDS_AGAINST_THREE = 8
FOLLOWED = 5  # open boxes


@cache
def solution_of(key):
    return load_solution(RULE_SETS[key])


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
    seat, cards, state_of = game.seat, game.cards, solution.space.state_of
    game = game.roll()
    while game.dice:
        game = game.play(choose(Level.EXPERT, game.position, solution))

    state = np.array([state_of(cards[seat])])
    gains, after = solution.space.outcomes(state)
    way = followed if len(cards[seat].open_boxes) <= FOLLOWED else estimated
    later = way(solution, np.unique(after[np.isfinite(gains)]))
    finals = [np.pad(spread(solution, state_of(card), False), (card.total, 0)) for card in cards]

    def share_with(chances, card):
        finals[seat] = np.pad(chances.astype(float), (card.total, 0))
        return average(beating(finals[:champion] + finals[champion + 1 :]), finals[champion])

    before = later.a_turn_earlier(state, transitions(solution, state)).chances[0]
    now = later.chances[later.rows_of(state_of(game.cards[seat]))]
    return game, share_with(now, game.cards[seat]) - share_with(before, cards[seat])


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


def share_of_seed(key, seats, seed):
    results = (result_without_luck(solution_of(key), seats, seat, seed) for seat in range(seats))
    return 100 * fmean(results)


def measure(pool, key, seats, seeds):
    """The champion's share in percent, and its standard error."""
    shares = list(pool.map(partial(share_of_seed, key, seats), range(seeds)))
    share, error = fmean(shares), stdev(shares) / sqrt(seeds)
    print(f"{key:12}{seats - 1:8}{seats * seeds:8}{share:9.2f}% ± {error:.2f}", flush=True)
    return share, error


def main(keys, seeds):
    print(f"{'rules':12}{'experts':>8}{'games':>8}{'share':>10}")
    bounds = {}
    with tempfile.TemporaryDirectory() as home:
        os.environ[paths.HOME_VARIABLE] = home
        for key in keys or LEAST_SHARE:
            solution_of(key)
            with ProcessPoolExecutor() as pool:
                share, error = measure(pool, key, 2, seeds)
                of_four, _error = measure(pool, key, 4, SEEDS_AGAINST_THREE)
            least = LEAST_SHARE.get(key, 50)
            verdict = f"{key}: {share:.2f}% ± {error:.2f} against one expert (at least {least})"
            bounds[verdict] = share + 2 * error >= least
            bounds[f"{key}: {of_four:.2f}% against three (over 25)"] = of_four > 25
    return report(bounds)


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("keys", nargs="*", metavar="RULES")
    parser.add_argument("--seeds", type=int, default=SEEDS_AGAINST_ONE)
    sys.exit(main(**vars(parser.parse_args())))
