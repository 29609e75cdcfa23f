"""Rule sets, as values. Everything else asks them, and holds no rule of its own."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from yahtzee_tui.engine.boxes import (
    UPPER_BOXES,
    UPPER_FACE,
    Alike,
    Anything,
    Box,
    FaceSum,
    FullHouse,
    Groups,
    Scoring,
    Straight,
)
from yahtzee_tui.engine.dice import HANDS, Dice, five_alike

UPPER_TARGET = 63


class Joker(Enum):
    """What five alike may do once the Yahtzee box is filled."""

    UPPER_FORCED = auto()
    LOWER_FORCED = auto()
    ZERO_FORCED = auto()
    FREE = auto()


@dataclass(frozen=True)
class ExtraYahtzees:
    """The bonus and the joker for five alike.

    `paid` lists which of a player's Yahtzees earn the bonus, counting from 1. Without it, each
    one does while the Yahtzee box holds points.
    """

    bonus: int = 100
    paid: range | None = None
    forces_upper: bool = False
    forces_lower: bool = False

    def bonus_for(self, made_before: int, box_scored: bool) -> int:
        earned = box_scored if self.paid is None else made_before + 1 in self.paid
        return self.bonus if earned else 0

    def remembered(self, made: int, box_scored: bool) -> tuple[int, bool]:
        """The simplest history that earns the same bonuses from here on."""
        return (0, box_scored) if self.paid is None else (min(made, max(self.paid)), False)


@dataclass(frozen=True)
class RuleSet:
    key: str
    lower: tuple[tuple[Box, Scoring], ...]
    upper_bonus: int = 0
    extra_yahtzees: ExtraYahtzees | None = None

    @cached_property
    def scoring(self) -> dict[Box, Scoring]:
        """Every box, in card order."""
        return {box: FaceSum(face) for box, face in UPPER_FACE.items()} | dict(self.lower)

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        return tuple(self.scoring)

    @cached_property
    def lower_boxes(self) -> tuple[Box, ...]:
        return tuple(box for box, _ in self.lower)

    @cached_property
    def _scored_hands(self) -> dict[Dice, dict[Box, int]]:
        return {}

    def ordinary_points(self, dice: Dice) -> dict[Box, int]:
        """What `dice` score in every box, jokers aside. The result is shared: do not change it."""
        hand = tuple(sorted(dice))
        if hand not in self._scored_hands:
            self._scored_hands[hand] = {box: way.points(hand) for box, way in self.scoring.items()}
        return self._scored_hands[hand]

    def possible_points(self, box: Box) -> list[int]:
        return sorted({self.scoring[box].points(hand) for hand in HANDS})

    def joker(self, open_boxes: Collection[Box], dice: Dice) -> Joker | None:
        extra = self.extra_yahtzees
        if extra is None or Box.YAHTZEE in open_boxes or not five_alike(dice):
            return None
        if UPPER_BOXES[dice[0] - 1] in open_boxes:
            return Joker.UPPER_FORCED if extra.forces_upper else None
        if not any(box in open_boxes for box in self.lower_boxes):
            return Joker.ZERO_FORCED
        return Joker.LOWER_FORCED if extra.forces_lower else Joker.FREE

    def legal_points(self, open_boxes: Collection[Box], dice: Dice) -> dict[Box, int]:
        """The boxes that may take `dice`, in card order, each with its points."""
        joker = self.joker(open_boxes, dice)
        if joker is None:
            ordinary = self.ordinary_points(dice)
            return {box: points for box, points in ordinary.items() if box in open_boxes}
        allowed = {
            Joker.UPPER_FORCED: (UPPER_BOXES[dice[0] - 1],),
            Joker.LOWER_FORCED: self.lower_boxes,
        }.get(joker, self.boxes)
        return {box: self.scoring[box].joker_points(dice) for box in allowed if box in open_boxes}


_RETAIL_BOXES = (
    (Box.THREE_OF_A_KIND, Alike(3)),
    (Box.FOUR_OF_A_KIND, Alike(4)),
    (Box.FULL_HOUSE, FullHouse(fixed=25)),
    (Box.SMALL_STRAIGHT, Straight(4, fixed=30)),
    (Box.LARGE_STRAIGHT, Straight(5, fixed=40)),
    (Box.YAHTZEE, Alike(5, fixed=50)),
    (Box.CHANCE, Anything()),
)

HOUSE = RuleSet("house", _RETAIL_BOXES, 35, ExtraYahtzees(paid=range(2, 5), forces_upper=True))
OFFICIAL = RuleSet(
    "official", _RETAIL_BOXES, 35, ExtraYahtzees(forces_upper=True, forces_lower=True)
)
FREE_JOKER = RuleSet("free-joker", _RETAIL_BOXES, 35, ExtraYahtzees())
YATZY = RuleSet(
    "yatzy",
    (
        (Box.ONE_PAIR, Groups(2)),
        (Box.TWO_PAIRS, Groups(2, groups=2)),
        (Box.THREE_OF_A_KIND, Groups(3)),
        (Box.FOUR_OF_A_KIND, Groups(4)),
        (Box.SMALL_STRAIGHT, Straight(5, start=1, fixed=15)),
        (Box.LARGE_STRAIGHT, Straight(5, start=2, fixed=20)),
        (Box.FULL_HOUSE, FullHouse()),
        (Box.CHANCE, Anything()),
        (Box.YAHTZEE, Alike(5, fixed=50)),
    ),
    upper_bonus=50,
)
YACHT = RuleSet(
    "yacht",
    (
        (Box.FULL_HOUSE, FullHouse()),
        (Box.FOUR_OF_A_KIND, Groups(4)),
        (Box.SMALL_STRAIGHT, Straight(5, start=1, fixed=30)),
        (Box.LARGE_STRAIGHT, Straight(5, start=2, fixed=30)),
        (Box.CHANCE, Anything()),
        (Box.YAHTZEE, Alike(5, fixed=50)),
    ),
)

RULE_SETS = {rules.key: rules for rules in (HOUSE, OFFICIAL, FREE_JOKER, YATZY, YACHT)}
DEFAULT_RULES = HOUSE
