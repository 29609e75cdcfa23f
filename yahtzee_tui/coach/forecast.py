"""What playing for points will add to a card, as a spread: the chance of each number of points.

There are three ways to one. Near the end, every state is followed. Before, one card's spread is
sampled, which is accurate. The spreads of all the cards that a turn may lead to are estimated,
which is rougher but free of noise, so that it can tell two close moves apart.
"""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from yahtzee_tui.coach.solution import Solution, remembered
from yahtzee_tui.coach.states import Indices, Values
from yahtzee_tui.coach.turns import batches
from yahtzee_tui.engine import UPPER_BOXES, Card
from yahtzee_tui.engine.dice import FIVE_ALIKE

_NEGLIGIBLE = 1e-7
_CELLS_AT_ONCE = 8192

_ALWAYS_FOLLOWED = 4  # open boxes

# Divided by the turns left: chance has less and less time to smooth a sample out.
_SAMPLES = 1500
_FINE_SAMPLES = 8000
_STRATUM = 8  # points

_FINEST_GRAIN = 3
_GRAINS_PER_BONUS = 50


class Transitions(NamedTuple):
    """The ways in which turns end, in the order of the states that they start from."""

    start: Indices
    """A place among the states that were asked about."""
    entry: Indices
    gain: Indices
    after: Indices
    chance: Values


def transitions(solution: Solution, states: Indices) -> Transitions:
    """How a turn that is played for points ends, from each of `states`."""
    parts = []
    for batch in batches(len(states)):
        gains, after = solution.space.outcomes(states[batch])
        luck = gains + solution.values.take(after) - solution.values.take(states[batch])
        chances = solution.turns.chances(luck)
        start, entry = np.divmod(np.flatnonzero(chances.T > 0), len(chances))
        at = entry, start
        parts.append(
            (start + batch.start, entry, gains[at].astype(np.intp), after[at], chances[at])
        )
    return Transitions(*map(np.concatenate, zip(*parts, strict=True)))


def play_rounds(solution: Solution, games: int) -> Iterator[list[Card]]:
    """The cards of many games of best play after each round. The same call plays the same games."""
    random, space = np.random.default_rng(games), solution.space
    cards = [Card(solution.rules)] * games
    for _round in solution.rules.boxes:
        states, rows = np.unique([*map(space.state_of, cards)], return_inverse=True)
        turn = transitions(solution, states)
        passed = turn.chance.cumsum(dtype=float)  # each state's chances add 1 to it
        drawn = np.searchsorted(passed, rows + random.random(games))
        first, end = (np.searchsorted(turn.start, rows, side) for side in ("left", "right"))
        entries = turn.entry[drawn.clip(first, end - 1)].tolist()
        cards = [card.enter(*space.ways[entry]) for card, entry in zip(cards, entries, strict=True)]
        yield cards


class Spreads(NamedTuple):
    """A row of `chances` for each of `states`, which are sorted."""

    states: Indices
    chances: Values

    @classmethod
    def of_full_cards(cls, states: Indices) -> "Spreads":
        return cls(states, np.ones((len(states), 1), np.float32))

    def rows_of(self, states: Indices | int) -> Indices:
        return np.asarray(np.searchsorted(self.states, states))

    def a_turn_earlier(self, states: Indices, turn: Transitions) -> "Spreads":
        """The spreads of `states`, whose turns all end in the states of this one."""
        largest_gain = int(turn.gain.max())
        width = self.chances.shape[1] + largest_gain
        padded = np.pad(self.chances, ((0, 0), (largest_gain, largest_gain)))
        moved_up = sliding_window_view(padded, width, axis=1)[:, ::-1]  # by state and gain

        # A row of endings for each state, filled up with endings that have no chance.
        counts = np.bincount(turn.start)
        is_ending = np.arange(counts.max()) < counts[:, None]
        after, gain = np.zeros((2, *is_ending.shape), np.intp)
        chance = np.zeros(is_ending.shape, np.float32)
        after[is_ending], gain[is_ending] = self.rows_of(turn.after), turn.gain
        chance[is_ending] = turn.chance

        chances = np.empty((len(states), width), np.float32)
        by_count = np.argsort(counts)  # so that a batch has little filling
        for batch in batches(len(states), max(1, _CELLS_AT_ONCE // width)):
            rows = by_count[batch]
            at = rows, slice(counts[rows[-1]])
            chances[rows] = np.einsum("se,sep->sp", chance[at], moved_up[after[at], gain[at]])
        last = np.flatnonzero(chances.max(axis=0) > _NEGLIGIBLE)[-1]
        return Spreads(states, chances[:, : last + 1].copy())


def spread(solution: Solution, state: int, fine: bool) -> Values:
    """That of one state. It must be `fine` to be set against a total that is nearly known."""
    is_near_end = solution.space.open_counts(state) <= _ALWAYS_FOLLOWED
    return _spread(solution, state, None if is_near_end else _FINE_SAMPLES if fine else _SAMPLES)


@remembered(512)  # a server has hundreds of cards in play
def _spread(solution: Solution, state: int, samples: int | None) -> Values:
    states = np.array([state])
    if samples:
        chances = _sampled(solution, states, samples)
    else:
        chances = followed(solution, states).chances[0]
    return np.asarray(chances / chances.sum(dtype=float), float)


def followed(solution: Solution, states: Indices) -> Spreads:
    """The exact spreads of `states`, which are sorted and have the same number of boxes open."""
    if not solution.space.open_counts(states[0]):
        return Spreads.of_full_cards(states)
    turn = transitions(solution, states)
    return followed(solution, np.unique(turn.after)).a_turn_earlier(states, turn)


def _sampled(solution: Solution, states: Indices, samples: int) -> Values:
    """Plays on from a state with weighted pairs of a state and its points, thinned every turn."""
    points = np.zeros(1, np.intp)
    chances: Values = np.ones(1)
    for turns_left in range(int(solution.space.open_counts(states[0])), 0, -1):
        if len(states) > samples // turns_left:
            kept, chances = _thinned(solution, states, points, chances, samples // turns_left)
            states, points = states[kept], points[kept]
        distinct, rows = np.unique(states, return_inverse=True)
        turn = transitions(solution, distinct)
        by_state = np.bincount(turn.start)
        counts = by_state[rows]
        ways = np.arange(counts.sum()) + (by_state.cumsum()[rows] - counts.cumsum()).repeat(counts)
        states, points = turn.after[ways], points.repeat(counts) + turn.gain[ways]
        chances = chances.repeat(counts) * turn.chance[ways]
    return np.asarray(np.bincount(points, chances), float)


def _thinned(
    solution: Solution, states: Indices, points: Indices, chances: Values, count: int
) -> tuple[Indices, Values]:
    """The places and new chances of some pairs that stand for all. It takes no random numbers.

    They lie at even steps of chance, in an order that puts pairs of like prospects together.
    """
    expected = points + solution.values.take(states)
    keys = expected, solution.space.halves(states)[0], expected / _STRATUM
    order = np.lexsort([key.astype(np.uint16) for key in keys])  # the quickest type to sort
    passed = chances[order].cumsum()
    steps = (np.arange(count) + 0.5) * passed[-1] / count
    kept, times = np.unique(order[np.searchsorted(passed, steps)], return_counts=True)
    return kept, times / count


def estimated(solution: Solution, states: Indices) -> Spreads:
    """For `states` as in `followed`: the sections added as if independent, with the exact mean."""
    boxes, grain = int(solution.space.open_counts(states[0])), _grain(solution)
    sections = []
    for upper in (False, True):
        spreads = _section_spreads(solution, upper, boxes)
        sections.append(spreads.chances[spreads.rows_of(_beside_richest(solution, upper, states))])
    rows = []
    for lower_row, upper_row, mean in zip(*sections, solution.values.take(states), strict=True):
        chances = np.convolve(lower_row, upper_row).astype(float)
        chances /= chances.sum()
        points = np.arange(len(chances), dtype=float) * grain
        points += mean - chances @ points
        tops = np.arange(len(chances) * grain) + 0.5
        at_most = np.interp(tops, points + grain / 2, chances.cumsum(), left=0)
        rows.append(np.diff(at_most, prepend=0))
    return Spreads(states, np.array(rows, np.float32))


@remembered(32)
def _section_spreads(solution: Solution, upper: bool, boxes: int) -> Spreads:
    """Those of one section's points, in grains, for the states with so many boxes open in all."""
    space = solution.space
    layers = [
        (np.array(lower)[:, None] * len(space.upper) + np.array(uppers)).ravel()
        for lower, uppers in space.layers()
        if space.lower.open_counts[lower[0]] + space.upper.open_counts[uppers[0]] == boxes
    ]
    states = np.unique(_beside_richest(solution, upper, np.concatenate(layers)))
    if not boxes:
        return Spreads.of_full_cards(states)
    later, turn = _section_spreads(solution, upper, boxes - 1), transitions(solution, states)

    # The Yahtzee bonus goes with the lower section, whose state remembers the Yahtzees.
    is_upper = np.array([way.box in UPPER_BOXES for way in space.ways])[turn.entry]
    is_five_alike = np.array([way.dice in FIVE_ALIKE for way in space.ways])[turn.entry]
    bonuses = space.lower.yahtzee_bonuses()[space.halves(states)[0]][turn.start]
    upper_gains = (turn.gain - bonuses * is_five_alike) * is_upper
    grains = np.rint((upper_gains if upper else turn.gain - upper_gains) / _grain(solution))
    after = _beside_richest(solution, upper, turn.after)
    return later.a_turn_earlier(states, turn._replace(gain=grains.astype(np.intp), after=after))


def _beside_richest(solution: Solution, upper: bool, states: Indices) -> Indices:
    """Keeps one half of each state. The other becomes the richest with as many boxes open.

    That ranks moves better than a middling one does.
    """
    space = solution.space
    lowers, uppers = space.halves(states)
    if upper:
        lowers = _richest(solution, False)[lowers]
    else:
        uppers = _richest(solution, True)[uppers]
    return lowers * len(space.upper) + uppers


@remembered(2)
def _richest(solution: Solution, upper: bool) -> Indices:
    """For each state of a section, the one of its layer with the most points to come."""
    section = solution.space.upper if upper else solution.space.lower
    worth = solution.values.max(axis=0 if upper else 1)
    richest = np.array([layer[worth[layer].argmax()] for layer in section.layers()])
    return np.asarray(richest[section.open_counts])


def _grain(solution: Solution) -> int:
    """Estimates count points in grains of several, which keeps their rows short."""
    return max(_FINEST_GRAIN, ceil(solution.rules.yahtzee_bonus / _GRAINS_PER_BONUS))
