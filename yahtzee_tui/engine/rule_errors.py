"""What can be wrong with the description of a rule set. The words for each live in `i18n`."""

from collections.abc import Iterable

from yahtzee_tui.engine.rule_keys import Values


class BadRules(ValueError):
    """`key` is at fault. That of a box is written `points.full-house`."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.key = key


class NotATable(BadRules):
    """A single value where keys with values belong."""


class BadRulesName(BadRules):
    """The name is missing, empty, too long, or not text."""


class RepeatedKey(BadRules):
    """Two keys that differ only in letter case."""


class MisplacedKey(BadRules):
    """A rule among the boxes' points."""


class MisplacedBox(BadRules):
    """A box among the rules."""


class UnknownKey(BadRules):
    def __init__(self, key: str, choices: Iterable[str]) -> None:
        super().__init__(key)
        self.choices = tuple(choices)


class BoxNotInBase(UnknownKey):
    """Points for an upper box, or for one that the base's card lacks."""


class BadValue(BadRules):
    def __init__(self, key: str, value: object, allowed: Values) -> None:
        super().__init__(key)
        self.value, self.allowed = value, allowed
