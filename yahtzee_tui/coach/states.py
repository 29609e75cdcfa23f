"""A rule set as arrays: its states, and what each entry earns and leads to in each of them."""

from hashlib import sha256

import numpy as np

from yahtzee_tui.coach.holds import HANDS
from yahtzee_tui.coach.rolls import Values
from yahtzee_tui.coach.sections import LowerSection, Step, UpperSection
from yahtzee_tui.engine import UPPER_BOXES, Card, Dice, RuleSet
from yahtzee_tui.engine.dice import five_alike

_FIVE_ALIKE = [hand for hand in HANDS if five_alike(hand)]


class StateSpace:
    """A state is a pair of numbers: that of the lower section, and that of the upper.

    An entry is a box and the points that it takes. Five alike have entries of their own, one
    for each box and face, as their points depend on the state. `entry_of[box, hand]` numbers them.
    """

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.lower, self.upper = LowerSection(rules), UpperSection(rules)
        self.shape = len(self.lower), len(self.upper)

        # An entry is (box, points, the hand if it is five alike), and those of five alike go last.
        hands = [(rules.ordinary_points(hand), hand * five_alike(hand)) for hand in HANDS]
        grid = [[(box, points[box], alike) for points, alike in hands] for box in rules.boxes]
        distinct = dict.fromkeys(entry for row in grid for entry in row)
        entries = sorted(distinct, key=lambda entry: bool(entry[2]))
        numbers = {entry: number for number, entry in enumerate(entries)}
        self.entry_of = np.array([[numbers[entry] for entry in row] for row in grid])
        self._points = np.array([points for _, points, alike in entries if not alike], np.float32)

        steps = [Step.of(box, points, bool(alike)) for box, points, alike in entries]
        distinct_steps = list(dict.fromkeys(steps))
        self._step_of = np.array([distinct_steps.index(step) for step in steps])
        self._next_lower, self._lower_bonus = self.lower.follow(distinct_steps)
        self._next_upper, self._upper_bonus = self.upper.follow(distinct_steps)

        self._own_box_open = np.array([self.upper.is_open(box) for box in UPPER_BOXES])
        self._five_alike_gains = np.array([self._gains(is_open) for is_open in (False, True)])

    def state_of(self, card: Card) -> tuple[int, int]:
        return self.lower.number_of(card), self.upper.number_of(card)

    def entry_values(self, to_come: Values, lower: slice, upper: slice, dtype) -> Values:
        """By entry and state of a block: what it earns, plus `to_come` after it; -inf if illegal."""
        after = self._next_lower[:, lower, None] * len(self.upper) + self._next_upper[:, None, upper]
        futures = to_come.take(after).astype(dtype, copy=False)
        futures += self._lower_bonus[:, lower, None]
        futures += self._upper_bonus[:, None, upper]

        values = futures.take(self._step_of, axis=0)
        values[: len(self._points)] += self._points[:, None, None]
        if_filled, if_open = self._five_alike_gains[..., lower, None]
        gains = np.where(self._own_box_open[:, None, upper], if_open, if_filled)
        values[len(self._points) :] += gains.reshape(-1, *values.shape[1:])
        return values.reshape(len(values), -1)

    def fingerprint(self) -> bytes:
        """Changes with anything in the rules, or in the numbering, that a solution rests on."""
        arrays = (value for value in vars(self).values() if isinstance(value, np.ndarray))
        return sha256(b"".join(array.tobytes() for array in arrays)).digest()

    def _gains(self, own_box_open: bool) -> Values:
        """By box, face and lower state: the points and bonus of five alike, or -inf if barred."""
        by_mask = [
            [self._legal_points(mask, hand, own_box_open) for hand in _FIVE_ALIKE]
            for mask in range(self.lower.masks.max() + 1)
        ]
        gains = np.array(by_mask).T[..., self.lower.masks] + self.lower.yahtzee_bonuses()
        return np.ascontiguousarray(gains, np.float32)

    def _legal_points(self, lower_mask: int, hand: Dice, own_box_open: bool) -> list[float]:
        # Of the upper boxes, only that of the hand's own face bears on where five alike may go.
        open_boxes = self.lower.boxes_in(lower_mask).union(UPPER_BOXES)
        if not own_box_open:
            open_boxes.remove(UPPER_BOXES[hand[0] - 1])
        legal = self.rules.legal_points(open_boxes, hand)
        return [legal.get(box, -np.inf) for box in self.rules.boxes]
