"""Which rules of thumb hold under a rule set, measured on a casual player's seeded games."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from yahtzee_tui.coach.advice import plan_turn
from yahtzee_tui.coach.holds import TIE, hand_number
from yahtzee_tui.coach.solution import Solution, remembered
from yahtzee_tui.coach.thumb import Thumb, Worth, casual_move, needs_a_zero, thumbs
from yahtzee_tui.engine import Box, Card, Choice, Dice, Keep, Position
from yahtzee_tui.engine.dice import DICE_COUNT, FACES

_GAMES = 40
_TRIES = 6  # of each turn: a card is slow to plan for, and more dice for it are quick
_AGREES_WITHIN = 0.1  # points
_LEAST_CASES = 20
_LEAST_AGREEMENT = 0.55
_TELLING_LOSS = 1.0
_ZEROS_NAMED = 4


class _Case(NamedTuple):
    position: Position
    casual: Choice
    losses: dict[Choice, float]


@remembered(1)
def measure(solution: Solution) -> tuple[Worth, ...]:
    """The rules of thumb that hold. The same rules always give the same figures."""
    cases = list(_cases(solution))
    worths = (_worth(thumb, cases) for thumb in thumbs(solution.rules, _cheapest(cases)))
    return tuple(filter(None, worths))


def _cases(solution: Solution) -> Iterator[_Case]:
    random, rules = Random(0), solution.rules
    for _game in range(_GAMES):
        card = Card(rules)
        while card.open_boxes:
            for _try in range(_TRIES):
                turn = list(_turn(solution, card, random))
                yield from turn
            position, box, _losses = turn[-1]
            card = card.enter(str(box), position.dice, position.served)


def _turn(solution: Solution, card: Card, random: Random) -> Iterator[_Case]:
    plan = plan_turn(solution, card)
    kept: Dice = ()
    for rolls_left in reversed(range(card.rules.rolls)):
        dice = tuple(sorted([*kept, *random.choices(FACES, k=DICE_COUNT - len(kept))]))
        position = Position(card, dice, rolls_left)
        worths = plan.choices(hand_number(dice), rolls_left)
        most, move = max(worth for _choice, worth in worths), casual_move(position)
        yield _Case(position, move, {choice: most - worth for choice, worth in worths})
        if not isinstance(move, Keep):
            return
        kept = move.faces


def _cheapest(cases: Sequence[_Case]) -> list[Box]:
    """The boxes in which a zero costs least on average, where nothing scores."""
    losses: dict[Box, list[float]] = defaultdict(list)
    for position, _casual, by_move in cases:
        for box in position.legal_points if needs_a_zero(position) else ():
            losses[box].append(by_move[box])
    return sorted(losses, key=lambda box: fmean(losses[box]))[:_ZEROS_NAMED]


def _worth(thumb: Thumb, cases: Sequence[_Case]) -> Worth | None:
    tried = [(case, move) for case in cases if (move := thumb.move(case.position))]
    if len(tried) < _LEAST_CASES:
        return None
    agreement = fmean(case.losses[move] <= _AGREES_WITHIN for case, move in tried)
    saving = sum(case.losses[case.casual] - case.losses[move] for case, move in tried)
    right = [(case, move) for case, move in tried if case.losses[move] < TIE]
    telling = [(case, move) for case, move in right if case.losses[case.casual] >= _TELLING_LOSS]
    if agreement < _LEAST_AGREEMENT or saving < -TIE or not right:
        return None
    case, move = min(telling or right, key=lambda each: _obscurity(each[0]))
    worse = case.casual if telling else None
    return Worth(thumb, agreement, saving / (_GAMES * _TRIES), case.position, move, worse)


def _obscurity(case: _Case) -> tuple[bool, int]:
    """An example is shown without its card, so the best has plain dice and comes early."""
    dice, card = case.position.dice, case.position.card
    return max(map(dice.count, dice)) > 2, len(card.filled)
