"""Rule sets, as values. Everything else asks them, and holds no rule of its own."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import NamedTuple

from yahtzee_tui.engine.boxes import (
    BUILT_IN_LABELS,
    UPPER_BOXES,
    UPPER_FACE,
    YAHTZEE,
    Alike,
    Anything,
    Box,
    FaceSum,
    FullHouse,
    Pattern,
    Scoring,
    Straight,
    Sum,
)
from yahtzee_tui.engine.dice import FIVE_ALIKE, HANDS, Dice, five_alike
from yahtzee_tui.engine.refusal import Phrase

CUSTOM_PREFIX = "custom:"
_FINGERPRINT_DIGITS = 16


class Family(Enum):
    """The game that a card comes from, which gives some boxes their labels."""

    YAHTZEE = auto()
    YATZY = auto()
    YACHT = auto()


_FAMILY_LABELS = {
    Family.YATZY: {YAHTZEE: Phrase("Yatzy")},
    Family.YACHT: {YAHTZEE: Phrase("Yacht"), "chance": Phrase("Choice")},
}


class JokerRule(StrEnum):
    NONE = "none"
    FREE = "free"
    UPPER_FIRST = "upper-first"  # their own upper box if it is open, and else any box
    FORCED = "forced"  # their own upper box, else a lower box, else an upper one


class Joker(Enum):
    """What five alike may do on a card whose Yahtzee box is filled."""

    UPPER_FORCED = auto()
    LOWER_FORCED = auto()
    ZERO_FORCED = auto()
    FREE = auto()


class YahtzeeHistory(NamedTuple):
    """All that a Yahtzee bonus can depend on."""

    made: int = 0
    box_scored: bool = False
    bonuses_paid: int = 0


@dataclass(frozen=True)
class RuleSet:
    """A built-in rule set has no `name`. A user's has one, and began as the built-in `base`."""

    base: str
    lower: tuple[tuple[Box, Pattern], ...]
    family: Family = Family.YAHTZEE
    upper_bonus: int = 0
    upper_target: int = 63
    yahtzee_bonus: int = 0
    yahtzee_bonus_limit: int | None = None
    yahtzee_bonus_needs_box: bool = True
    joker_rule: JokerRule = JokerRule.NONE
    name: str | None = None
    rolls: int = 3

    @property
    def key(self) -> str:
        """What the rules are called in JSON and CSV."""
        return self.base if self.name is None else CUSTOM_PREFIX + self.name

    @cached_property
    def fingerprint(self) -> str:
        """Equal for rules that play alike, whatever they are called. A built-in's is its key.

        Databases hold it, so it must stay the same from release to release.
        """
        for built_in in RULE_SETS.values():
            if self == built_in:
                return built_in.base
        effects = _effects(self)
        for built_in in RULE_SETS.values():
            if set(built_in.boxes) == set(self.boxes) and _effects(built_in) == effects:
                return built_in.base
        return sha256(effects.encode()).hexdigest()[:_FINGERPRINT_DIGITS]

    @cached_property
    def scoring(self) -> dict[Box, Scoring]:
        """Every box, in card order."""
        upper: dict[Box, Scoring] = {box: FaceSum(face) for box, face in UPPER_FACE.items()}
        return upper | dict(self.lower)

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        return tuple(self.scoring)

    @cached_property
    def lower_boxes(self) -> tuple[Box, ...]:
        return tuple(box for box, _ in self.lower)

    @cached_property
    def _scored_hands(self) -> dict[Dice, dict[Box, int]]:
        return {}

    def label(self, box: Box) -> Phrase | str:
        """What the box is called: a phrase of the catalogue, or else a user's text."""
        return _FAMILY_LABELS.get(self.family, {}).get(box, BUILT_IN_LABELS[box])

    def ordinary_points(self, dice: Dice) -> dict[Box, int]:
        """What `dice` score in every box, jokers aside. The result is shared: do not change it."""
        hand = tuple(sorted(dice))
        if hand not in self._scored_hands:
            self._scored_hands[hand] = {box: way.points(hand) for box, way in self.scoring.items()}
        return self._scored_hands[hand]

    def possible_points(self, box: Box) -> list[int]:
        """All that `box` can hold, jokers included."""
        return sorted(set(_outcomes(self.scoring[box], self.has_joker)))

    def example_dice(self, box: Box) -> Dice:
        """Dice that show what `box` is for: they score in it, and in few other lower boxes."""

        def merit(hand: Dice) -> tuple[bool, int, int]:
            points = self.ordinary_points(hand)
            misses = sum(not points[other] for other in self.lower_boxes)
            return points[box] > 0, misses, points[box]

        if face := UPPER_FACE.get(box):
            return max((hand for hand in HANDS if hand.count(face) == 3), key=merit)
        return max(HANDS, key=merit)

    @property
    def has_joker(self) -> bool:
        return self.joker_rule is not JokerRule.NONE

    @property
    def counts_yahtzees(self) -> bool:
        """Whether the bonus goes by the Yahtzees made, which the boxes do not show."""
        return bool(self.yahtzee_bonus) and not self.yahtzee_bonus_needs_box

    def bonus_after(self, history: YahtzeeHistory) -> int:
        """What five alike earn after `history`, whichever box takes them."""
        if self.yahtzee_bonus_needs_box:
            is_extra, paid = history.box_scored, history.bonuses_paid
        else:
            is_extra, paid = history.made > 0, history.made - 1
        limit = self.yahtzee_bonus_limit
        return self.yahtzee_bonus if is_extra and (limit is None or paid < limit) else 0

    def remembered(self, history: YahtzeeHistory) -> YahtzeeHistory:
        """The simplest history that earns the same bonuses from here on."""
        limit = self.yahtzee_bonus_limit or 0
        if self.counts_yahtzees:
            return YahtzeeHistory(made=min(history.made, 1 + limit))
        if self.bonus_after(history):
            return YahtzeeHistory(box_scored=True, bonuses_paid=min(history.bonuses_paid, limit))
        return YahtzeeHistory()

    def joker(self, open_boxes: Collection[Box], dice: Dice) -> Joker | None:
        if not self.has_joker or YAHTZEE in open_boxes or not five_alike(dice):
            return None
        if UPPER_BOXES[dice[0] - 1] in open_boxes:
            return None if self.joker_rule is JokerRule.FREE else Joker.UPPER_FORCED
        if not any(box in open_boxes for box in self.lower_boxes):
            return Joker.ZERO_FORCED
        return Joker.LOWER_FORCED if self.joker_rule is JokerRule.FORCED else Joker.FREE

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


@lru_cache(maxsize=256)
def _outcomes(scoring: Scoring, with_jokers: bool) -> tuple[int, ...]:
    """The points of every hand, and then those of every joker."""
    jokers = FIVE_ALIKE if with_jokers else ()
    return (*map(scoring.points, HANDS), *map(scoring.joker_points, jokers))


@lru_cache(maxsize=64)
def _effects(rules: RuleSet) -> str:
    """All that bears on play, as text. A rule that has no effect adds nothing."""
    lines = sorted(f"{box} {_outcomes(pattern, rules.has_joker)}" for box, pattern in rules.lower)
    if rules.upper_bonus:
        lines.append(f"upper bonus {rules.upper_bonus} at {rules.upper_target}")
    if rules.yahtzee_bonus:
        limit, needs_box = rules.yahtzee_bonus_limit, rules.yahtzee_bonus_needs_box
        lines.append(f"yahtzee bonus {rules.yahtzee_bonus}, limit {limit}, needs box {needs_box}")
    if rules.has_joker:
        lines.append(f"joker {rules.joker_rule}")
    return "\n".join(lines)


CLASSIC = RuleSet(
    "classic",
    (
        ("three-of-a-kind", Alike(3)),
        ("four-of-a-kind", Alike(4)),
        ("full-house", FullHouse(pays=25)),
        ("small-straight", Straight(4, pays=30)),
        ("large-straight", Straight(5, pays=40)),
        (YAHTZEE, Alike(5, pays=50)),
        ("chance", Anything()),
    ),
    upper_bonus=35,
)
OFFICIAL = replace(CLASSIC, base="official", yahtzee_bonus=100, joker_rule=JokerRule.FORCED)
FREE_JOKER = replace(OFFICIAL, base="free-joker", joker_rule=JokerRule.FREE)
HOUSE = replace(
    OFFICIAL,
    base="house",
    yahtzee_bonus_limit=3,
    yahtzee_bonus_needs_box=False,
    joker_rule=JokerRule.UPPER_FIRST,
)
YATZY = RuleSet(
    "yatzy",
    (
        ("one-pair", Alike(2, pays=Sum.MATCHING)),
        ("two-pairs", Alike(2, groups=2, pays=Sum.MATCHING)),
        ("three-of-a-kind", Alike(3, pays=Sum.MATCHING)),
        ("four-of-a-kind", Alike(4, pays=Sum.MATCHING)),
        ("small-straight", Straight(5, start=1, pays=15)),
        ("large-straight", Straight(5, start=2, pays=20)),
        ("full-house", FullHouse()),
        ("chance", Anything()),
        (YAHTZEE, Alike(5, pays=50)),
    ),
    Family.YATZY,
    upper_bonus=50,
)
YACHT = RuleSet(
    "yacht",
    (
        ("full-house", FullHouse()),
        ("four-of-a-kind", Alike(4, pays=Sum.MATCHING)),
        ("small-straight", Straight(5, start=1, pays=30)),
        ("large-straight", Straight(5, start=2, pays=30)),
        ("chance", Anything()),
        (YAHTZEE, Alike(5, pays=50)),
    ),
    Family.YACHT,
)
YACHT_DICE = RuleSet(
    "yacht-dice",
    (
        ("full-house", FullHouse(takes_five_alike=True)),
        ("four-of-a-kind", Alike(4)),
        ("small-straight", Straight(4, pays=15)),
        ("large-straight", Straight(5, pays=30)),
        ("chance", Anything()),
        (YAHTZEE, Alike(5, pays=50)),
    ),
    Family.YACHT,
    upper_bonus=35,
)

RULE_SETS = {
    rules.key: rules for rules in (HOUSE, OFFICIAL, FREE_JOKER, CLASSIC, YATZY, YACHT, YACHT_DICE)
}
DEFAULT_RULES = HOUSE
