"""Rule sets, as values. Everything else asks them, and holds no rule of its own."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from yahtzee_tui.engine.boxes import BUILT_IN_LABELS, UPPER_BOXES, UPPER_FACE, YAHTZEE, Box, Pattern
from yahtzee_tui.engine.dice import FIVE_ALIKE, HANDS, Dice, five_alike
from yahtzee_tui.engine.refusal import Phrase

CUSTOM_PREFIX = "custom:"

_YACHT_LABELS = {YAHTZEE: Phrase("Yacht"), "chance": Phrase("Choice")}
_LABELS_BY_BASE = {
    "yatzy": {YAHTZEE: Phrase("Yatzy")},
    "yacht": _YACHT_LABELS,
    "yacht-dice": _YACHT_LABELS,
}
# By these, rules that play like a built-in are known without reading all seven.
_BUILT_IN_DIGESTS = {
    "f471e749e23048f6": "house",
    "8a199874e389879c": "official",
    "356168652ef6f519": "free-joker",
    "1e8b1128fab9de9d": "classic",
    "02f20a4e29850343": "yatzy",
    "aa7728d2dcb23ce6": "yacht",
    "454b81c2cc74d3de": "yacht-dice",
}


class Order(StrEnum):
    """In which order the boxes are filled."""

    FREE = "free"
    DOWN = "down"
    UP = "up"
    UPPER_FIRST = "upper-first"


class JokerRule(StrEnum):
    NONE = "none"
    FREE = "free"  # any box, once their own upper box is filled
    ALWAYS = "always"  # any box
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
    lower: tuple[tuple[Box, Pattern], ...] = ()
    rolls: int = 3
    order: Order = Order.FREE
    upper_bonus: int = 0
    upper_target: int = 63
    yahtzee_bonus: int = 0
    yahtzee_bonus_limit: int | None = None
    yahtzee_bonus_needs_box: bool = True
    joker_rule: JokerRule = JokerRule.NONE
    name: str | None = None

    @property
    def key(self) -> str:
        """What the rules are called in JSON and CSV."""
        return self.base if self.name is None else CUSTOM_PREFIX + self.name

    @cached_property
    def fingerprint(self) -> str:
        """Equal for rules that play alike, whatever they are called. A built-in's is its key.

        Databases hold it, so it must stay the same from release to release.
        """
        digest = sha256(self._effects().encode()).hexdigest()[:16]
        return _BUILT_IN_DIGESTS.get(digest, digest)

    @cached_property
    def patterns(self) -> dict[Box, Pattern]:
        return dict(self.lower)

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        """In card order."""
        return UPPER_BOXES + self.lower_boxes

    @cached_property
    def lower_boxes(self) -> tuple[Box, ...]:
        return tuple(self.patterns)

    @cached_property
    def _scored_hands(self) -> dict[tuple[Dice, bool, bool], dict[Box, int]]:
        return {}

    def label(self, box: Box) -> Phrase | str:
        """What the box is called: a phrase of the catalogue, or else a user's text."""
        own = self.patterns[box].label if box in self.patterns else ""
        return own or (BUILT_IN_LABELS | _LABELS_BY_BASE.get(self.base, {})).get(box, box)

    def ordinary_points(self, dice: Dice, served: bool = False) -> dict[Box, int]:
        """What `dice` score in every box, jokers aside. The result is shared: do not change it."""
        return self._points(dice, served, joker=False)

    def _points(self, dice: Dice, served: bool, joker: bool) -> dict[Box, int]:
        hand, served = tuple(sorted(dice)), served or self.rolls == 1
        if (key := (hand, served, joker)) not in self._scored_hands:
            upper = {box: face * hand.count(face) for box, face in UPPER_FACE.items()}
            lower = {box: pattern.points(*key) for box, pattern in self.lower}
            self._scored_hands[key] = upper | lower
        return self._scored_hands[key]

    def _outcomes(self, box: Box, served: bool) -> tuple[int, ...]:
        """The points of every hand, and then those of every joker."""
        jokers = FIVE_ALIKE if self.has_joker else ()
        return (
            *(self._points(hand, served, joker=False)[box] for hand in HANDS),
            *(self._points(hand, served, joker=True)[box] for hand in jokers),
        )

    def possible_points(self, box: Box) -> list[int]:
        """All that `box` can hold, with jokers and first rolls."""
        return sorted({*self._outcomes(box, served=False), *self._outcomes(box, served=True)})

    @property
    def has_joker(self) -> bool:
        return self.joker_rule is not JokerRule.NONE

    @property
    def has_yahtzee_box(self) -> bool:
        """Whether a box keyed `yahtzee` takes five alike, and no other dice."""
        return YAHTZEE in self.patterns and set(self.patterns[YAHTZEE].fitting) == set(FIVE_ALIKE)

    @cached_property
    def served_boxes(self) -> tuple[Box, ...]:
        """Those that pay more after the first roll than after a later one."""
        return tuple(box for box, pattern in self.lower if pattern.served and self.rolls > 1)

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

    def allowed_boxes(self, open_boxes: Collection[Box]) -> tuple[Box, ...]:
        """Those of `open_boxes` that the order lets a player fill next, in card order."""
        boxes = tuple(box for box in self.boxes if box in open_boxes)
        match self.order:
            case Order.FREE:
                return boxes
            case Order.DOWN:
                return boxes[:1]
            case Order.UP:
                return boxes[-1:]
            case Order.UPPER_FIRST:
                return tuple(box for box in boxes if box in UPPER_FACE) or boxes

    def joker(self, open_boxes: Collection[Box], dice: Dice) -> Joker | None:
        if not self.has_joker or YAHTZEE in open_boxes or not five_alike(dice):
            return None
        own_box, allowed = UPPER_BOXES[dice[0] - 1], self.allowed_boxes(open_boxes)
        if own_box in open_boxes and self.joker_rule is not JokerRule.ALWAYS:
            forced = own_box in allowed and self.joker_rule is not JokerRule.FREE
            return Joker.UPPER_FORCED if forced else None
        if not any(box in self.patterns for box in allowed):
            return None if own_box in allowed else Joker.ZERO_FORCED
        return Joker.LOWER_FORCED if self.joker_rule is JokerRule.FORCED else Joker.FREE

    def legal_points(
        self, open_boxes: Collection[Box], dice: Dice, served: bool = False
    ) -> dict[Box, int]:
        """The boxes that may take `dice`, in card order, each with its points."""
        joker, allowed = self.joker(open_boxes, dice), self.allowed_boxes(open_boxes)
        if joker is Joker.UPPER_FORCED:
            allowed = (UPPER_BOXES[dice[0] - 1],)
        elif joker is Joker.LOWER_FORCED:
            allowed = tuple(box for box in allowed if box in self.patterns)
        points = self._points(dice, served, joker is not None)
        return {box: points[box] for box in allowed}

    def _effects(self) -> str:
        """All that bears on play, as text. A rule that has no effect adds nothing."""
        lines = sorted(f"{box} {self._outcomes(box, served=False)}" for box in self.lower_boxes)
        lines += sorted(f"{box} served {self.patterns[box].served}" for box in self.served_boxes)
        if self.upper_bonus:
            lines.append(f"upper bonus {self.upper_bonus} at {self.upper_target}")
        if bonus := self.yahtzee_bonus:
            limit, needs_box = self.yahtzee_bonus_limit, self.yahtzee_bonus_needs_box
            lines.append(f"yahtzee bonus {bonus}, limit {limit}, needs box {needs_box}")
        if self.has_joker:
            lines.append(f"joker {self.joker_rule}")
        if self.rolls != RuleSet.rolls:
            lines.append(f"rolls {self.rolls}")
        if self.order is not Order.FREE:
            sequence = () if self.order is Order.UPPER_FIRST else self.lower_boxes
            lines.append(f"order {self.order} {sequence}")
        return "\n".join(lines)
