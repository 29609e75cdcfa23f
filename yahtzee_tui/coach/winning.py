"""Playing to win: each player's chance, and the moves that make the most of one's own.

Rivals are taken to play for points. That gives each final total a payoff, from 0 for a loss to 1
for a win, and a turn is then planned on payoffs just as it otherwise is on points. The last value
of a payoff holds for all higher totals too.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple, TypeVar

import numpy as np

from yahtzee_tui.coach.advice import Advice, Outlook, TurnPlan, advise, outlook, outlook_under
from yahtzee_tui.coach.endgame import Arrivals, best_payoffs, states_ahead
from yahtzee_tui.coach.forecast import estimated, spread, transitions
from yahtzee_tui.coach.holds import WIN_TIE, hand_number
from yahtzee_tui.coach.reach import can_win
from yahtzee_tui.coach.solution import Solution, remembered
from yahtzee_tui.coach.states import Values
from yahtzee_tui.engine import Card, Keep, Position

_SLIM = 1e-9  # stands for a chance that the rules allow, but that is too small to work out
_POINTS_PER_WIN = 1e7  # so many that points only decide between equal chances
_LAST_TURNS = 3  # these are always swept, and the total after them is nearly known

_Item = TypeVar("_Item")


class _Standing(NamedTuple):
    """All that the end of a card depends on."""

    state: int
    total: int

    @classmethod
    def of(cls, solution: Solution, card: Card) -> "_Standing":
        return cls(solution.space.state_of(card), card.total)


class _Method(NamedTuple):
    """When and how finely to sweep, and what playing to win adds to playing for points before.

    That gain, some points and a factor on the odds, is fitted to exact sweeps.
    """

    most_turns: int
    most_states: int
    most_pairs: int
    extra_points: int
    odds_factor: float


# Steering toward a known total gains far more than steering toward a rival's unknown one.
_FOR_KNOWN_TOTAL = _Method(9, 14_000, 18_000, extra_points=2, odds_factor=1.22)
_FOR_UNKNOWN_TOTAL = _Method(8, 6_000, 7_000, extra_points=0, odds_factor=1.03)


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


def chance_to_win(solution: Solution, card: Card, rivals: Sequence[Card]) -> float:
    """That of a player who is about to roll, and follows `advise_to_win` from here on."""
    return _plans(solution, card, rivals, None).chance_before_rolling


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
    fine = any(len(card.open_boxes) <= _LAST_TURNS for card in cards)
    finals = [_final_totals(solution, _Standing.of(solution, card), fine) for card in cards]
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


def _final_totals(solution: Solution, standing: _Standing, fine: bool) -> Values:
    """The chance of each, from 0 upwards."""
    return np.pad(spread(solution, standing.state, fine), (standing.total, 0))


def _plans(solution: Solution, card: Card, rivals: Sequence[Card], target: int | None) -> _Plans:
    if target is not None and rivals:
        raise ValueError("rivals and a target do not go together")
    player, *others = (_Standing.of(solution, each) for each in (card, *rivals))
    return _plans_for(solution, player, tuple(sorted(others)), target)


@remembered(32)  # a turn asks after each of its rolls, and a server has many tables
def _plans_for(
    solution: Solution, player: _Standing, rivals: tuple[_Standing, ...], target: int | None
) -> _Plans:
    space = solution.space
    wins = _entry_chances(solution, player, rivals, target)
    gains, after = space.outcomes_of(player.state)
    points = gains + solution.values.take(after)
    return _Plans(
        TurnPlan(space, wins),
        TurnPlan(space, wins * _POINTS_PER_WIN + points),
        float(solution.turns.worth(wins[:, None])[0]),
    )


def _entry_chances(
    solution: Solution, player: _Standing, rivals: Sequence[_Standing], target: int | None
) -> Values:
    """By entry: the chance of winning after it, or -inf if it is illegal."""
    turns, *turns_of_rivals = (int(solution.space.open_counts(s.state)) for s in (player, *rivals))
    method = _FOR_UNKNOWN_TOTAL if any(turns_of_rivals) else _FOR_KNOWN_TOTAL
    fine = target is not None or min(turns, *turns_of_rivals) <= _LAST_TURNS
    if target is None:
        payoff = beating([_final_totals(solution, rival, fine) for rival in rivals])
    else:
        payoff = reaching(target)

    gains, after = solution.space.outcomes_of(player.state)
    legal = np.isfinite(gains)
    states, rows = np.unique(after[legal], return_inverse=True)
    arrivals = Arrivals(states, rows, player.total + gains[legal].astype(np.intp))
    entries = np.full(len(gains), -np.inf)
    if turns <= _LAST_TURNS:
        entries[legal] = best_payoffs(solution, payoff, arrivals, inf)
    elif turns <= method.most_turns and states_ahead(solution, player.state) <= method.most_states:
        entries[legal] = best_payoffs(solution, payoff, arrivals, method.most_pairs)
    else:
        payoff = payoff.take(np.arange(len(payoff)) + method.extra_points, mode="clip")
        spreads = estimated(solution, states).chances[rows].astype(float)
        finals = arrivals.totals[:, None] + np.arange(spreads.shape[1])
        rough = np.average(payoff.take(finals, mode="clip"), axis=1, weights=spreads)
        # The estimates rank the entries, and the card's own spread sets their level.
        entries[legal], turn = rough, transitions(solution, np.array([player.state]))
        level = _odds(average(payoff, _final_totals(solution, player, fine)))
        level /= _odds(np.average(entries[turn.entry], weights=turn.chance))
        raised = rough * level * method.odds_factor
        entries[legal] = raised / (raised + 1 - rough)
    return entries


def _odds(chance: float) -> float:
    """Padded, as a sample tells little about a chance near 0 or 1."""
    return (chance + 0.01) / (1.01 - chance)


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
