"""Solo games of a computer player, played through the engine."""

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from yahtzee_tui.coach.bots import played_out
from yahtzee_tui.engine import Game, Level, Player, RuleSet, Setup

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution


def simulate(
    level: Level, rules: RuleSet, games: int, seed: int, solution: "Solution | None"
) -> Iterator[int]:
    """The total of each game. Runs with different seeds share no games."""
    seeds = Random(str(seed))  # as a number, -1 would seed the same run as 1
    players = (Player(level, bot=level),)
    for _ in range(games):
        game = Game.start(Setup(rules, players, seed=seeds.getrandbits(64)))
        yield played_out(game, level, solution).card.total
