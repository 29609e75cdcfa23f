"""The boxes of a card, and the ways in which a box can score."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from yahtzee_tui.engine.refusal import Phrase

Box = str
"""The key of a box, such as `full-house`."""

YAHTZEE = "yahtzee"
UPPER_BOXES = ("ones", "twos", "threes", "fours", "fives", "sixes")
UPPER_FACE = {box: face for face, box in enumerate(UPPER_BOXES, start=1)}
STRAIGHTS = ("small-straight", "large-straight")
BUILT_IN_LABELS = {
    "ones": Phrase("Ones"),
    "twos": Phrase("Twos"),
    "threes": Phrase("Threes"),
    "fours": Phrase("Fours"),
    "fives": Phrase("Fives"),
    "sixes": Phrase("Sixes"),
    "one-pair": Phrase("One pair"),
    "two-pairs": Phrase("Two pairs"),
    "three-of-a-kind": Phrase("3 of a kind"),
    "four-of-a-kind": Phrase("4 of a kind"),
    "full-house": Phrase("Full house"),
    "small-straight": Phrase("Small straight"),
    "large-straight": Phrase("Large straight"),
    "yahtzee": Phrase("Yahtzee"),
    "chance": Phrase("Chance"),
}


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


class Sum(StrEnum):
    """Which dice a lower box adds up, if its points are not fixed."""

    ALL = "all"
    MATCHING = "matching"


@dataclass(frozen=True, kw_only=True)
class Pattern(Scoring):
    """A lower box. Dice that fit it score what it `pays`, and all others 0."""

    pays: int | Sum = Sum.ALL

    @abstractmethod
    def matching(self, dice: Sequence[int]) -> Sequence[int]:
        """The highest dice that make the pattern. Empty if `dice` do not fit it."""

    def points(self, dice: Sequence[int]) -> int:
        matching = self.matching(dice)
        return self._paid(dice, matching) if matching else 0

    def _paid(self, dice: Sequence[int], matching: Sequence[int]) -> int:
        if isinstance(self.pays, int):
            return self.pays
        return sum(dice if self.pays is Sum.ALL else matching)


class Anything(Pattern):
    def matching(self, dice: Sequence[int]) -> Sequence[int]:
        return dice


@dataclass(frozen=True)
class Alike(Pattern):
    """`groups` groups of at least `size` alike, each of its own face."""

    size: int
    groups: int = 1

    def matching(self, dice: Sequence[int]) -> Sequence[int]:
        faces = sorted(face for face in set(dice) if dice.count(face) >= self.size)
        return faces[-self.groups :] * self.size if len(faces) >= self.groups else ()


@dataclass(frozen=True)
class FullHouse(Pattern):
    """Three of one face, and two of another."""

    takes_five_alike: bool = False

    def matching(self, dice: Sequence[int]) -> Sequence[int]:
        sizes = set(map(dice.count, dice))
        return dice if sizes == {2, 3} or (self.takes_five_alike and sizes == {5}) else ()

    def joker_points(self, dice: Sequence[int]) -> int:
        return self._paid(dice, dice)


@dataclass(frozen=True)
class Straight(Pattern):
    """`length` faces in a row, which begin at `start` if that is given."""

    length: int
    start: int | None = None

    def matching(self, dice: Sequence[int]) -> Sequence[int]:
        starts = sorted(dice, reverse=True) if self.start is None else [self.start]
        runs = (range(low, low + self.length) for low in starts)
        return next((run for run in runs if set(run) <= set(dice)), ())

    def joker_points(self, dice: Sequence[int]) -> int:
        return self._paid(dice, dice[: self.length])
