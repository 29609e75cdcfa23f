"""One player's card."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from types import MappingProxyType

from yahtzee_tui.engine.boxes import UPPER_BOXES, UPPER_FACE, YAHTZEE, Box
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, Dice, checked, five_alike
from yahtzee_tui.engine.refusal import IllegalMove
from yahtzee_tui.engine.rules import Joker, Order, RuleSet, YahtzeeHistory


@dataclass(frozen=True)
class Card:
    """The filled boxes, and what they do not tell: the Yahtzees made and the bonus for them."""

    rules: RuleSet = field(repr=False)
    filled: Mapping[Box, int] = field(default_factory=dict, hash=False)
    yahtzees: int = 0
    yahtzee_bonus: int = 0
    head_start: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "filled", MappingProxyType(dict(self.filled)))

    def __deepcopy__(self, _memo: object) -> "Card":
        return self  # it never changes, and its read-only mapping cannot be copied

    @cached_property
    def open_boxes(self) -> tuple[Box, ...]:
        return tuple(box for box in self.rules.boxes if box not in self.filled)

    @cached_property
    def allowed_boxes(self) -> tuple[Box, ...]:
        """The open boxes that the order lets the next turn fill."""
        return self.rules.allowed_boxes(self.open_boxes)

    @cached_property
    def upper_sum(self) -> int:
        return sum(self.filled.get(box, 0) for box in UPPER_BOXES)

    @property
    def upper_bonus(self) -> int:
        return self.rules.upper_bonus if self.upper_sum >= self.rules.upper_target else 0

    @property
    def lower_sum(self) -> int:
        return sum(self.filled.values()) - self.upper_sum

    @cached_property
    def total(self) -> int:
        """What counts for the win."""
        return self.head_start + self.score

    @cached_property
    def score(self) -> int:
        """What the dice earned, and so what counts in the records."""
        return sum(self.filled.values()) + self.upper_bonus + self.yahtzee_bonus

    @property
    def pace(self) -> int:
        """Points ahead of the filled upper boxes' share of the target, shared out by face."""
        faces = sum(face for box, face in UPPER_FACE.items() if box in self.filled)
        return self.upper_sum - ceil(self.rules.upper_target * faces / sum(FACES))

    @property
    def bonus_out_of_reach(self) -> bool:
        faces = sum(face for box, face in UPPER_FACE.items() if box not in self.filled)
        return self.upper_sum + DICE_COUNT * faces < self.rules.upper_target

    @property
    def proven_yahtzees(self) -> int:
        """The fewest Yahtzees that can have made these numbers."""
        upper = sum(self.filled.get(box) == DICE_COUNT * face for box, face in UPPER_FACE.items())
        return upper + bool(self.filled.get(YAHTZEE) and self.rules.has_yahtzee_box)

    @property
    def yahtzee_history(self) -> YahtzeeHistory:
        each = self.rules.yahtzee_bonus
        paid = self.yahtzee_bonus // each if each else 0
        return YahtzeeHistory(self.yahtzees, bool(self.filled.get(YAHTZEE)), paid)

    def legal_points(self, dice: Dice, served: bool = False) -> dict[Box, int]:
        return self.rules.legal_points(self.open_boxes, dice, served)

    def roll_matters(self, box: Box, dice: Dice) -> bool:
        """Whether `dice` score more in `box` if they came with the turn's first roll."""
        return self.legal_points(dice, served=True).get(box) != self.legal_points(dice).get(box)

    def joker(self, dice: Dice) -> Joker | None:
        return self.rules.joker(self.open_boxes, dice)

    def bonus_for(self, dice: Dice) -> int:
        """The Yahtzee bonus that `dice` earn, whichever box takes them."""
        return self.rules.bonus_after(self.yahtzee_history) if five_alike(dice) else 0

    def require_open(self, box: Box) -> None:
        """Raises IllegalMove unless `box` is open, and the order lets it be filled now."""
        if box in self.filled:
            raise IllegalMove("{box} is already filled.", box=self.rules.label(box))
        if box not in self.open_boxes:
            raise IllegalMove("These rules have no such box.")
        if box in self.allowed_boxes:
            return
        if self.rules.order is Order.UPPER_FIRST:
            raise IllegalMove("The upper boxes must be filled first.")
        due = self.rules.label(self.allowed_boxes[0])
        raise IllegalMove("The boxes are filled in order: {box} is next.", box=due)

    def points_in(self, box: Box, dice: Dice, served: bool = False) -> int:
        """What `dice` score in `box`. Raises IllegalMove if they may not go there."""
        self.require_open(box)
        legal = self.legal_points(checked(dice), served)
        if box not in legal:
            labels = [*map(self.rules.label, legal)]
            raise IllegalMove("The joker rule allows only: {boxes}.", boxes=labels)
        return legal[box]

    def enter(self, box: Box, dice: Dice, served: bool = False) -> "Card":
        points = self.points_in(box, dice, served)
        return Card(
            self.rules,
            {**self.filled, box: points},
            self.yahtzees + five_alike(dice),
            self.yahtzee_bonus + self.bonus_for(dice),
            self.head_start,
        )
