"""A rule set as arrays: its states, and what each entry earns and leads to in each of them.

A state is all that a player's future depends on between turns, in two independent halves. The
upper half is the open upper boxes and their sum so far. The lower half is the open lower boxes
and what the rules remember of earlier Yahtzees. Each numbers its states by how many boxes are
open, so that an entry always leads to a lower number in one of them.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_tui.coach.holds import HANDS
from yahtzee_tui.engine import UPPER_BOXES, YAHTZEE, BadInput, Box, Card, Dice, RuleSet
from yahtzee_tui.engine.dice import FIVE_ALIKE
from yahtzee_tui.engine.rules import YahtzeeHistory

Values = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]


class Way(NamedTuple):
    """One way to end a turn, as `Card.enter` takes it."""

    box: Box
    dice: Dice
    served: bool


class Step(NamedTuple):
    """An entry, with no more detail than it takes to tell the next state."""

    box: Box
    upper_points: int
    five_alike: bool


class Section(ABC):
    """A state is a bit mask of the open boxes, and a tally of what the filled ones left."""

    def __init__(self, rules: RuleSet, boxes: Sequence[Box]) -> None:
        self.rules = rules
        self._bits = {box: 1 << bit for bit, box in enumerate(boxes)}
        self._before = {box: self._mask_of(first) for box, first in _boxes_before(rules).items()}
        self._numbers: dict[tuple[int, int], int] = {}
        states: list[tuple[int, int]] = []
        for mask in sorted(filter(self._occurs, range(1 << len(boxes))), key=int.bit_count):
            for equals in self._equal_tallies(mask):
                self._numbers |= {(mask, tally): len(states) for tally in equals}
                states.append((mask, equals[0]))
        self.masks, self.tallies = np.array(states).T
        self.open_counts = np.bitwise_count(self.masks).astype(np.intp)

    def __len__(self) -> int:
        return len(self.masks)

    def number_of(self, card: Card) -> int:
        return self._numbers[self._mask_of(card.open_boxes), self._tally_of(card)]

    def boxes_in(self, mask: int) -> set[Box]:
        return {box for box, bit in self._bits.items() if mask & bit}

    def is_open(self, box: Box) -> NDArray[np.bool_]:
        return np.asarray(self.masks & self._bits[box], np.bool_)

    def layers(self) -> list[range]:
        """The states with no box open, those with one, and so on."""
        sizes = np.bincount(self.open_counts)
        return [range(end - size, end) for size, end in zip(sizes, sizes.cumsum(), strict=True)]

    def follow(self, steps: Sequence[Step]) -> tuple[Indices, Values]:
        """By step and state: the next state, and the bonus on the way; -inf for a barred box."""
        known = np.array(list(self._numbers))
        numbers = np.zeros(known.max(axis=0) + 1, np.intp)  # by mask and tally
        numbers[tuple(known.T)] = list(self._numbers.values())
        bits = np.array([[self._bits.get(step.box, 0)] for step in steps])
        before = np.array([[self._before[step.box]] for step in steps])
        tallies = np.array([self._tallies_after(step) for step in steps])
        bonuses = np.where(self.masks & (bits | before) == bits, self._bonuses(tallies), -np.inf)
        return numbers[self.masks & ~bits, tallies], bonuses.astype(np.float32)

    def _mask_of(self, boxes: Iterable[Box]) -> int:
        return sum(self._bits.get(box, 0) for box in boxes)

    def _occurs(self, mask: int) -> bool:
        return all(mask & bit or not mask & self._before[box] for box, bit in self._bits.items())

    @abstractmethod
    def _equal_tallies(self, mask: int) -> Iterable[list[int]]:
        """The tallies that can go with these open boxes, in groups that have one future."""

    @abstractmethod
    def _tally_of(self, card: Card) -> int: ...

    @abstractmethod
    def _tallies_after(self, step: Step) -> Indices: ...

    def _bonuses(self, tallies_after: Indices) -> Indices:
        return np.zeros_like(tallies_after)


class UpperSection(Section):
    """The tally is the upper sum, capped at the bonus's target."""

    def __init__(self, rules: RuleSet) -> None:
        self._target = rules.upper_target if rules.upper_bonus else 0
        self._sums = [{0}]  # by mask: what those boxes can add up to
        for box in UPPER_BOXES:
            points = rules.possible_points(box)
            self._sums += [{a + b for a in sums for b in points} for sums in self._sums]
        super().__init__(rules, UPPER_BOXES)

    def _equal_tallies(self, mask: int) -> Iterable[list[int]]:
        filled = (len(self._sums) - 1) ^ mask
        so_far, to_come = self._sums[filled], sorted(self._sums[mask])
        groups: dict[int, list[int]] = {}
        for tally in sorted({min(total, self._target) for total in so_far}):
            # Two sums have one future if the same sums to come leave both short of the target.
            # So do all sums that have earned the bonus, or that can no longer earn it.
            too_small = bisect_left(to_come, self._target - tally)
            groups.setdefault(too_small if too_small < len(to_come) else 0, []).append(tally)
        return groups.values()

    def _tally_of(self, card: Card) -> int:
        return min(card.upper_sum, self._target)

    def _tallies_after(self, step: Step) -> Indices:
        return np.asarray(np.minimum(self.tallies + step.upper_points, self._target), np.intp)

    def _bonuses(self, tallies_after: Indices) -> Indices:
        earned = (self.tallies < self._target) & (tallies_after == self._target)
        return np.where(earned, self.rules.upper_bonus, 0)


class LowerSection(Section):
    """The tally numbers what the rules remember of a player's Yahtzees."""

    def __init__(self, rules: RuleSet) -> None:
        counts = range(len(rules.boxes) + 1)
        histories = map(YahtzeeHistory._make, product(counts, (False, True), counts))
        self._histories = sorted(set(map(rules.remembered, histories)))
        # Sorted, so that rules that play alike number their states alike.
        super().__init__(rules, sorted(rules.lower_boxes))

    def yahtzee_bonuses(self) -> Indices:
        """By state: what five alike earn, whichever box takes them."""
        return self._by_state([self.rules.bonus_after(history) for history in self._histories])

    def _equal_tallies(self, mask: int) -> Iterable[list[int]]:
        box_open = YAHTZEE in self.boxes_in(mask)
        histories = enumerate(self._histories)
        return [[tally] for tally, history in histories if not (history.box_scored and box_open)]

    def _tally(self, history: YahtzeeHistory) -> int:
        return self._histories.index(self.rules.remembered(history))

    def _tally_of(self, card: Card) -> int:
        return self._tally(card.yahtzee_history)

    def _tallies_after(self, step: Step) -> Indices:
        return self._by_state([self._tally(self._after(step, past)) for past in self._histories])

    def _after(self, step: Step, history: YahtzeeHistory) -> YahtzeeHistory:
        if not step.five_alike:
            return history
        paid = 1 if self.rules.bonus_after(history) else 0
        scored = history.box_scored or step.box == YAHTZEE
        return YahtzeeHistory(history.made + 1, scored, history.bonuses_paid + paid)

    def _by_state(self, by_tally: list[int]) -> Indices:
        return np.asarray(np.take(by_tally, self.tallies), np.intp)


class StateSpace:
    """A state is a pair of numbers, the lower section's and the upper's, or its place in `shape`.

    Hands that score alike in a box share an entry, and `ways[entry]` is one of them.
    `entry_of[box, hand]` is a hand's entry, and `first_entry_of` the same on the first roll.
    """

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.lower, self.upper = LowerSection(rules), UpperSection(rules)
        self.shape = len(self.lower), len(self.upper)
        self._before = _boxes_before(rules)

        uses = [(box, False) for box in rules.boxes] + [(box, True) for box in rules.served_boxes]
        # Five alike share with no hand, as their joker and their bonus depend on the state.
        five_alike = [Way(box, hand, served) for box, served in uses for hand in FIVE_ALIKE]
        ways = [Way(box, hand, served) for box, served in uses for hand in HANDS]
        plain = {self._outcome(way): way for way in ways if way.dice not in FIVE_ALIKE}
        self.ways = [*plain.values(), *five_alike]
        rows = {self._outcome(way): row for row, way in enumerate(self.ways)}
        by_use = np.array([rows[self._outcome(way)] for way in ways]).reshape(len(uses), -1)
        self.entry_of, self.served_entry_of = np.split(by_use, [len(rules.boxes)])
        self.first_entry_of = self.entry_of.copy()
        self.first_entry_of[[*map(rules.boxes.index, rules.served_boxes)]] = self.served_entry_of
        self._plain_points = np.array([*map(self._points, plain.values())], np.float32)

        steps = [
            Step(way.box, self._points(way) * (way.box in UPPER_BOXES), way.dice in FIVE_ALIKE)
            for way in self.ways
        ]
        distinct_steps = list(dict.fromkeys(steps))
        self._step_of = np.array([distinct_steps.index(step) for step in steps])
        self._next_lower, self._lower_bonus = self.lower.follow(distinct_steps)
        self._next_upper, self._upper_bonus = self.upper.follow(distinct_steps)

        # Of the upper boxes, only that of their own face bears on where five alike may go.
        self._own_box_open = np.array([self.upper.is_open(box) for box in UPPER_BOXES])
        self._gains_if_open = self._five_alike_gains(uses, own_box_open=True)
        self._gains_if_filled = self._five_alike_gains(uses, own_box_open=False)

    def state_of(self, card: Card) -> int:
        if not self._in_order(card.open_boxes):
            raise BadInput("This card was not filled in the order that its rules ask for.")
        return self.lower.number_of(card) * len(self.upper) + self.upper.number_of(card)

    def halves(self, states: Indices | int) -> tuple[Indices, Indices]:
        lower, upper = np.divmod(states, len(self.upper))
        return lower, upper

    def open_counts(self, states: Indices | int) -> Indices:
        lower, upper = self.halves(states)
        return np.asarray(self.lower.open_counts[lower] + self.upper.open_counts[upper])

    def layers(self) -> list[tuple[range, range]]:
        """The states that can occur, in rectangles. Entries lead only to earlier ones."""
        return [
            (lower, upper)
            for lower, upper in product(self.lower.layers(), self.upper.layers())
            if self._in_order(
                self.lower.boxes_in(self.lower.masks[lower[0]])
                | self.upper.boxes_in(self.upper.masks[upper[0]])
            )
        ]

    def entry_values(self, to_come: Values, lower: slice, upper: slice) -> Values:
        """By entry and state of a block: what it earns plus `to_come` after it; -inf if illegal."""
        next_rows = self._next_lower[:, lower, None] * len(self.upper)
        futures = to_come.take(next_rows + self._next_upper[:, None, upper], mode="clip")
        futures += self._lower_bonus[:, lower, None]
        futures += self._upper_bonus[:, None, upper]

        values = futures.take(self._step_of, axis=0)
        plain, five_alike = values[: len(self._plain_points)], values[len(self._plain_points) :]
        plain += self._plain_points[:, None, None]
        five_alike += np.where(
            self._own_box_open[:, None, upper],
            self._gains_if_open[..., lower, None],
            self._gains_if_filled[..., lower, None],
        ).reshape(five_alike.shape)
        return values.reshape(len(values), -1)

    def outcomes(self, states: Indices) -> tuple[Values, Indices]:
        """By entry and state: what it earns, -inf if illegal, and the state that it leads to."""
        lower, upper = self.halves(states)
        after = self._next_lower.take(lower, 1) * len(self.upper) + self._next_upper.take(upper, 1)
        bonuses = self._lower_bonus.take(lower, 1) + self._upper_bonus.take(upper, 1)
        gains = bonuses.take(self._step_of, axis=0)
        plain, five_alike = np.split(gains, [len(self._plain_points)])
        plain += self._plain_points[:, None]
        five_alike += np.where(
            self._own_box_open.take(upper, -1),
            self._gains_if_open.take(lower, -1),
            self._gains_if_filled.take(lower, -1),
        ).reshape(five_alike.shape)
        return gains, after.take(self._step_of, axis=0)

    def outcomes_of(self, state: int) -> tuple[Values, Indices]:
        """The same for one state, by entry."""
        gains, after = self.outcomes(np.array([state]))
        return gains.ravel(), after.ravel()

    def _points(self, way: Way) -> int:
        return self.rules.ordinary_points(way.dice, way.served)[way.box]

    def _outcome(self, way: Way) -> Way | tuple[Box, int]:
        return way if way.dice in FIVE_ALIKE else (way.box, self._points(way))

    def _in_order(self, open_boxes: Collection[Box]) -> bool:
        filled = (box for box in self.rules.boxes if box not in open_boxes)
        return all(self._before[box].isdisjoint(open_boxes) for box in filled)

    def _five_alike_gains(self, uses: Sequence[tuple[Box, bool]], own_box_open: bool) -> Values:
        """By use of a box, face and lower state: the points and bonus, or -inf if barred."""
        masks = self.lower.masks
        if not self.rules.has_joker:  # then no box bears on another, and one card tells all
            masks = np.full_like(masks, masks.max())
        distinct_masks, row_of_state = np.unique(masks, return_inverse=True)
        cases = {(self._before[box], served) for box, served in uses}
        gains = []
        for mask in distinct_masks.tolist():
            open_boxes = self.lower.boxes_in(mask).union(UPPER_BOXES)
            for own_box, hand in zip(UPPER_BOXES, FIVE_ALIKE, strict=True):
                boxes = open_boxes if own_box_open else open_boxes - {own_box}
                legal = {
                    (before, served): self.rules.legal_points(boxes - before, hand, served)
                    for before, served in cases
                }
                gains += [legal[self._before[box], on].get(box, -np.inf) for box, on in uses]
        by_state = np.reshape(gains, (-1, len(FIVE_ALIKE), len(uses))).T[..., row_of_state]
        return np.ascontiguousarray(by_state + self.lower.yahtzee_bonuses(), np.float32)


def _boxes_before(rules: RuleSet) -> dict[Box, frozenset[Box]]:
    """For each box, those that the order wants filled first."""
    before: dict[Box, frozenset[Box]] = {}
    while allowed := rules.allowed_boxes([box for box in rules.boxes if box not in before]):
        before |= dict.fromkeys(allowed, frozenset(before))
    return before
