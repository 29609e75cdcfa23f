"""All that a player's future depends on between turns, in two independent halves.

The upper half is the open upper boxes and their sum so far. The lower half is the open lower
boxes and what the rules remember of earlier Yahtzees. Each numbers its states by how many boxes
are open, so that an entry always leads to a lower number in one of them.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from yahtzee_tui.coach.holds import HANDS
from yahtzee_tui.coach.turns import Indices, Values
from yahtzee_tui.engine import DEFAULT_RULES, UPPER_BOXES, Box, Card, Dice, RuleSet
from yahtzee_tui.engine.boxes import YAHTZEE
from yahtzee_tui.engine.dice import FIVE_ALIKE
from yahtzee_tui.engine.rules import YahtzeeHistory


class Step(NamedTuple):
    """An entry, with no more detail than it takes to tell the next state."""

    box: Box
    points: int
    five_alike: bool

    @classmethod
    def of(cls, box: Box, points: int, five_alike: bool) -> "Step":
        return cls(box, points if box in (*UPPER_BOXES, YAHTZEE) else 0, five_alike)


class Section(ABC):
    """A state is a bit mask of the open boxes, and a tally of what the filled ones left."""

    def __init__(self, rules: RuleSet, boxes: Sequence[Box]) -> None:
        self.rules = rules
        self._bits = {box: 1 << bit for bit, box in enumerate(boxes)}
        self._numbers: dict[tuple[int, int], int] = {}
        states: list[tuple[int, int]] = []
        for mask in sorted(range(1 << len(boxes)), key=int.bit_count):
            for equals in self._equal_tallies(mask):
                self._numbers |= {(mask, tally): len(states) for tally in equals}
                states.append((mask, equals[0]))
        self.masks, self.tallies = np.array(states).T

    def __len__(self) -> int:
        return len(self.masks)

    def number_of(self, card: Card) -> int:
        mask = sum(self._bits.get(box, 0) for box in card.open_boxes)
        return self._numbers[mask, self._tally_of(card)]

    def boxes_in(self, mask: int) -> set[Box]:
        return {box for box, bit in self._bits.items() if mask & bit}

    def is_open(self, box: Box) -> NDArray[np.bool_]:
        return np.asarray(self.masks & self._bits[box], np.bool_)

    def layers(self) -> list[range]:
        """The states with no box open, those with one, and so on."""
        sizes = np.bincount(np.bitwise_count(self.masks))
        return [range(end - size, end) for size, end in zip(sizes, sizes.cumsum(), strict=True)]

    def follow(self, steps: Sequence[Step]) -> tuple[Indices, Values]:
        """By step and state: the next state, and the bonus on the way; -inf for a filled box."""
        known = np.array(list(self._numbers))
        numbers = np.zeros(known.max(axis=0) + 1, np.intp)  # by mask and tally
        numbers[tuple(known.T)] = list(self._numbers.values())
        bits = np.array([[self._bits.get(step.box, 0)] for step in steps])
        tallies = np.array([self._tallies_after(step) for step in steps])
        bonuses = np.where(self.masks & bits == bits, self._bonuses(tallies), -np.inf)
        return numbers[self.masks & ~bits, tallies], bonuses.astype(np.float32)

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
        # Without a bonus the target means nothing, and must not change the cached arrays.
        self._target = (rules if rules.upper_bonus else DEFAULT_RULES).upper_target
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
            at_stake = self.rules.upper_bonus and too_small < len(to_come)
            groups.setdefault(too_small if at_stake else 0, []).append(tally)
        return groups.values()

    def _tally_of(self, card: Card) -> int:
        return min(card.upper_sum, self._target)

    def _tallies_after(self, step: Step) -> Indices:
        points = step.points if step.box in UPPER_BOXES else 0
        return np.asarray(np.minimum(self.tallies + points, self._target), np.intp)

    def _bonuses(self, tallies_after: Indices) -> Indices:
        earned = (self.tallies < self._target) & (tallies_after == self._target)
        return np.where(earned, self.rules.upper_bonus, 0)


class LowerSection(Section):
    """The tally numbers what the rules remember of a player's Yahtzees."""

    def __init__(self, rules: RuleSet) -> None:
        counts = range(len(rules.boxes) + 1)
        histories = map(YahtzeeHistory._make, product(counts, (False, True), counts))
        self._histories = sorted(set(map(rules.remembered, histories)))
        super().__init__(rules, rules.lower_boxes)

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
        return np.array([by_tally[tally] for tally in self.tallies.tolist()])


class _Entry(NamedTuple):
    """A box and its ordinary points, which many hands share.

    Five alike share with none, as their joker and their bonus depend on the state.
    """

    box: Box
    points: int
    five_alike: Dice | None


class StateSpace:
    """A state is a pair of numbers: that of the lower section, and that of the upper.

    `entry_of[box, hand]` is the row of `entry_values` for that hand in that box.
    """

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.lower, self.upper = LowerSection(rules), UpperSection(rules)
        self.shape = len(self.lower), len(self.upper)

        by_box = list(zip(*(_entries_for(rules, hand) for hand in HANDS), strict=True))
        distinct = dict.fromkeys(entry for row in by_box for entry in row)
        plain = [entry for entry in distinct if not entry.five_alike]
        entries = plain + [entry for entry in distinct if entry.five_alike]
        rows = {entry: row for row, entry in enumerate(entries)}
        self.entry_of = np.array([[rows[entry] for entry in row] for row in by_box])
        self._plain_points = np.array([entry.points for entry in plain], np.float32)

        steps = [Step.of(box, points, bool(alike)) for box, points, alike in entries]
        distinct_steps = list(dict.fromkeys(steps))
        self._step_of = np.array([distinct_steps.index(step) for step in steps])
        self._next_lower, self._lower_bonus = self.lower.follow(distinct_steps)
        self._next_upper, self._upper_bonus = self.upper.follow(distinct_steps)

        # Of the upper boxes, only that of their own face bears on where five alike may go.
        self._own_box_open = np.array([self.upper.is_open(box) for box in UPPER_BOXES])
        self._gains_if_open = self._five_alike_gains(own_box_open=True)
        self._gains_if_filled = self._five_alike_gains(own_box_open=False)

    def state_of(self, card: Card) -> tuple[int, int]:
        return self.lower.number_of(card), self.upper.number_of(card)

    def entry_values(
        self, to_come: Values, lower: slice, upper: slice | Indices, dtype: DTypeLike
    ) -> Values:
        """By entry and state of a block: what it earns plus `to_come` after it; -inf if illegal."""
        next_rows = self._next_lower[:, lower, None] * len(self.upper)
        futures = to_come.take(next_rows + self._next_upper[:, None, upper])
        futures = futures.astype(dtype, copy=False)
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
        """By entry and state: what it earns, -inf if illegal, and the state that it leads to.

        Here a state is one number, its place in a solution's flattened values.
        """
        lower, upper = np.divmod(states, len(self.upper))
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

    def fingerprint(self) -> bytes:
        """Changes with anything in the rules, or in the numbering, that a solution rests on."""
        arrays = (value for value in vars(self).values() if isinstance(value, np.ndarray))
        return sha256(b"".join(array.tobytes() for array in arrays)).digest()

    def _five_alike_gains(self, own_box_open: bool) -> Values:
        """By box, face and lower state: the points and bonus of five alike, or -inf if barred."""
        masks = self.lower.masks
        if not self.rules.has_joker:  # then no box bears on another, and one card tells all
            masks = np.full_like(masks, masks.max())
        distinct_masks, row_of_state = np.unique(masks, return_inverse=True)
        by_mask = []
        for mask in distinct_masks.tolist():
            open_boxes = self.lower.boxes_in(mask).union(UPPER_BOXES)
            by_face = []
            for own_box, hand in zip(UPPER_BOXES, FIVE_ALIKE, strict=True):
                boxes = open_boxes if own_box_open else open_boxes - {own_box}
                legal = self.rules.legal_points(boxes, hand)
                by_face.append([legal.get(box, -np.inf) for box in self.rules.boxes])
            by_mask.append(by_face)
        gains = np.array(by_mask).T[..., row_of_state] + self.lower.yahtzee_bonuses()
        return np.ascontiguousarray(gains, np.float32)


def _entries_for(rules: RuleSet, hand: Dice) -> list[_Entry]:
    five_alike = hand if hand in FIVE_ALIKE else None
    return [_Entry(box, points, five_alike) for box, points in rules.ordinary_points(hand).items()]
