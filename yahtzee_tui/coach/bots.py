"""The computer players. Each sees only the position, and always answers it the same way."""

from collections.abc import Callable, Iterator
from random import Random
from typing import TYPE_CHECKING

from yahtzee_tui.coach.casual import Greedy, choose_by_habit, sensible
from yahtzee_tui.coach.holds import first_best, hand_number
from yahtzee_tui.engine import Choice, Game, Level, Player, Position, RuleSet, Setup

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution

_WITHOUT_SOLUTION: dict[Level, Callable[[Position], Choice]] = {
    Level.EASY: choose_by_habit,
    Level.MEDIUM: Greedy(thrift=0.05).choose,
}
_HARD_FORESIGHT = 0.55


def needs_solution(level: Level) -> bool:
    return level not in _WITHOUT_SOLUTION


def choose(level: Level, position: Position, solution: "Solution | None") -> Choice:
    """The move of a computer player. `solution` may be None unless the level `needs_solution`."""
    if not needs_solution(level):
        return _WITHOUT_SOLUTION[level](position)
    if solution is None:
        raise ValueError(f"the {level} player needs a solution")
    # Imported here, so that the other levels play without NumPy.
    from yahtzee_tui.coach.advice import plan_turn
    from yahtzee_tui.coach.winning import advise_to_win

    if level is Level.CHAMPION and position.rivals:
        return advise_to_win(solution, position)[0].choice
    hand = hand_number(position.dice)
    if level in (Level.EXPERT, Level.CHAMPION):
        return plan_turn(solution, position.card).best(hand, position.rolls_left)
    choices = plan_turn(solution, position.card, _HARD_FORESIGHT).choices(hand, position.rolls_left)
    return first_best(sensible(position, choices))


def played_out(game: Game, level: Level, solution: "Solution | None") -> Game:
    """`game` at its end, if a computer player of `level` makes every move."""
    while not game.finished:
        game = game.play(choose(level, game.position, solution)) if game.dice else game.roll()
    return game


def simulate(
    level: Level, rules: RuleSet, games: int, seed: int, solution: "Solution | None"
) -> Iterator[int]:
    """The total of each game. Runs with different seeds share no games."""
    seeds = Random(str(seed))  # as a number, -1 would seed the same run as 1
    players = (Player(level, bot=level),)
    for _ in range(games):
        game = Game.start(Setup(rules, players, seed=seeds.getrandbits(64)))
        yield played_out(game, level, solution).card.total
