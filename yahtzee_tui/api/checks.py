"""Turning a caller's plain values into the engine's, or saying what is wrong with them."""

from collections.abc import Iterable, Mapping

from yahtzee_tui.engine import (
    DEFAULT_RULES,
    RULE_SETS,
    Box,
    Card,
    Dice,
    IllegalMove,
    RuleSet,
)
from yahtzee_tui.engine.dice import ROLLS_PER_TURN, checked
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.refusals import refusal_text
from yahtzee_tui.i18n.words import box_label

ROLLS_LEFT = range(ROLLS_PER_TURN)
YAHTZEES = range(max(len(rules.boxes) for rules in RULE_SETS.values()) + 1)


class BadInput(ValueError):
    """An argument that cannot be right. The message names the cause and the choices."""


def rules_named(key: str) -> RuleSet:
    if key not in RULE_SETS:
        raise BadInput(
            _(
                "There is no rule set “{name}”: choose from {choices}.",
                name=key,
                choices=", ".join(RULE_SETS),
            )
        )
    return RULE_SETS[key]


def number_in(allowed: range, value: object, name: str) -> int:
    if type(value) is not int or value not in allowed:
        raise BadInput(
            _(
                "{name} takes a whole number from {least} to {most}, not “{value}”.",
                name=name,
                least=allowed[0],
                most=allowed[-1],
                value=value,
            )
        )
    return value


def checked_dice(faces: Iterable[int]) -> Dice:
    try:
        return checked(faces)
    except IllegalMove as error:
        raise BadInput(refusal_text(error, DEFAULT_RULES)) from None


def checked_card(rules: RuleSet, filled: Mapping[str, int], yahtzees: int | None) -> Card:
    """A card that has an open box, and only points that its boxes can hold."""
    for key, points in filled.items():
        _check_entry(rules, key, points)
    card = Card(rules, {Box(key): points for key, points in filled.items()})
    if not card.open_boxes:
        raise BadInput(_("The card is full: leave at least one box open."))
    made = card.proven_yahtzees if yahtzees is None else number_in(YAHTZEES, yahtzees, "yahtzees")
    return Card(rules, card.filled, made)


def no_such_box_text(rules: RuleSet, name: str) -> str:
    return _(
        "The rule set {rules} has no box “{name}”: choose from {choices}.",
        rules=rules.key,
        name=name,
        choices=", ".join(rules.boxes),
    )


def _check_entry(rules: RuleSet, key: str, points: int) -> None:
    if key not in rules.boxes:
        raise BadInput(no_such_box_text(rules, key))
    possible = rules.possible_points(Box(key))
    if type(points) is not int or points not in possible:
        raise BadInput(
            _(
                "{box} cannot hold {points}: it holds {choices}.",
                box=box_label(rules, Box(key)),
                points=points,
                choices=", ".join(map(str, possible)),
            )
        )
