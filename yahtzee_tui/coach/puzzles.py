"""Instructive positions: those of best play in which a sensible rule of thumb goes wrong."""

from collections.abc import Iterator
from random import Random

from yahtzee_tui.coach.advice import advise
from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.engine import Game, Level, Player, Position, Setup

_LEAST_LOSS = 1.0  # points
_MOST_GAMES = 60


def instructive_positions(solution: Solution, seed: int) -> Iterator[Position]:
    """At most one of a turn, and at most two of a game, so that the cards differ."""
    random = Random(seed)
    for _ in range(_MOST_GAMES):
        game = Game.start(Setup(solution.rules, (Player(Level.EXPERT),), random.getrandbits(48)))
        by_round = {}
        while not game.finished:
            game = game if game.dice else game.roll()
            moves = advise(solution, game.position)
            tempting = choose(Level.MEDIUM, game.position, None)
            if next(move.loss for move in moves if move.choice == tempting) >= _LEAST_LOSS:
                by_round[game.round] = game.position
            game = game.play(moves[0].choice)
        yield from random.sample(list(by_round.values()), min(2, len(by_round)))
