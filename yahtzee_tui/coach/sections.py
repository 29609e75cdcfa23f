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
from yahtzee_tui.engine import UPPER_BOXES, UPPER_TARGET, Box, Card, RuleSet


class Step(NamedTuple):
    """An entry, with no more detail than it takes to tell the next state."""

    box: Box
    points: int
    five_alike: bool

    @classmethod
    def of(cls, box: Box, points: int, five_alike: bool) -> "Step":
        return cls(box, points if box in (*UPPER_BOXES, Box.YAHTZEE) else 0, five_alike)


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
        self._sums = [{0}]  # by mask: what those boxes can add up to
        for box in UPPER_BOXES:
            points = rules.possible_points(box)
            self._sums += [{a + b for a in sums for b in points} for sums in self._sums]
        super().__init__(rules, UPPER_BOXES)

    def _equal_tallies(self, mask: int) -> Iterable[list[int]]:
        filled = (len(self._sums) - 1) ^ mask
        so_far, to_come = self._sums[filled], sorted(self._sums[mask])
        groups: dict[int, list[int]] = {}
        for tally in sorted({min(total, UPPER_TARGET) for total in so_far}):
            # A sum matters only by which sums to come fall short. None or all: it is settled.
            too_small = bisect_left(to_come, UPPER_TARGET - tally)
            at_stake = self.rules.upper_bonus and too_small < len(to_come)
            groups.setdefault(too_small if at_stake else 0, []).append(tally)
        return groups.values()

    def _tally_of(self, card: Card) -> int:
        return min(card.upper_sum, UPPER_TARGET)

    def _tallies_after(self, step: Step) -> Indices:
        points = step.points if step.box in UPPER_BOXES else 0
        return np.asarray(np.minimum(self.tallies + points, UPPER_TARGET), np.intp)

    def _bonuses(self, tallies_after: Indices) -> Indices:
        earned = (self.tallies < UPPER_TARGET) & (tallies_after == UPPER_TARGET)
        return np.where(earned, self.rules.upper_bonus, 0)


class LowerSection(Section):
    """The tally numbers a history: the Yahtzees made, and whether the Yahtzee box scored."""

    def __init__(self, rules: RuleSet) -> None:
        extra = rules.extra_yahtzees
        self._remembered = extra.remembered if extra else lambda made, scored: (0, False)
        histories = product(range(len(rules.boxes) + 1), (False, True))
        self._histories = sorted({self._remembered(*history) for history in histories})
        super().__init__(rules, rules.lower_boxes)

    def yahtzee_bonuses(self) -> Indices:
        """By state: what five alike earn, whichever box takes them."""
        extra = self.rules.extra_yahtzees
        bonuses = [extra.bonus_for(*history) if extra else 0 for history in self._histories]
        return self._by_state(bonuses)

    def _equal_tallies(self, mask: int) -> Iterable[list[int]]:
        box_open = Box.YAHTZEE in self.boxes_in(mask)
        histories = enumerate(self._histories)
        return [[tally] for tally, (_, scored) in histories if not (scored and box_open)]

    def _tally(self, made: int, scored: bool) -> int:
        return self._histories.index(self._remembered(made, scored))

    def _tally_of(self, card: Card) -> int:
        return self._tally(card.yahtzees, bool(card.filled.get(Box.YAHTZEE)))

    def _tallies_after(self, step: Step) -> Indices:
        scores = step.box is Box.YAHTZEE and step.points > 0
        after = [
            self._tally(made + step.five_alike, scored or scores)
            for made, scored in self._histories
        ]
        return self._by_state(after)

    def _by_state(self, by_tally: list[int]) -> Indices:
        return np.array([by_tally[tally] for tally in self.tallies.tolist()])
