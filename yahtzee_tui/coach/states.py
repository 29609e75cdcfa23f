"""A rule set as arrays: its states, and what each entry earns and leads to in each of them."""

from hashlib import sha256
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from yahtzee_tui.coach.holds import HANDS
from yahtzee_tui.coach.rolls import Indices, Values
from yahtzee_tui.coach.sections import LowerSection, Step, UpperSection
from yahtzee_tui.engine import UPPER_BOXES, Box, Card, Dice, RuleSet
from yahtzee_tui.engine.dice import FIVE_ALIKE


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
