"""The dice and the card that `score` and `advise` are asked about; and `score` itself."""

import re
from argparse import Namespace
from collections.abc import Iterable, Iterator

from yahtzee_tui import api
from yahtzee_tui.cli import values
from yahtzee_tui.cli.output import show, show_json, show_table
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.engine import BadInput, Position, RuleSet
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.engine.rule_description import BONUS_KEY, YAHTZEES_KEY
from yahtzee_tui.i18n import _, say
from yahtzee_tui.i18n.catalogue import languages, speaking
from yahtzee_tui.views.rule_words import five_alike_note

# What Greek and Arabic keyboards may give for a semicolon or a comma. Names may hold them.
_COMMA_LIKE = re.compile("[\N{MIDDLE DOT}\N{ARABIC DECIMAL SEPARATOR}]")


def score(parser: Parser) -> None:
    add_position(parser, rolls_required=False)
    parser.json_switch()
    arguments = parser.read()
    position = read_position(arguments)
    document = api.score_document(position)
    if arguments.json:
        show_json(document)
        return
    rows = [(say(arguments.rules.label(box)), points) for box, points in document["boxes"].items()]
    show_table([(_("Box"), _("Points")), *rows], numbers={1})
    if note := five_alike_note(position.card, position.dice):
        show(f"\n{note}")


def add_position(parser: Parser, *, rolls_required: bool) -> None:
    dice = _("five dice, such as 34344, 3-4-3-4-4 or 3 4 3 4 4")
    parser.argument("dice", _("DICE"), dice, nargs="+")
    rolls = _("how many rolls this turn still has, from 0")
    parser.option("--rolls-left", "N", rolls, required=rolls_required)
    parser.rules_option()
    boxes = _("the filled boxes, such as “ones=3,yahtzee=50”")
    parser.option("--card", _("BOXES"), boxes, action="append", default=[])
    yahtzees = _("the Yahtzees made so far (default: as many as the card proves)")
    parser.option("--yahtzees", "N", yahtzees, type=values.number("--yahtzees", api.YAHTZEES))


def read_position(arguments: Namespace, rivals: Iterable[str] = ()) -> Position:
    """What is possible depends on the rules, so these values wait until all have been read."""
    rules, rolls_left = arguments.rules, arguments.rolls_left
    return api.checked_position(
        rules,
        values.dice(" ".join(arguments.dice)),
        0 if rolls_left is None else values.number("--rolls-left", range(rules.rolls))(rolls_left),
        _entries(rules, ",".join(arguments.card), "--card"),
        arguments.yahtzees,
        [_entries(rules, rival, "--rival") for rival in rivals],
    )


def _entries(rules: RuleSet, text: str, flag: str) -> dict[str, int]:
    """One card's numbers by key, from a list such as `ones=3,yahtzee=50`."""
    entries: dict[str, int] = {}
    for entry in values.items(_COMMA_LIKE.sub(",", values.typed(text))):
        name, _equals, number = values.plain(entry).partition("=")
        points = values.whole_number(number)
        if points is None:
            raise BadInput("“{entry}” is not a box and its points, such as ones=3.", entry=entry)
        key = _key_named(rules, name.strip())
        if key in entries:
            raise BadInput("{flag} has the box “{name}” twice: give it once.", flag=flag, name=key)
        entries[key] = points
    return entries


def _key_named(rules: RuleSet, name: str) -> str:
    """The key that `name` spells, or whose label it is in any language; or else `name` itself."""
    if name in rules.boxes:
        return name
    return next((key for key, word in _names(rules) if _folded(word) == _folded(name)), name)


def _names(rules: RuleSet) -> Iterator[tuple[str, str]]:
    labels = {box: rules.label(box) for box in rules.boxes} | {BONUS_KEY: api.BONUS_LABEL}
    yield from ((key, key) for key in [*labels, YAHTZEES_KEY])
    for language in languages():
        with speaking(language):
            translated = [(key, say(label)) for key, label in labels.items()]
        yield from translated


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]", "", name_key(values.plain(name)))
