"""Dice and cards as people type them on any keyboard, for `score` and `advise`."""

import re
import unicodedata
from argparse import Namespace
from collections.abc import Iterable, Sequence

from yahtzee_tui.api.cards import BONUS_KEY, YAHTZEES, YAHTZEES_KEY, checked_card
from yahtzee_tui.cli.errors import BadInput
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.separators import OTHER_COMMAS
from yahtzee_tui.cli.values import read_number, read_rules, whole_number
from yahtzee_tui.engine import Card, Dice, RuleSet
from yahtzee_tui.engine.dice import DICE_COUNT, FACES
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import languages, speaking
from yahtzee_tui.views.words import box_label

# Most keyboards and editors turn the Greek ano teleia into a middle dot.
_COMMAS = f",{OTHER_COMMAS}\N{MIDDLE DOT}\N{ARABIC DECIMAL SEPARATOR}"
_DASH_LIKE = "\N{MINUS SIGN}\N{KATAKANA-HIRAGANA PROLONGED SOUND MARK}"
_BETWEEN_ENTRIES = re.compile(f"[{_COMMAS}]")
_BETWEEN_WORDS = re.compile(r"[\s_-]")
_BETWEEN_DICE = re.compile(r"[\s,./-]+")
# The keys from 1 to 6 without Shift. The sixth is a dash in France, and § in Belgium and on Macs.
_AZERTY_FACES = dict(zip("&é\"'(-§", (*FACES, 6), strict=True))


def add_position(parser: Parser) -> None:
    dice = _("five dice, such as 34344, 3-4-3-4-4 or 3 4 3 4 4")
    parser.argument("dice", _("DICE"), dice, many=True)
    parser.rules_option()
    boxes = _("the filled boxes, such as “ones=3,yahtzee=50”")
    parser.option("--card", _("BOXES"), boxes, many=True)
    yahtzees = _("the Yahtzees made so far (default: as many as the card proves)")
    parser.option("--yahtzees", "N", yahtzees)


def read_dice(words: Sequence[str]) -> Dice:
    typed = " ".join(words).strip()
    if not typed:
        raise BadInput(_("The dice are missing: give five, such as 34344."))
    text = _plain(typed)
    faces = _azerty_faces(text) or _faces(text)
    dice = tuple(face for face in faces if face is not None and face in FACES)
    if not len(dice) == len(faces) == DICE_COUNT:
        raise BadInput(
            _("“{dice}” is not five dice from 1 to 6, such as 34344 or 3-4-3-4-4.", dice=typed)
        )
    return dice


def read_card(arguments: Namespace) -> Card:
    rules = read_rules(arguments.rules)
    entries = read_entries(rules, arguments.card or (), "--card")
    if arguments.yahtzees is None:
        return checked_card(rules, entries, None)
    return checked_card(rules, entries, read_number(arguments.yahtzees, "--yahtzees", YAHTZEES))


def read_entries(rules: RuleSet, lists: Iterable[str], flag: str) -> dict[str, int]:
    """One card's numbers by key, from lists such as `ones=3,yahtzee=50`."""
    entries: dict[str, int] = {}
    for entry in _BETWEEN_ENTRIES.split(",".join(lists)):
        if not _plain(entry).strip():
            continue
        name, _equals, number = _plain(entry).partition("=")
        if (points := whole_number(number)) is None:
            raise BadInput(
                _("“{entry}” is not a box and its points, such as ones=3.", entry=entry.strip())
            )
        key = _key_named(rules, name.strip())
        if key in entries:
            raise BadInput(
                _("{flag} has the box “{name}” twice: give it once.", flag=flag, name=key)
            )
        entries[key] = points
    return entries


def _plain(text: str) -> str:
    """`text` with ASCII's commas and dashes, in normal widths, and without invisible marks."""
    return "".join(map(_plain_character, unicodedata.normalize("NFKC", text)))


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if character in _COMMAS:
        return ","
    if category == "Pd" or character in _DASH_LIKE:
        return "-"
    return "" if category == "Cf" else character


def _faces(text: str) -> list[int | None]:
    if text.startswith("-"):  # a negative number, not a list that begins with a separator
        return []
    parts = list(filter(None, _BETWEEN_DICE.split(text)))
    digits = list(parts[0]) if len(parts) == 1 else parts
    return [int(digit) if len(digit) == 1 and digit.isdecimal() else None for digit in digits]


def _azerty_faces(text: str) -> list[int | None]:
    """Empty unless every die is typed so."""
    keys = re.sub(r"[\s,]", "", text)
    if len(keys) == 2 * DICE_COUNT - 1 and set(keys[1::2]) == {"-"}:
        keys = keys[::2]
    return list(map(_AZERTY_FACES.get, keys)) if set(keys) <= set(_AZERTY_FACES) else []


def _key_named(rules: RuleSet, name: str) -> str:
    """The key that `name` spells, or whose label it is in any language; or else `name` itself."""
    wanted = _folded(name)
    for language in languages():
        with speaking(language):
            labels = {box: box_label(rules, box) for box in rules.boxes}
            labels |= {BONUS_KEY: _("Yahtzee bonus"), YAHTZEES_KEY: YAHTZEES_KEY}
        for key, label in labels.items():
            if wanted in (_folded(key), _folded(label)):
                return key
    return name


def _folded(name: str) -> str:
    return _BETWEEN_WORDS.sub("", name_key(name))
