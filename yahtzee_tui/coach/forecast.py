"""What playing for points will add to a card."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.states import Indices, Values
from yahtzee_tui.coach.turns import batches
from yahtzee_tui.engine import UPPER_BOXES, Card
from yahtzee_tui.engine.dice import FIVE_ALIKE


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


_NEGLIGIBLE = 1e-7
_CELLS_AT_ONCE = 8192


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


_FINEST_GRAIN = 3
_GRAINS_PER_BONUS = 50


class Estimates:
    """Points are counted in grains of several, which keeps the rows short."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        space = solution.space
        self._yahtzee_bonuses = space.lower.yahtzee_bonuses()
        self._grain = max(_FINEST_GRAIN, ceil(self._yahtzee_bonuses.max() / _GRAINS_PER_BONUS))
        self._lower_open, self._upper_open = space.lower.open_counts, space.upper.open_counts
        self._richest_lower, self._richest_upper = self._richest_states()
        every_lower, every_upper = map(np.arange, space.shape)
        self._lower = self._follower(
            self._joined(every_lower[:, None], self._richest_upper),
            self._beside_richest_upper,
            lambda states, turn: turn.gain - self._upper_gains(states, turn),
        )
        self._upper = self._follower(
            self._joined(self._richest_lower[:, None], every_upper),
            self._beside_richest_lower,
            self._upper_gains,
        )

    def spreads(self, states: Indices) -> Spreads:
        """`states` are sorted, and have the same number of boxes open."""
        boxes = int(self._open_boxes(states)[0])
        lower, upper = self._lower(boxes), self._upper(boxes)
        lower_rows = lower.chances[lower.rows_of(self._beside_richest_upper(states))]
        upper_rows = upper.chances[upper.rows_of(self._beside_richest_lower(states))]
        means = self._solution.values.take(states)
        rows = zip(lower_rows, upper_rows, means, strict=True)
        return Spreads(states, np.array([self._sum_with_mean(*row) for row in rows]))

    def _sum_with_mean(self, lower: Values, upper: Values, mean: float) -> Values:
        """The spread of the two together, in points."""
        chances: Values = np.convolve(lower, upper).astype(np.float64)
        chances /= chances.sum()
        points = np.arange(len(chances), dtype=np.float64) * self._grain
        points += mean - chances @ points
        tops = np.arange(len(chances) * self._grain) + 0.5
        at_most = np.interp(tops, points + self._grain / 2, chances.cumsum(), left=0)
        return np.asarray(np.diff(at_most, prepend=0), np.float32)

    def _follower(
        self,
        states: Indices,
        simplified: Callable[[Indices], Indices],
        gains: Callable[[Indices, Transitions], Indices],
    ) -> Callable[[int], Spreads]:
        """Gives the spreads of one section's `gains`, by the number of open boxes."""
        states = np.sort(states, axis=None)
        states = states[(self._solution.values.take(states) > 0) | (self._open_boxes(states) == 0)]
        open_boxes = self._open_boxes(states)

        @cache
        def spreads(boxes: int) -> Spreads:
            layer = states[open_boxes == boxes]
            if not boxes:
                return Spreads.of_full_cards(layer)
            later = spreads(boxes - 1)
            turn = transitions(self._solution, layer)
            grains = np.rint(gains(layer, turn) / self._grain).astype(np.intp)
            turn = turn._replace(gain=grains, after=simplified(turn.after))
            return later.a_turn_earlier(layer, turn)

        return spreads

    def _upper_gains(self, states: Indices, turn: Transitions) -> Indices:
        """The Yahtzee bonus goes with the lower section, whose state remembers the Yahtzees."""
        ways = self._solution.space.ways
        is_upper = np.array([way.box in UPPER_BOXES for way in ways])
        is_five_alike = np.array([way.dice in FIVE_ALIKE for way in ways])
        bonuses = self._yahtzee_bonuses[self._split(states)[0]][turn.start]
        gains = turn.gain - np.where(is_five_alike[turn.entry], bonuses, 0)
        return np.where(is_upper[turn.entry], gains, 0)

    def _richest_states(self) -> tuple[Indices, Indices]:
        """By the number of open boxes: each section's state with the most points to come."""
        space, values = self._solution.space, self._solution.values
        lower = [_richest_of(layer, values.max(axis=1)) for layer in space.lower.layers()]
        upper = [_richest_of(layer, values.max(axis=0)) for layer in space.upper.layers()]
        return np.array(lower), np.array(upper)

    def _beside_richest_upper(self, states: Indices) -> Indices:
        lower, upper = self._split(states)
        return self._joined(lower, self._richest_upper[self._upper_open[upper]])

    def _beside_richest_lower(self, states: Indices) -> Indices:
        lower, upper = self._split(states)
        return self._joined(self._richest_lower[self._lower_open[lower]], upper)

    def _open_boxes(self, states: Indices) -> Indices:
        lower, upper = self._split(states)
        return np.asarray(self._lower_open[lower] + self._upper_open[upper])

    def _split(self, states: Indices) -> tuple[Indices, Indices]:
        return np.divmod(states, len(self._upper_open))

    def _joined(self, lower: Indices, upper: Indices) -> Indices:
        return lower * len(self._upper_open) + upper


def _richest_of(layer: range, worth: Values) -> int:
    return max(layer, key=lambda state: worth[state])


_ALWAYS_FOLLOWED = 4  # open boxes
# A state takes some work for its turn, and more for each point that one turn can add to its spread.
_WORK_OF_A_TURN = 50
_MOST_WORK = 500_000  # 2,500 states under `official`


class Standing(NamedTuple):
    """All that the end of a card depends on. A state is one number, as in `StateSpace.outcomes`."""

    state: int
    total: int


class Forecaster:
    """Remembers the spreads that were asked for last. Threads may share it."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        rules = solution.rules
        most_points = max(max(rules.possible_points(box)) for box in rules.boxes)
        self._most_states = _MOST_WORK // (_WORK_OF_A_TURN + most_points + rules.yahtzee_bonus)
        self._estimates = Estimates(solution)
        self.spreads_after = lru_cache(maxsize=16)(self._spreads_after)
        self.spread = lru_cache(maxsize=1024)(self._spread)  # a server has hundreds of cards

    def standing(self, card: Card) -> Standing:
        return Standing(self.solution.space.state_of(card), card.total)

    def final_totals(self, standing: Standing) -> Values:
        """The chance of each, from 0 upwards."""
        return np.pad(self.spread(standing.state), (standing.total, 0))

    def entries(self, state: int) -> tuple[Values, Indices]:
        """By entry: what it earns, -inf if it is illegal, and the state that it leads to."""
        gains, after = self.solution.space.outcomes(np.array([state]))
        return gains.ravel(), after.ravel()

    def open_boxes(self, state: int) -> int:
        return sum(mask.bit_count() for mask in self._masks(state))

    def _spread(self, state: int) -> Values:
        """The chance of each number of points to come."""
        if not self.open_boxes(state):
            return np.ones(1)
        states = np.array([state])
        spreads = self.spreads_after(state).a_turn_earlier(
            states, transitions(self.solution, states)
        )
        chances: Values = spreads.chances[0].astype(np.float64)
        chances /= chances.sum()
        return chances

    def _spreads_after(self, state: int) -> Spreads:
        """The spreads of all the states that an entry can lead to."""
        gains, after = self.entries(state)
        states = np.unique(after[np.isfinite(gains)])
        turns = self.open_boxes(state)
        if turns > _ALWAYS_FOLLOWED and self._states_ahead(state) > self._most_states:
            return self._estimates.spreads(states)
        return self._followed(states, turns - 1)

    def _followed(self, states: Indices, turns: int) -> Spreads:
        if not turns:
            return Spreads.of_full_cards(states)
        turn = transitions(self.solution, states)
        return self._followed(np.unique(turn.after), turns - 1).a_turn_earlier(states, turn)

    def _states_ahead(self, state: int) -> int:
        """No fewer than can be reached: all those with no other boxes open."""
        space = self.solution.space
        lower, upper = self._masks(state)
        lowers = np.count_nonzero(space.lower.masks | lower == lower)
        uppers = np.count_nonzero(space.upper.masks | upper == upper)
        return int(lowers * uppers)

    def _masks(self, state: int) -> tuple[int, int]:
        space = self.solution.space
        lower, upper = divmod(state, len(space.upper))
        return int(space.lower.masks[lower]), int(space.upper.masks[upper])


forecaster_for = lru_cache(maxsize=8)(Forecaster)
