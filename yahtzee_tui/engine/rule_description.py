"""The language of rule files, and the rule sets that come with the game, which are written in it.

A description is the plain keys and values that such a file holds.
"""

import json
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields, replace
from difflib import get_close_matches
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from yahtzee_tui.engine.boxes import BUILT_IN_LABELS, UPPER_BOXES, Box, Pattern, Sum
from yahtzee_tui.engine.dice import DICE_COUNT
from yahtzee_tui.engine.players import clean_name, excerpt
from yahtzee_tui.engine.refusal import BadInput, Phrase
from yahtzee_tui.engine.rules import JokerRule, Order, RuleSet

MAX_RULES_NAME_LENGTH = 60
MAX_LABEL_LENGTH = 40
MAX_LOWER_BOXES = 9
YAHTZEES_KEY, BONUS_KEY = "yahtzees", "yahtzee-bonus"  # a typed card has them beside its boxes
PACKAGED_FOLDER = Path(__file__).with_name("rule_sets")


class Values(NamedTuple):
    """What a key takes: one of `numbers`, or one of `words`, each with what it stands for."""

    numbers: range = range(0)
    words: Mapping[Any, Any] = {}

    def read(self, key: str, value: object) -> Any:
        if type(value) is int and value in self.numbers:  # not isinstance: True is an int too
            return value
        word = value.strip().lower() if isinstance(value, str) else value
        if isinstance(word, str | bool) and word in self.words:
            return self.words[word]
        choices: list[object] = [*map(_quoted, self.words)]
        if span := self.numbers:
            numbers = Phrase("a whole number from {least} to {most}", least=span[0], most=span[-1])
            choices.insert(0, numbers)
        either = Phrase("{others} or {last}", others=choices[:-1], last=choices[-1])
        hint = _suggestion(word, self.words) if isinstance(word, str) else None
        if word in [json.dumps(each) for each in (*self.numbers, *self.words)]:
            hint = Phrase("Leave out the quotes.")
        raise _wrong(key, either if choices[1:] else choices[0], value, hint)


def _words(kind: type[StrEnum]) -> dict[str, StrEnum]:
    return {word.value: word for word in kind}


_TRUTH = Values(words={True: True, False: False})
RULE_KEYS = {
    "rolls": Values(range(1, 6)),
    "order": Values(words=_words(Order)),
    "upper_bonus": Values(range(201)),
    "upper_target": Values(range(1, 106)),
    "yahtzee_bonus": Values(range(501)),
    "yahtzee_bonus_limit": Values(range(1, 6), {"none": None}),
    "yahtzee_bonus_needs_box": _TRUTH,
    "joker": Values(words=_words(JokerRule)),
}
BOX_KEYS = {
    "same_face": _TRUTH,
    "pays": Values(range(1, 201), _words(Sum)),
    "plus": Values(range(201)),
    "served": Values(range(201)),
}
_ATTRIBUTES = {key: key for key in RULE_KEYS} | {"joker": "joker_rule"}
_TOP_KEYS = ("name", "base", *RULE_KEYS, "points", "lower")
_LOWER_KEYS = ("key", *(field.name for field in fields(Pattern)))


def build_rules(description: object) -> RuleSet:
    """A user's rule set. What `description` leaves out comes from its base. Raises BadInput."""
    given = _table("rules", description)
    base = _BASES.read("base", given.get("base", DEFAULT_RULES.key))
    rules = _changed(RULE_SETS[base], given)
    if not (name := _text(given.get("name"), MAX_RULES_NAME_LENGTH)):
        raise BadInput(
            'The rules need a name of 1 to {most} characters, such as name = "Our rules".',
            most=MAX_RULES_NAME_LENGTH,
        )
    return replace(rules, name=name)


def describe(rules: RuleSet) -> dict[str, Any]:
    """Every rule with its value, fit for JSON. A built-in rule set's name is empty."""
    values = {key: _plain(getattr(rules, attribute)) for key, attribute in _ATTRIBUTES.items()}
    description = {"name": rules.name or "", "base": rules.base, **values}
    base = RULE_SETS[rules.base]
    lower = [_box_table(box, pattern, base) for box, pattern in rules.lower]
    if rules.lower_boxes == base.lower_boxes and all({*box} <= {"key", "pays"} for box in lower):
        return description | {"points": {box: _plain(each.pays) for box, each in rules.lower}}
    return description | {"lower": lower}


def _box_table(box: Box, pattern: Pattern, base: RuleSet) -> dict[str, Any]:
    """The table of a lower box, without what the base gives."""
    given = base.patterns.get(box, Pattern())
    changed = [key for key in _LOWER_KEYS[1:] if getattr(pattern, key) != getattr(given, key)]
    needed = ["alike"] if _needs_its_dice(box, base) else []
    return {"key": box} | {key: _plain(getattr(pattern, key)) for key in changed + needed}


def rules_to_json(rules: RuleSet) -> str | dict[str, Any]:
    """The key of a built-in rule set, and the whole description of any other."""
    return rules.key if rules.name is None else describe(rules)


def rules_from_json(value: object) -> RuleSet:
    """The reverse of `rules_to_json`. Raises BadInput."""
    return RULE_SETS[_BASES.read("rules", value)] if isinstance(value, str) else build_rules(value)


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [each if isinstance(each, int) else "".join(map(str, each)) for each in value]
    return "none" if value is None else value.value if isinstance(value, StrEnum) else value


def _changed(base: RuleSet, given: dict[str, object]) -> RuleSet:
    for key in given:
        if key in BUILT_IN_LABELS:
            raise BadInput("{key} is a box: move it below a line that says [points].", key=key)
        if key not in _TOP_KEYS:
            raise _unknown(key, _TOP_KEYS)
    patterns = _lower_boxes(base, given["lower"]) if "lower" in given else dict(base.lower)
    for box, pays in _table("points", given.get("points", {})).items():
        if box not in patterns:
            raise _unknown(box, patterns, "[points]")
        patterns[box] = replace(patterns[box], pays=BOX_KEYS["pays"].read(f"points.{box}", pays))
    changes = {
        _ATTRIBUTES[key]: RULE_KEYS[key].read(key, given[key]) for key in given if key in RULE_KEYS
    }
    rules = replace(base, lower=tuple(patterns.items()), **changes)
    if (rules.has_joker or rules.yahtzee_bonus) and not rules.has_yahtzee_box:
        raise BadInput(
            'A joker or a Yahtzee bonus needs a box with key = "yahtzee" and alike = [5]: add '
            'one, or write joker = "none" and yahtzee_bonus = 0.'
        )
    return rules


def _lower_boxes(base: RuleSet, tables: object) -> dict[Box, Pattern]:
    if not isinstance(tables, list) or not all(isinstance(each, Mapping) for each in tables):
        raise BadInput("Each lower box begins with a line that says [[lower]].")
    if not 1 <= len(tables) <= MAX_LOWER_BOXES:
        raise BadInput(
            "A card takes 1 to {most} [[lower]] boxes, not {count}.",
            most=MAX_LOWER_BOXES,
            count=len(tables),
        )
    patterns: dict[Box, Pattern] = {}
    for number, table in enumerate(tables, start=1):
        given = _table("lower", table)
        for key in given:
            if key not in _LOWER_KEYS:
                raise _unknown(key, _LOWER_KEYS, "[[lower]]")
        box = _text(given.pop("key", None), MAX_LABEL_LENGTH).lower()
        if not re.fullmatch("[a-z0-9-]+", box):
            raise BadInput(
                'Lower box {number} needs a key of a-z, 0-9 and hyphens, such as key = "my-box".',
                number=number,
            )
        if box in (*patterns, *UPPER_BOXES, YAHTZEES_KEY, BONUS_KEY):
            raise BadInput("Two boxes have the key {key}: give each its own.", key=box)
        if _needs_its_dice(box, base) and not given.keys() & {"alike", "faces", "label"}:
            raise BadInput(
                "The base has no box {key}: say which dice it takes, with alike or faces.", key=box
            )
        patterns[box] = _pattern(box, base.patterns.get(box, Pattern()), given)
    return patterns


def _needs_its_dice(box: Box, base: RuleSet) -> bool:
    """Left unsaid, any dice would score in a box that is labelled Two pairs."""
    return box in BUILT_IN_LABELS and box not in (*base.patterns, "chance")


def _pattern(box: Box, inherited: Pattern, given: dict[str, object]) -> Pattern:
    changes = {key: _box_value(f"lower.{box}.{key}", key, value) for key, value in given.items()}
    pattern = replace(inherited, **changes)
    if not pattern.label and ("label" in given or box not in BUILT_IN_LABELS):
        raise BadInput(
            'The box {key} needs a label of 1 to {most} characters, such as label = "My box".',
            key=box,
            most=MAX_LABEL_LENGTH,
        )
    if not pattern.fitting:
        raise BadInput(
            "No five dice fit the box {key}: change alike = {alike} or faces = {faces}.",
            key=box,
            alike=_quoted(_plain(pattern.alike)),
            faces=_quoted(_plain(pattern.faces)),
        )
    return pattern


def _box_value(path: str, key: str, value: object) -> Any:
    def list_of(kind: type, form: str) -> bool:
        return isinstance(value, list) and all(
            type(each) is kind and re.fullmatch(form, _quoted(each)) for each in value
        )

    match key, value:
        case "label", _:
            return _text(value, MAX_LABEL_LENGTH)
        case "alike", list(sizes) if list_of(int, "[1-5]") and len(sizes) <= DICE_COUNT:
            return tuple(sorted(sizes, reverse=True))
        case "alike", _:
            raise _wrong(path, Phrase("up to five sizes from 1 to 5, such as [3, 2]"), value)
        case "faces", list(texts) if list_of(str, '"[1-6]{1,5}"'):
            return tuple(sorted({tuple(sorted(map(int, text))) for text in texts}))
        case "faces", _:
            raise _wrong(path, Phrase('sets of one to five faces, such as ["135", "246"]'), value)
    return BOX_KEYS[key].read(path, value)


def _table(key: str, value: object) -> dict[str, object]:
    """`value` with its keys in lower case."""
    if not isinstance(value, Mapping):
        raise BadInput("{key} is a heading: write [{key}] on a line of its own.", key=key)
    table: dict[str, object] = {}
    for written, item in value.items():
        if (inner := str(written).lower()) in table:
            raise BadInput("{key} is given twice: remove one.", key=excerpt(inner))
        table[inner] = item
    return table


def _text(value: object, longest: int) -> str:
    """Empty if `value` will not do."""
    text = clean_name(value) if isinstance(value, str) else ""
    return text if len(text) <= longest else ""


def _unknown(key: str, choices: Iterable[str], heading: str = "") -> BadInput:
    if heading and key in _TOP_KEYS and key != "name" and key != "points":
        return BadInput("{key} is a rule: move it above {heading}.", key=key, heading=heading)
    every = Phrase("Choose from {choices}.", choices=[*choices])
    if heading == "[points]" and key in BUILT_IN_LABELS:
        return BadInput("{key} is not a lower box of these rules. {hint}", key=key, hint=every)
    hint = _suggestion(key, choices) or every
    return BadInput("There is no key “{key}”. {hint}", key=excerpt(key), hint=hint)


def _wrong(key: str, values: object, value: object, hint: Phrase | None = None) -> BadInput:
    facts = {"key": key, "values": values, "value": _quoted(value)}
    if hint:
        return BadInput("{key} takes {values}, not {value}. {hint}", hint=hint, **facts)
    return BadInput("{key} takes {values}, not {value}.", **facts)


def _suggestion(typed: str, choices: Iterable[object]) -> Phrase | None:
    words = [choice for choice in choices if isinstance(choice, str)]
    near = get_close_matches(excerpt(typed), words, n=1, cutoff=0.75)
    return Phrase("Did you mean {choice}?", choice=near[0]) if near else None


def _quoted(value: object) -> str:
    try:
        return excerpt(json.dumps(value, ensure_ascii=False, default=str))
    except (ValueError, RecursionError):  # too long a number, or too deep a list, to write out
        return "..."


class _Packaged(Mapping[str, RuleSet]):
    """Rule sets by key. Each one's file is read when it is first asked for."""

    def __init__(self, build: Callable[[str, dict[str, Any]], RuleSet], *keys: str) -> None:
        self._keys = keys
        self._read = cache(
            lambda key: build(
                key, tomllib.loads((PACKAGED_FOLDER / f"{key}.toml").read_text("utf-8"))
            )
        )

    def __getitem__(self, key: str) -> RuleSet:
        if key not in self._keys:
            raise KeyError(key)
        return self._read(key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


def _built_in(key: str, description: dict[str, Any]) -> RuleSet:
    base = RULE_SETS[description["base"]] if "base" in description else RuleSet(key)
    return replace(_changed(base, description), base=key)


RULE_SETS: Mapping[str, RuleSet] = _Packaged(
    _built_in, "house", "official", "free-joker", "classic", "yatzy", "yacht", "yacht-dice"
)
EXAMPLES: Mapping[str, RuleSet] = _Packaged(
    lambda _key, description: build_rules(description),
    "kniffel",
    "forced-yatzy",
    "yams",
    "generala",
)
DEFAULT_RULES = RULE_SETS["house"]
_BASES = Values(words={key: key for key in RULE_SETS})
