"""One way to settle ties, so that rounding never decides between two equal choices."""

from collections.abc import Sequence

from yahtzee_tui.engine import Choice

TIE = 1e-4  # points; a solution holds float32, so closer values may differ by rounding alone
WIN_TIE = 1e-6  # the same for chances of winning


def first_best(choices: Sequence[tuple[Choice, float]]) -> Choice:
    """The first of the choices that are worth the most."""
    most = max([worth for _, worth in choices])
    return next(choice for choice, worth in choices if most - worth < TIE)
