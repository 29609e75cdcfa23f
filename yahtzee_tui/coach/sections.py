"""All that a player's future depends on between turns, in two independent halves.

The upper half is the open upper boxes and their sum so far. The lower half is the open lower
boxes and what the rules remember of earlier Yahtzees. Each numbers its states by how many boxes
are open, so that an entry always leads to a lower number in one of them.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_tui.coach.rolls import Indices, Values
from yahtzee_tui.engine import DEFAULT_RULES, UPPER_BOXES, Box, Card, RuleSet
from yahtzee_tui.engine.boxes import YAHTZEE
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
