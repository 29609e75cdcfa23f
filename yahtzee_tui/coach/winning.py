"""Playing to win: each player's chance, and the moves that make the most of one's own.

Rivals are taken to play for points. That makes a payoff of each final total, and a turn is then
planned on payoffs just as it otherwise is on points.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeVar

from yahtzee_tui.coach import payoffs
from yahtzee_tui.coach.advice import Advice, Outlook, advise, outlook, outlook_under
from yahtzee_tui.coach.aims import Aim, entry_chances
from yahtzee_tui.coach.forecast import Standing, forecaster_for
from yahtzee_tui.coach.holds import hand_number
from yahtzee_tui.coach.plan import TurnPlan
from yahtzee_tui.coach.reach import can_win
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.ties import WIN_TIE
from yahtzee_tui.coach.turns import worth_by_entries
from yahtzee_tui.engine import Card, Keep, Position

_SLIM = 1e-9  # stands for a chance that the rules allow, but that is too small to work out
_POINTS_PER_WIN = 1e7  # so many that points only decide between equal chances

_Item = TypeVar("_Item")


class _Plans(NamedTuple):
    chance: TurnPlan
    chance_then_points: TurnPlan
    chance_before_rolling: float


def chances(solution: Solution, cards: Sequence[Card]) -> tuple[float, ...]:
    """Each card's chance of winning, between turns. It is 0 or 1 only if the rules make it so.

    All play for points, but the last turn of the game is played to win.
    """
    if len(cards) == 1:
        return (1.0,)
    if sum(len(card.open_boxes) for card in cards) == 1:
        shares = _chances_in_last_turn(solution, cards)
    else:
        shares = _chances_for_points(solution, cards)
    for seat, card in enumerate(cards):
        if shares[seat] < WIN_TIE:
            shares[seat] = _SLIM if can_win(card, _without(cards, seat)) else 0.0
    return tuple(share / sum(shares) for share in shares)


def chance_to_win(
    solution: Solution, card: Card, rivals: Sequence[Card], target: int | None = None
) -> float:
    """That of a player who is about to roll, and follows `advise_to_win` from here on."""
    return _plans(solution, card, rivals, target).chance_before_rolling


def advise_to_win(
    solution: Solution, position: Position, target: int | None = None
) -> tuple[Advice, ...]:
    """Every legal move, by its chance of beating the rivals or reaching `target`, then by points.

    With neither rivals nor a target, this is `advise`.
    """
    moves = advise(solution, position)
    if target is None and not position.rivals:
        return moves
    plans = _plans(solution, position.card, position.rivals, target)
    wins = dict(plans.chance.choices(hand_number(position.dice), position.rolls_left))
    ranked: list[Advice] = []  # in groups of equal chance, each in the order of `advise`
    while moves:
        most = max(wins[move.choice] for move in moves)
        equal = [move for move in moves if most - wins[move.choice] < WIN_TIE]
        ranked += [replace(move, win=_without_rounding_error(most)) for move in equal]
        moves = tuple(move for move in moves if most - wins[move.choice] >= WIN_TIE)
    return tuple(ranked)


def outlook_to_win(
    solution: Solution, position: Position, keep: Keep, target: int | None = None
) -> Outlook:
    """Where following `advise_to_win` ends the turn after `keep`."""
    if target is None and not position.rivals:
        return outlook(solution, position, keep)
    plans = _plans(solution, position.card, position.rivals, target)
    return outlook_under(plans.chance_then_points, position, keep)


def _without_rounding_error(chance: float) -> float:
    return min(round(chance, 9), 1.0)


def _without(items: Sequence[_Item], seat: int) -> list[_Item]:
    return [*items[:seat], *items[seat + 1 :]]


def _chances_for_points(solution: Solution, cards: Sequence[Card]) -> list[float]:
    forecaster = forecaster_for(solution)
    finals = [forecaster.final_totals(forecaster.standing(card)) for card in cards]
    return [
        payoffs.average(payoffs.beating(_without(finals, seat)), final)
        for seat, final in enumerate(finals)
    ]


def _chances_in_last_turn(solution: Solution, cards: Sequence[Card]) -> list[float]:
    """What the last player does not win goes to those who lead."""
    last = next(seat for seat, card in enumerate(cards) if card.open_boxes)
    others = _without(cards, last)
    chance = chance_to_win(solution, cards[last], others)
    totals = [card.total for card in others]
    each = (1 - chance) / totals.count(max(totals))
    shares = [each if total == max(totals) else 0.0 for total in totals]
    shares.insert(last, chance)
    return shares


def _plans(solution: Solution, card: Card, rivals: Sequence[Card], target: int | None) -> _Plans:
    if target is not None and rivals:
        raise ValueError("rivals and a target do not go together")
    standing = forecaster_for(solution).standing
    return _plans_for(solution, standing(card), Aim(tuple(sorted(map(standing, rivals))), target))


@lru_cache(maxsize=32)  # a turn asks after each of its rolls, and a server has many tables
def _plans_for(solution: Solution, player: Standing, aim: Aim) -> _Plans:
    forecaster, space = forecaster_for(solution), solution.space
    wins = entry_chances(forecaster, player, aim)
    gains, after = forecaster.entries(player.state)
    points = gains + solution.values.take(after)
    return _Plans(
        TurnPlan(space, wins),
        TurnPlan(space, wins * _POINTS_PER_WIN + points),
        float(worth_by_entries(wins[:, None], space.entry_of)[0]),
    )
