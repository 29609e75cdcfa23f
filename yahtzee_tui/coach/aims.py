"""What each entry of a turn is worth to a player who aims to win, or to reach a target."""

from math import inf
from typing import NamedTuple

import numpy as np

from yahtzee_tui.coach import payoffs
from yahtzee_tui.coach.endgame import Arrivals, best_payoffs
from yahtzee_tui.coach.forecast import Forecaster, Standing
from yahtzee_tui.coach.rolls import Indices, Values

_ALWAYS_EXACT = 3  # open boxes


class _Method(NamedTuple):
    """How far to sweep exactly, and what playing to win is worth over playing for points before.

    That worth, some points and a factor on the odds, is fitted to exact sweeps.
    """

    most_turns: int
    most_ways: int
    extra_points: int
    odds_factor: float


# Steering toward a known total gains far more than steering toward a rival's unknown one.
_FOR_KNOWN_TOTAL = _Method(most_turns=7, most_ways=500_000, extra_points=2, odds_factor=1.15)
_FOR_UNKNOWN_TOTAL = _Method(most_turns=6, most_ways=400_000, extra_points=0, odds_factor=1.03)


class Aim(NamedTuple):
    """To beat the rivals, or else to end on at least the target."""

    rivals: tuple[Standing, ...]
    target: int | None = None


def entry_chances(forecaster: Forecaster, player: Standing, aim: Aim) -> Values:
    """By entry: the chance of achieving `aim` after it, or -inf if it is illegal."""
    if aim.target is None:
        payoff = payoffs.beating([forecaster.final_totals(rival) for rival in aim.rivals])
    else:
        payoff = payoffs.reaching(aim.target)
    rivals_play_on = any(forecaster.open_boxes(rival.state) for rival in aim.rivals)
    method = _FOR_UNKNOWN_TOTAL if rivals_play_on else _FOR_KNOWN_TOTAL

    gains, after = forecaster.entries(player.state)
    legal = np.isfinite(gains)
    states, rows = np.unique(after[legal], return_inverse=True)
    arrivals = Arrivals(states, rows, player.total + gains[legal].astype(np.intp))
    turns = forecaster.open_boxes(player.state)
    chances = None
    if turns <= method.most_turns:
        # More rivals leave less time for each: a review works through every seat's turns.
        most_ways = inf if turns <= _ALWAYS_EXACT else method.most_ways / max(len(aim.rivals), 1)
        chances = best_payoffs(forecaster.solution.space, payoff, arrivals, turns - 1, most_ways)
    if chances is None:
        spreads = forecaster.spreads_after(player.state).chances[rows]
        chances = _estimated(payoff, arrivals.totals, spreads, method)
    entries = np.full(len(gains), -np.inf)
    entries[legal] = chances
    return entries


def _estimated(payoff: Values, totals: Indices, spreads: Values, method: _Method) -> Values:
    finals = (totals + method.extra_points)[:, None] + np.arange(spreads.shape[1])
    for_points = np.average(payoff.take(finals, mode="clip"), axis=1, weights=spreads.astype(float))
    raised = for_points * method.odds_factor
    return np.asarray(raised / (raised + 1 - for_points))
