"""The boxes of a card, and the ways in which a box can score."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


class Box(StrEnum):
    ONES = "ones"
    TWOS = "twos"
    THREES = "threes"
    FOURS = "fours"
    FIVES = "fives"
    SIXES = "sixes"
    ONE_PAIR = "one-pair"
    TWO_PAIRS = "two-pairs"
    THREE_OF_A_KIND = "three-of-a-kind"
    FOUR_OF_A_KIND = "four-of-a-kind"
    FULL_HOUSE = "full-house"
    SMALL_STRAIGHT = "small-straight"
    LARGE_STRAIGHT = "large-straight"
    YAHTZEE = "yahtzee"
    CHANCE = "chance"


UPPER_BOXES = (Box.ONES, Box.TWOS, Box.THREES, Box.FOURS, Box.FIVES, Box.SIXES)
UPPER_FACE = {box: face for face, box in enumerate(UPPER_BOXES, start=1)}


class Scoring(ABC):
    """How one box turns dice into points."""

    @abstractmethod
    def points(self, dice: Sequence[int]) -> int: ...

    def joker_points(self, dice: Sequence[int]) -> int:
        return self.points(dice)


@dataclass(frozen=True)
class FaceSum(Scoring):
    """The dice that show `face`."""

    face: int

    def points(self, dice: Sequence[int]) -> int:
        return self.face * dice.count(self.face)


@dataclass(frozen=True)
class Groups(Scoring):
    """The highest `groups` groups of `size` alike, each of its own face: those dice only."""

    size: int
    groups: int = 1

    def points(self, dice: Sequence[int]) -> int:
        faces = sorted(face for face in set(dice) if dice.count(face) >= self.size)
        return self.size * sum(faces[-self.groups :]) if len(faces) >= self.groups else 0


@dataclass(frozen=True, kw_only=True)
class Pattern(Scoring):
    """Dice that fit score `fixed` points, or without it the sum of all five."""

    fixed: int | None = None

    @abstractmethod
    def fits(self, dice: Sequence[int]) -> bool: ...

    def points(self, dice: Sequence[int]) -> int:
        return self.joker_points(dice) if self.fits(dice) else 0

    def joker_points(self, dice: Sequence[int]) -> int:
        return sum(dice) if self.fixed is None else self.fixed


@dataclass(frozen=True)
class Anything(Pattern):
    def fits(self, dice: Sequence[int]) -> bool:
        return True


@dataclass(frozen=True)
class Alike(Pattern):
    at_least: int

    def fits(self, dice: Sequence[int]) -> bool:
        return max(map(dice.count, dice)) >= self.at_least


@dataclass(frozen=True)
class FullHouse(Pattern):
    def fits(self, dice: Sequence[int]) -> bool:
        return set(map(dice.count, dice)) == {2, 3}


@dataclass(frozen=True)
class Straight(Pattern):
    """`length` faces in a row, which begin at `start` if that is given."""

    length: int
    start: int | None = None

    def fits(self, dice: Sequence[int]) -> bool:
        starts = dice if self.start is None else (self.start,)
        return any(set(range(low, low + self.length)) <= set(dice) for low in starts)
