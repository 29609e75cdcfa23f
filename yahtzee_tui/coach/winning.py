"""Playing to win: each player's chance, and the moves that make the most of one's own.

Rivals are taken to play for points. That makes a payoff of each final total, and a turn is then
planned on payoffs just as it otherwise is on points.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yahtzee_tui.coach import endgame, payoffs
from yahtzee_tui.coach.advice import Advice, Outlook, advise, outlook, outlook_under
from yahtzee_tui.coach.forecast import Forecaster, forecaster_for
from yahtzee_tui.coach.holds import hand_number
from yahtzee_tui.coach.payoffs import Standing
from yahtzee_tui.coach.plan import TurnPlan
from yahtzee_tui.coach.reach import can_win
from yahtzee_tui.coach.rolls import Values
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.ties import WIN_TIE
from yahtzee_tui.coach.turns import turn_worth
from yahtzee_tui.engine import Card, Keep, Position

_SLIM = 1e-9  # stands for a chance that the rules allow, but that is too small to work out
_POINTS_PER_WIN = 1e7  # so many that points only decide between equal chances


class _Plans(NamedTuple):
    chance: TurnPlan
    chance_then_points: TurnPlan


def chances(solution: Solution, cards: Sequence[Card]) -> tuple[float, ...]:
    """Each card's chance of winning, between turns. It is 0 or 1 only if the rules make it so.

    All play for points, but the last turn of the game is played to win.
    """
    if len(cards) == 1:
        return (1.0,)
    forecaster = forecaster_for(solution)
    standings = [_standing(forecaster, card) for card in cards]
    if sum(len(card.open_boxes) for card in cards) == 1:
        shares = _chances_in_last_turn(forecaster, standings)
    else:
        shares = [_chance_for_points(forecaster, standings, seat) for seat in range(len(cards))]
    for seat, card in enumerate(cards):
        if shares[seat] < WIN_TIE:
            shares[seat] = _SLIM if can_win(card, [*cards[:seat], *cards[seat + 1 :]]) else 0.0
    return tuple(share / sum(shares) for share in shares)


def advise_to_win(
    solution: Solution, position: Position, target: int | None = None
) -> tuple[Advice, ...]:
    """Every legal move, by its chance of beating the rivals or reaching `target`, then by points.

    With neither rivals nor a target, this is `advise`.
    """
    moves = advise(solution, position)
    plans = _plans(solution, position, target)
    if plans is None:
        return moves
    wins = dict(plans.chance.choices(hand_number(position.dice), position.rolls_left))
    ranked: list[Advice] = []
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
    plans = _plans(solution, position, target)
    if plans is None:
        return outlook(solution, position, keep)
    return outlook_under(plans.chance_then_points, position, keep)


def _without_rounding_error(chance: float) -> float:
    return min(round(chance, 9), 1.0)


def _standing(forecaster: Forecaster, card: Card) -> Standing:
    return Standing(forecaster.state_of(card), card.total)


def _chance_for_points(forecaster: Forecaster, standings: list[Standing], seat: int) -> float:
    payoff = payoffs.beating(forecaster, standings[:seat] + standings[seat + 1 :])
    finals = payoffs.final_totals(forecaster, standings[seat])
    return float((finals * payoff.take(np.arange(len(finals)), mode="clip")).sum())


def _chances_in_last_turn(forecaster: Forecaster, standings: list[Standing]) -> list[float]:
    """What the last player does not win goes to those who lead."""
    last = next(standing for standing in standings if forecaster.open_boxes(standing.state))
    others = [standing for standing in standings if standing is not last]
    entries = _entry_payoffs(forecaster, last, payoffs.beating(forecaster, others))
    chance = float(turn_worth(entries[:, None], forecaster.solution.space.entry_of)[0])
    lead = max(other.total for other in others)
    each = (1 - chance) / sum(other.total == lead for other in others)
    shares = [each if other.total == lead else 0.0 for other in others]
    shares.insert(standings.index(last), chance)
    return shares


def _plans(solution: Solution, position: Position, target: int | None) -> _Plans | None:
    if target is None and not position.rivals:
        return None
    if target is not None and position.rivals:
        raise ValueError("rivals and a target do not go together")
    forecaster = forecaster_for(solution)
    rivals = tuple(sorted(_standing(forecaster, card) for card in position.rivals))
    return _plans_for(solution, _standing(forecaster, position.card), rivals, target)


@lru_cache(maxsize=64)  # a turn asks after each of its rolls, and a server has many tables
def _plans_for(
    solution: Solution, player: Standing, rivals: tuple[Standing, ...], target: int | None
) -> _Plans:
    forecaster, space = forecaster_for(solution), solution.space
    payoff = payoffs.beating(forecaster, rivals) if target is None else payoffs.reaching(target)
    wins = _entry_payoffs(forecaster, player, payoff)
    gains, after = space.outcomes(np.array([player.state]))
    points = (gains + solution.values.take(after)).ravel()
    return _Plans(TurnPlan(space, wins), TurnPlan(space, wins * _POINTS_PER_WIN + points))


def _entry_payoffs(forecaster: Forecaster, player: Standing, payoff: Values) -> Values:
    """By entry: the payoff to expect after it, or -inf if it is illegal."""
    space = forecaster.solution.space
    gains, after = space.outcomes(np.array([player.state]))
    legal = np.isfinite(gains)
    states, totals = after[legal], player.total + gains[legal].astype(np.intp)
    turns = forecaster.open_boxes(player.state)
    entries = np.full(gains.shape, -np.inf)
    if turns <= endgame.MOST_TURNS:
        entries[legal] = endgame.best_payoffs(space, payoff, states, totals, turns - 1)
    else:
        spreads = forecaster.spreads_after(player.state)
        to_come = spreads.chances[spreads.rows_of(states)].astype(np.float64)
        finals = totals[:, None] + np.arange(to_come.shape[1])
        entries[legal] = np.average(payoff.take(finals, mode="clip"), axis=1, weights=to_come)
    return entries.ravel()
