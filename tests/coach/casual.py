"""Rule sets of every kind, and the positions that a casual player meets under them."""

from functools import cache
from random import Random

from tests.rule_sets import random_rules
from yahtzee_tui.coach.solution import solve
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.coach.thumb import casual_move
from yahtzee_tui.engine import EXAMPLES, RULE_SETS, Game, Player, Setup

KINDS_OF_RULES = ["house", "yatzy", "generala", "forced-yatzy", *range(8)]


def solution_of(solutions, key):
    """A number stands for a generated rule set."""
    return solutions(key) if key in RULE_SETS else _solved(key)


@cache
def _solved(key):
    return solve(StateSpace(EXAMPLES.get(key) or random_rules(Random(key), boxes=3)))


def casual_positions(rules, games):
    for seed in range(games):
        game = Game.start(Setup(rules, (Player("Ann"),), seed))
        while not game.finished:
            game = game if game.dice else game.roll()
            yield game.position
            game = game.play(casual_move(game.position))
