"""Payoffs: what each final total of a player is worth, from 0 for a loss to 1 for a win.

The last value of a payoff holds for all higher totals too.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from yahtzee_tui.coach.forecast import Forecaster
from yahtzee_tui.coach.rolls import Values


class Standing(NamedTuple):
    """All that the end of a card depends on."""

    state: int
    total: int


def reaching(target: int) -> Values:
    return np.append(np.zeros(max(target, 0)), 1)


def beating(forecaster: Forecaster, rivals: Sequence[Standing]) -> Values:
    """Against rivals who play for points. A win that k players share counts 1/k."""
    finals = [final_totals(forecaster, rival) for rival in rivals]
    length = max(map(len, finals)) + 1
    # By k and total: the chance that k rivals end level with it, and all the others below.
    level_with = np.zeros((len(rivals) + 1, length))
    level_with[0] = 1
    for final in finals:
        level = np.pad(final, (0, length - len(final)))
        one_more = level_with[:-1] * level
        level_with *= level.cumsum() - level
        level_with[1:] += one_more
    players = np.arange(1, len(level_with) + 1)
    return np.asarray((level_with / players[:, None]).sum(axis=0))


def final_totals(forecaster: Forecaster, standing: Standing) -> Values:
    """The chance of each, for a player who plays for points."""
    return np.pad(forecaster.spread(standing.state), (standing.total, 0))
