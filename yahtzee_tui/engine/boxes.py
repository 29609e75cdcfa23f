"""The boxes of a card, and how a lower box turns dice into points."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import combinations_with_replacement, permutations, product

from yahtzee_tui.engine.dice import DICE_COUNT, FACES, Dice
from yahtzee_tui.engine.refusal import Phrase

Box = str
"""The key of a box, such as `full-house`."""

YAHTZEE = "yahtzee"
UPPER_BOXES = ("ones", "twos", "threes", "fours", "fives", "sixes")
UPPER_FACE = {box: face for face, box in enumerate(UPPER_BOXES, start=1)}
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


class Sum(StrEnum):
    """Which dice a lower box adds up, if its points are not fixed."""

    ALL = "all"
    MATCHING = "matching"


@dataclass(frozen=True)
class Pattern:
    """A lower box, with the keys of a rule file. Dice that do not fit it score 0."""

    label: str = ""
    alike: tuple[int, ...] = ()
    """The dice must hold groups of at least these sizes, largest first."""
    same_face: bool = False
    faces: tuple[Dice, ...] = ()
    """The dice must include one of these."""
    pays: int | Sum = Sum.ALL
    plus: int = 0
    served: int = 0

    @cached_property
    def fitting(self) -> dict[Dice, int]:
        """Every sorted hand that fits, with the sum of the highest dice that make it fit."""
        size = len(self.alike)
        choices = product(FACES, repeat=size) if self.same_face else permutations(FACES, size)
        groups = {
            tuple(
                sorted(f for f, count in zip(faces, self.alike, strict=True) for _ in range(count))
            )
            for faces in choices
        }
        cores = {
            tuple((Counter(group) | Counter(faces)).elements())
            for group, faces in product(groups, self.faces or [()])
        }
        return {
            tuple(sorted(core + rest)): sum(core or rest)
            for core in sorted(cores, key=sum)
            if len(core) <= DICE_COUNT
            for rest in combinations_with_replacement(FACES, DICE_COUNT - len(core))
        }

    @property
    def takes_joker(self) -> bool:
        """A joker stands for any faces and for a full house, but not for two pairs."""
        one_group = len(self.alike) <= 1 or self.same_face
        return self.alike == (3, 2) or (bool(self.faces) and one_group)

    def points(self, hand: Dice, served: bool = False, joker: bool = False) -> int:
        """What a sorted hand scores. It is `served` if it came with the turn's first roll."""
        if joker and self.takes_joker:
            matching = hand[0] * max([sum(self.alike), *map(len, self.faces)])
        elif not (matching := self.fitting.get(hand, 0)):
            return 0
        paid = sum(hand) if self.pays is Sum.ALL else matching
        return (
            (self.pays if isinstance(self.pays, int) else paid) + self.plus + served * self.served
        )
