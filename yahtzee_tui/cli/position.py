"""Dice and a card as people type them, for `score` and `advise`."""

import re
from argparse import Namespace
from collections.abc import Sequence

from yahtzee_tui.api.checks import YAHTZEES, checked_card
from yahtzee_tui.cli.errors import BadInput
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.values import read_number, read_rules, whole_number
from yahtzee_tui.engine import Card, Dice, RuleSet
from yahtzee_tui.engine.dice import DICE_COUNT, FACES
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import languages, speaking
from yahtzee_tui.i18n.words import box_label

_BETWEEN_DICE = re.compile(r"\s*[,-]\s*|\s+")
_BETWEEN_WORDS = re.compile(r"[\s_-]")
_FACE_NAMED = {str(face): face for face in FACES}


def add_position(parser: Parser) -> None:
    dice = _("five dice, such as 34344, 3-4-3-4-4 or 3 4 3 4 4")
    parser.argument("dice", _("DICE"), dice, many=True)
    parser.rules_option()
    boxes = _("the filled boxes, such as “ones=3,yahtzee=50”")
    parser.option("--card", _("BOXES"), boxes, many=True)
    yahtzees = _("the Yahtzees made so far (default: as many as the card proves)")
    parser.option("--yahtzees", "N", yahtzees)


def read_dice(words: Sequence[str]) -> Dice:
    text = " ".join(words).strip()
    if not text:
        raise BadInput(_("The dice are missing: give five, such as 34344."))
    typed = list(text) if text.isdecimal() else _BETWEEN_DICE.split(text)
    if len(typed) != DICE_COUNT or not all(face in _FACE_NAMED for face in typed):
        raise BadInput(
            _("“{dice}” is not five dice from 1 to 6, such as 34344 or 3-4-3-4-4.", dice=text)
        )
    return tuple(_FACE_NAMED[face] for face in typed)


def read_card(arguments: Namespace) -> Card:
    rules = read_rules(arguments.rules)
    filled: dict[str, int] = {}
    for entry in filter(str.strip, ",".join(arguments.card or ()).split(",")):
        name, _equals, number = entry.partition("=")
        if (points := whole_number(number)) is None:
            raise BadInput(
                _("“{entry}” is not a box and its points, such as ones=3.", entry=entry.strip())
            )
        key = _box_key(rules, name.strip())
        if key in filled:
            raise BadInput(_("--card has the box “{name}” twice: give it once.", name=key))
        filled[key] = points
    if arguments.yahtzees is None:
        return checked_card(rules, filled, None)
    return checked_card(rules, filled, read_number(arguments.yahtzees, "--yahtzees", YAHTZEES))


def _box_key(rules: RuleSet, name: str) -> str:
    """The key of the box with this key, or this label in any language; or else `name` itself."""
    wanted = _folded(name)
    for language in languages():
        with speaking(language):
            for box in rules.boxes:
                if wanted in (_folded(box), _folded(box_label(rules, box))):
                    return box.value
    return name


def _folded(name: str) -> str:
    return _BETWEEN_WORDS.sub("", name_key(name))
