"""Payoffs: what each final total of a player is worth, from 0 for a loss to 1 for a win.

The last value of a payoff holds for all higher totals too.
"""

from collections.abc import Sequence

import numpy as np

from yahtzee_tui.coach.rolls import Values


def reaching(target: int) -> Values:
    return np.append(np.zeros(max(target, 0)), 1)


def beating(finals: Sequence[Values]) -> Values:
    """Given each rival's chance of each final total. A win that k players share counts 1/k."""
    length = max(map(len, finals)) + 1
    # By k and total: the chance that k rivals end level with it, and all the others below.
    level_with = np.zeros((len(finals) + 1, length))
    level_with[0] = 1
    for final in finals:
        level = np.pad(final, (0, length - len(final)))
        one_more = level_with[:-1] * level
        level_with *= level.cumsum() - level
        level_with[1:] += one_more
    players = np.arange(1, len(level_with) + 1)
    return np.asarray((level_with / players[:, None]).sum(axis=0))


def average(payoff: Values, final: Values) -> float:
    """Given the player's own chance of each final total."""
    return float((final * payoff.take(np.arange(len(final)), mode="clip")).sum())
