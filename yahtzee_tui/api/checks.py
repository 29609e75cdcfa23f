"""Turning a caller's plain values into the engine's, or saying what is wrong with them."""

from collections.abc import Iterable
from numbers import Integral
from operator import index
from os import PathLike

from yahtzee_tui.engine import Dice, IllegalMove, RuleSet
from yahtzee_tui.engine.dice import ROLLS_PER_TURN, checked
from yahtzee_tui.i18n import _, say
from yahtzee_tui.storage.rule_files import RuleFileError, find_rules
from yahtzee_tui.views.rule_files import rule_file_text

ROLLS_LEFT = range(ROLLS_PER_TURN)


class BadInput(ValueError):
    """An argument that cannot be right. The message names the cause and the choices."""


def rules_named(wanted: str | PathLike[str]) -> RuleSet:
    """By built-in key, by the path of a rule file, or by the name of one in the data folder."""
    try:
        return find_rules(wanted if isinstance(wanted, PathLike) else str(wanted))
    except RuleFileError as error:
        raise BadInput(rule_file_text(error)) from None


def as_int(value: object) -> int | None:
    """An integer of any kind, such as NumPy's, as a plain one. None for all else, True too."""
    return index(value) if isinstance(value, Integral) and not isinstance(value, bool) else None


def number_in(allowed: range, value: object, name: str) -> int:
    number = as_int(value)
    if number is None or number not in allowed:
        raise BadInput(
            _(
                "{name} takes a whole number from {least} to {most}, not “{value}”.",
                name=name,
                least=allowed[0],
                most=allowed[-1],
                value=value,
            )
        )
    return number


def checked_dice(faces: Iterable[int]) -> Dice:
    try:
        return checked(as_int(face) or 0 for face in faces)
    except IllegalMove as error:
        raise BadInput(say(error)) from None


def no_such_box_text(rules: RuleSet, name: str) -> str:
    return _(
        "The rule set {rules} has no box “{name}”: choose from {choices}.",
        rules=rules.key,
        name=name,
        choices=", ".join(rules.boxes),
    )
