"""Playing to win: each player's chance, and the moves that make the most of one's own.

Rivals are taken to play for points. That makes a payoff of each final total, and a turn is then
planned on payoffs just as it otherwise is on points.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import inf
from typing import NamedTuple, TypeVar

import numpy as np

from yahtzee_tui.coach.advice import Advice, Outlook, TurnPlan, advise, outlook, outlook_under
from yahtzee_tui.coach.forecast import Forecaster, Standing, forecaster_for
from yahtzee_tui.coach.holds import WIN_TIE, hand_number
from yahtzee_tui.coach.reach import can_win
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.states import Indices, Values
from yahtzee_tui.coach.turns import batches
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
    return [average(beating(_without(finals, seat)), final) for seat, final in enumerate(finals)]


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
def _plans_for(solution: Solution, player: Standing, aim: "Aim") -> _Plans:
    forecaster, space = forecaster_for(solution), solution.space
    wins = entry_chances(forecaster, player, aim)
    gains, after = forecaster.entries(player.state)
    points = gains + solution.values.take(after)
    return _Plans(
        TurnPlan(space, wins),
        TurnPlan(space, wins * _POINTS_PER_WIN + points),
        float(solution.turns.worth(wins[:, None])[0]),
    )


_ALWAYS_EXACT = 3  # open boxes


class _Method(NamedTuple):
    """How far to sweep exactly, and what playing to win is worth over playing for points before.

    That worth, some points and a factor on the odds, is fitted to exact sweeps.
    """

    most_turns: int
    most_ways: int
    extra_points: int
    odds_factor: float


# Steering toward a known total gains far more than steering toward a rival's unknown one.
_FOR_KNOWN_TOTAL = _Method(most_turns=7, most_ways=500_000, extra_points=2, odds_factor=1.15)
_FOR_UNKNOWN_TOTAL = _Method(most_turns=6, most_ways=400_000, extra_points=0, odds_factor=1.03)


class Aim(NamedTuple):
    """To beat the rivals, or else to end on at least the target."""

    rivals: tuple[Standing, ...]
    target: int | None = None


def entry_chances(forecaster: Forecaster, player: Standing, aim: Aim) -> Values:
    """By entry: the chance of achieving `aim` after it, or -inf if it is illegal."""
    if aim.target is None:
        payoff = beating([forecaster.final_totals(rival) for rival in aim.rivals])
    else:
        payoff = reaching(aim.target)
    rivals_play_on = any(forecaster.open_boxes(rival.state) for rival in aim.rivals)
    method = _FOR_UNKNOWN_TOTAL if rivals_play_on else _FOR_KNOWN_TOTAL

    gains, after = forecaster.entries(player.state)
    legal = np.isfinite(gains)
    states, rows = np.unique(after[legal], return_inverse=True)
    arrivals = Arrivals(states, rows, player.total + gains[legal].astype(np.intp))
    turns = forecaster.open_boxes(player.state)
    chances = None
    if turns <= method.most_turns:
        # More rivals leave less time for each: a review works through every seat's turns.
        most_ways = inf if turns <= _ALWAYS_EXACT else method.most_ways / max(len(aim.rivals), 1)
        chances = best_payoffs(forecaster.solution, payoff, arrivals, turns - 1, most_ways)
    if chances is None:
        spreads = forecaster.spreads_after(player.state).chances[rows]
        chances = _estimated(payoff, arrivals.totals, spreads, method)
    entries = np.full(len(gains), -np.inf)
    entries[legal] = chances
    return entries


def _estimated(payoff: Values, totals: Indices, spreads: Values, method: _Method) -> Values:
    finals = (totals + method.extra_points)[:, None] + np.arange(spreads.shape[1])
    for_points = np.average(payoff.take(finals, mode="clip"), axis=1, weights=spreads.astype(float))
    raised = for_points * method.odds_factor
    return np.asarray(raised / (raised + 1 - for_points))


class Arrivals(NamedTuple):
    """The ways to arrive between two turns. Many of them lead to one state and total."""

    states: Indices
    rows: Indices
    """For each way, its place in `states`."""
    totals: Indices


def best_payoffs(
    solution: Solution, payoff: Values, arrivals: Arrivals, turns: int, most_ways: float
) -> Values | None:
    """By way of arriving: the payoff that best play of the last `turns` averages.

    None if some turn can end in more than `most_ways`.
    """
    if not turns:
        return payoff.take(arrivals.totals, mode="clip").astype(np.float32)
    rows, totals, pair_of_way = _distinct_pairs(arrivals, len(payoff) - 1)
    gains, after = solution.space.outcomes(arrivals.states)
    legal = np.isfinite(gains)
    if legal.sum(axis=0)[rows].sum() > most_ways:
        return None

    next_arrivals = _after_entries(gains, after, rows, totals)
    later = best_payoffs(solution, payoff, next_arrivals, turns - 1, most_ways)
    if later is None:
        return None

    worths, used = [], 0  # `later` has the ways of one pair after another
    for batch in batches(len(rows)):
        is_way = legal.T[rows[batch]]
        entries = np.full(is_way.shape, -np.inf, np.float32)
        ways = int(np.count_nonzero(is_way))
        entries[is_way] = later[used : used + ways]
        used += ways
        worths.append(solution.turns.worth(np.ascontiguousarray(entries.T)))
    return np.concatenate(worths)[pair_of_way]


def _after_entries(gains: Values, after: Indices, rows: Indices, totals: Indices) -> Arrivals:
    """Where each legal entry leads, for one pair of a row and a total after another."""
    legal = np.isfinite(gains)
    states = np.unique(after[legal])
    is_way = legal.T[rows]
    next_rows = np.searchsorted(states, after.T).astype(np.int32, order="C")
    points = np.where(legal, gains, 0).T.astype(np.int16, order="C")
    before = np.repeat(totals, is_way.sum(axis=1))
    return Arrivals(states, next_rows[rows][is_way].astype(np.intp), before + points[rows][is_way])


def _distinct_pairs(arrivals: Arrivals, enough: int) -> tuple[Indices, Indices, Indices]:
    """The rows and the totals of the distinct pairs, and which pair each way leads to."""
    totals = np.minimum(arrivals.totals, enough)
    least = totals.min()
    width = totals.max() - least + 1
    cells = arrivals.rows * width + totals - least
    reached = np.zeros(len(arrivals.states) * width, np.bool_)
    reached[cells] = True
    rows, above_least = np.divmod(np.flatnonzero(reached), width)
    return rows, least + above_least, reached.cumsum()[cells] - 1


def reaching(target: int) -> Values:
    return np.append(np.zeros(max(target, 0)), 1)


def beating(finals: Sequence[Values]) -> Values:
    """Given each rival's chance of each final total. A win that k players share counts 1/k."""
    length = max(map(len, finals)) + 1
    # By k and total: the chance that k rivals end level with it, and all the others below.
    level_with = np.zeros((len(finals) + 1, length))
    level_with[0] = 1
    for final in finals:
        level = np.pad(final, (0, length - len(final)))
        one_more = level_with[:-1] * level
        level_with *= level.cumsum() - level
        level_with[1:] += one_more
    players = np.arange(1, len(level_with) + 1)
    return np.asarray((level_with / players[:, None]).sum(axis=0))


def average(payoff: Values, final: Values) -> float:
    """Given the player's own chance of each final total."""
    return float((final * payoff.take(np.arange(len(final)), mode="clip")).sum())
