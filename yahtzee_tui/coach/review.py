"""A finished game, taken apart: total = par + luck - mistakes."""

from dataclasses import dataclass
from enum import StrEnum

from yahtzee_tui.coach.advice import advise
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.ties import TIE
from yahtzee_tui.engine import Choice, Dice, Entry, Game, Keep, Move, Position
from yahtzee_tui.engine.dice import faces_at


class Severity(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @staticmethod
    def of(cost: float) -> "Severity | None":
        cost += TIE  # an exact 2 may have been computed as 1.99999
        return next((severity for severity, least in _LEAST_COST.items() if cost >= least), None)


_LEAST_COST = {Severity.BLUNDER: 5.0, Severity.MISTAKE: 2.0, Severity.INACCURACY: 0.5}


@dataclass(frozen=True)
class RollLuck:
    """A roll, how it changed the expected final score, and what that was afterwards."""

    round: int
    dice: Dice
    luck: float
    expected: float


@dataclass(frozen=True)
class Decision:
    """A choice, what it gave up, and the expected final score afterwards.

    `best` is `made` whenever no move was better.
    """

    round: int
    position: Position
    made: Choice
    best: Choice
    cost: float
    expected: float

    @property
    def severity(self) -> Severity | None:
        return Severity.of(self.cost)


@dataclass(frozen=True)
class PlayerReview:
    """One player's game. `decisions[i]` answers `rolls[i]`."""

    total: int
    par: float
    luck: float
    mistakes: float
    rolls: tuple[RollLuck, ...]
    decisions: tuple[Decision, ...]

    @property
    def strength(self) -> float:
        """The score that these choices would have made with even luck."""
        return self.par - self.mistakes

    @property
    def luckiest(self) -> RollLuck:
        return max(self.rolls, key=lambda roll: roll.luck)

    @property
    def worst(self) -> Decision | None:
        worst = max(self.decisions, key=lambda decision: decision.cost)
        return worst if worst.cost else None

    @property
    def errors(self) -> tuple[Decision, ...]:
        """The decisions that have a severity, costliest first."""
        errors = (decision for decision in self.decisions if decision.severity)
        return tuple(sorted(errors, key=lambda decision: -decision.cost))

    @property
    def rounded(self) -> tuple[int, int, int]:
        """Par, luck and mistakes as whole numbers that add up: luck takes up the rounding."""
        par, mistakes = round(self.par), round(self.mistakes)
        return par, self.total - par + mistakes, mistakes

    @property
    def rounded_strength(self) -> int:
        """From the rounded figures, so that it agrees with those shown beside it."""
        par, _luck, mistakes = self.rounded
        return par - mistakes


def review(solution: Solution, game: Game) -> tuple[PlayerReview, ...]:
    """Each seat's review of a finished game whose dice the program rolled."""
    if not game.finished or game.setup.real_dice:
        raise ValueError("a review needs a finished game, with every roll on record")
    choices: list[list[tuple[int, Position, Choice]]] = [[] for _ in game.players]
    replay = Game.start(game.setup)
    for move in game.moves:
        if replay.dice:
            choices[replay.seat].append((replay.round, replay.position, _choice(move)))
        replay = replay.apply(move)
    return tuple(
        _review_seat(solution, card.total, made)
        for card, made in zip(game.cards, choices, strict=True)
    )


def _choice(move: Move) -> Choice:
    return move.box if isinstance(move, Entry) else Keep(faces_at(move.faces, move.kept))


def _review_seat(
    solution: Solution, total: int, choices: list[tuple[int, Position, Choice]]
) -> PlayerReview:
    rolls: list[RollLuck] = []
    decisions: list[Decision] = []
    for round_number, position, choice in choices:
        banked = position.card.total
        mid_turn = decisions and decisions[-1].round == round_number
        before_roll = (
            decisions[-1].expected if mid_turn else banked + solution.to_come(position.card)
        )
        moves = advise(solution, position)
        after_roll = banked + moves[0].to_come
        rolls.append(RollLuck(round_number, position.dice, after_roll - before_roll, after_roll))

        made = next(move for move in moves if move.choice == choice)
        best = moves[0].choice if made.loss else choice
        decisions.append(
            Decision(round_number, position, choice, best, made.loss, banked + made.to_come)
        )
    luck = sum(roll.luck for roll in rolls)
    mistakes = sum(decision.cost for decision in decisions)
    return PlayerReview(total, solution.expected, luck, mistakes, tuple(rolls), tuple(decisions))
