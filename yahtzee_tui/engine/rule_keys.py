"""The keys of a rule file, and the values that each takes. The editor is built from these."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from yahtzee_tui.engine.boxes import Sum
from yahtzee_tui.engine.rules import JokerRule

Plain = int | bool | str


class Values(NamedTuple):
    """What a key takes: one of `numbers`, or one of `words`, each with what it stands for."""

    numbers: range = range(0)
    words: Mapping[Any, Any] = MappingProxyType({})

    def written(self, meaning: Any) -> Plain:
        """How a file says `meaning`."""
        words = (word for word, stands_for in self.words.items() if stands_for is meaning)
        written: Plain = next(words, meaning)
        return written


class RuleKey(NamedTuple):
    attribute: str  # of RuleSet
    values: Values


RULE_KEYS = {
    "upper_bonus": RuleKey("upper_bonus", Values(range(201))),
    "upper_target": RuleKey("upper_target", Values(range(1, 106))),
    "yahtzee_bonus": RuleKey("yahtzee_bonus", Values(range(501))),
    "yahtzee_bonus_limit": RuleKey("yahtzee_bonus_limit", Values(range(1, 6), {"none": None})),
    "yahtzee_bonus_needs_box": RuleKey(
        "yahtzee_bonus_needs_box", Values(words={True: True, False: False})
    ),
    "joker": RuleKey("joker_rule", Values(words={rule.value: rule for rule in JokerRule})),
}
BOX_POINTS = Values(range(1, 201), {way.value: way for way in Sum})  # for each key of [points]
MAX_RULES_NAME_LENGTH = 60
