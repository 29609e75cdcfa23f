"""Where a player's points go: the errors of some games, by kind."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from yahtzee_tui.coach.error_kinds import Kind, kind_of
from yahtzee_tui.storage.analyses import Slip

LEAST_GAMES = 5
LEAST_FOR_TREND = 10


@dataclass(frozen=True)
class Leak:
    """A kind of error. All costs are in points a game."""

    kind: Kind
    slips: tuple[Slip, ...]
    """The costliest first."""
    cost: float
    trend: tuple[float, float] | None
    """The cost in the earlier half of the games, and in the later; None with too few games."""


def leaks_in(games: Sequence[Sequence[Slip]]) -> list[Leak]:
    """From each game's errors, oldest game first. The costliest kind comes first."""
    by_kind: dict[Kind, list[tuple[int, Slip]]] = defaultdict(list)
    for number, slips in enumerate(games):
        for slip in slips:
            by_kind[kind_of(slip.position, slip.made, slip.best)].append((number, slip))
    leaks = (_leak(kind, numbered, len(games)) for kind, numbered in by_kind.items())
    return sorted(leaks, key=lambda leak: -leak.cost)


def _leak(kind: Kind, numbered: list[tuple[int, Slip]], games: int) -> Leak:
    def cost_in(numbers: range) -> float:
        return sum(slip.cost for number, slip in numbered if number in numbers) / len(numbers)

    trend = None
    if games >= LEAST_FOR_TREND:
        trend = cost_in(range(games // 2)), cost_in(range(games // 2, games))
    slips = sorted((slip for _number, slip in numbered), key=lambda slip: -slip.cost)
    return Leak(kind, tuple(slips), cost_in(range(games)), trend)
