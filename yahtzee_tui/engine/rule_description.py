"""Between a rule set and its description: the plain keys and values that a rule file holds."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from yahtzee_tui.engine import rule_errors as errors
from yahtzee_tui.engine.boxes import BUILT_IN_LABELS, Box, Pattern
from yahtzee_tui.engine.players import clean_name
from yahtzee_tui.engine.rule_keys import BOX_POINTS, MAX_RULES_NAME_LENGTH, RULE_KEYS, Values
from yahtzee_tui.engine.rules import DEFAULT_RULES, RULE_SETS, RuleSet

_KEYS = ("name", "base", *RULE_KEYS, "points")
_BASES = Values(words=RULE_SETS)


def describe(rules: RuleSet) -> dict[str, Any]:
    """Every key with its value, fit for JSON. A built-in rule set's name is empty."""
    values = {
        key: rule.values.written(getattr(rules, rule.attribute)) for key, rule in RULE_KEYS.items()
    }
    points = {box: BOX_POINTS.written(pattern.pays) for box, pattern in rules.lower}
    return {"name": rules.name or "", "base": rules.base, **values, "points": points}


def build_rules(description: object) -> RuleSet:
    """A user's rule set. What `description` leaves out comes from its base. Raises BadRules."""
    given = _table("rules", description)
    for key in given:
        if key in BUILT_IN_LABELS:
            raise errors.MisplacedBox(key)
        if key not in _KEYS:
            raise errors.UnknownKey(key, _KEYS)
    base: RuleSet = _meaning("base", given.get("base", DEFAULT_RULES.key), _BASES)
    lower = _lower_boxes(base, _table("points", given.get("points", {})))
    changes = {
        rule.attribute: _meaning(key, given[key], rule.values)
        for key, rule in RULE_KEYS.items()
        if key in given
    }
    return replace(base, name=_name(given.get("name")), lower=lower, **changes)


def rules_to_json(rules: RuleSet) -> str | dict[str, Any]:
    """The key of a built-in rule set, and the whole description of any other."""
    return rules.key if rules.name is None else describe(rules)


def rules_from_json(value: object) -> RuleSet:
    """The reverse of `rules_to_json`. Raises BadRules."""
    rules: RuleSet = (
        _meaning("rules", value, _BASES) if isinstance(value, str) else build_rules(value)
    )
    return rules


def _table(key: str, value: object) -> dict[str, object]:
    """`value` with its keys in lower case."""
    if not isinstance(value, Mapping):
        raise errors.NotATable(key)
    table: dict[str, object] = {}
    for written, item in value.items():
        inner_key = str(written).lower()
        if inner_key in table:
            raise errors.RepeatedKey(inner_key)
        table[inner_key] = item
    return table


def _name(value: object) -> str:
    name = clean_name(value) if isinstance(value, str) else ""
    if not 0 < len(name) <= MAX_RULES_NAME_LENGTH:
        raise errors.BadRulesName("name")
    return name


def _lower_boxes(base: RuleSet, points: dict[str, object]) -> tuple[tuple[Box, Pattern], ...]:
    patterns = dict(base.lower)
    for key, value in points.items():
        if key in _KEYS:
            raise errors.MisplacedKey(key)
        if key not in base.lower_boxes:
            error = errors.BoxNotInBase if key in BUILT_IN_LABELS else errors.UnknownKey
            raise error(f"points.{key}", base.lower_boxes)
        pays = _meaning(f"points.{key}", value, BOX_POINTS)
        patterns[key] = replace(patterns[key], pays=pays)
    return tuple(patterns.items())


def _meaning(key: str, value: object, allowed: Values) -> Any:
    if type(value) is int and value in allowed.numbers:  # not isinstance: True is an int too
        return value
    word = value.strip().lower() if isinstance(value, str) else value
    if isinstance(word, str | bool) and word in allowed.words:
        return allowed.words[word]
    raise errors.BadValue(key, value, allowed)
