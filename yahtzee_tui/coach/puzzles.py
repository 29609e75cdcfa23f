"""Instructive positions: those of best play in which a tempting move goes wrong."""

from collections.abc import Iterator
from random import Random

from yahtzee_tui.coach.advice import advise
from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.error_kinds import Kind, kind_of
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.engine import Game, Level, Player, Position, Setup

_LEAST_LOSS = 1.0  # points
_MOST_GAMES = 60


def instructive_positions(
    solution: Solution, seed: int, kind: Kind | None = None
) -> Iterator[Position]:
    """At most one of a turn, and at most two of a game, so that the cards differ.

    The medium computer player's move is the tempting one; or the next best, if it is of `kind`.
    """
    random = Random(seed)
    for _ in range(_MOST_GAMES):
        game = Game.start(Setup(solution.rules, (Player(Level.EXPERT),), random.getrandbits(48)))
        by_round = {}
        while not game.finished:
            game = game if game.dice else game.roll()
            position = game.position
            best, *others = advise(solution, position)
            medium = choose(Level.MEDIUM, position, None)
            tempting = [move for move in others if move.choice == medium]
            if kind:
                tempting = [
                    move
                    for move in (*tempting, *others[:1])
                    if kind_of(position, move.choice, best.choice) is kind
                ]
            if any(move.loss >= _LEAST_LOSS for move in tempting):
                by_round[game.round] = position
            game = game.play(best.choice)
        yield from random.sample(list(by_round.values()), min(2, len(by_round)))
