"""Values as people type them. Each reader raises BadInput, naming the cause and the choices."""

from collections.abc import Collection
from contextlib import suppress

from yahtzee_tui.api.checks import number_in, rules_named
from yahtzee_tui.cli.errors import BadInput
from yahtzee_tui.engine import DEFAULT_RULES, Level, RuleSet
from yahtzee_tui.engine.players import is_showable
from yahtzee_tui.i18n import _

_SIGNS = str.maketrans("−－＋", "--+")


def required(text: str | None, flag: str, placeholder: str) -> str:
    if text is None:
        raise BadInput(_("{flag} is missing: add {flag} {value}", flag=flag, value=placeholder))
    return text


def read_rules(text: str | None) -> RuleSet:
    return DEFAULT_RULES if text is None else rules_named(text)


def read_level(text: str) -> Level:
    try:
        return Level(text.strip().lower())
    except ValueError:
        raise BadInput(
            _(
                "There is no computer player “{name}”: choose from {choices}.",
                name=text,
                choices=", ".join(Level),
            )
        ) from None


def read_seed(text: str | None) -> int | None:
    if text is None:
        return None
    if (seed := whole_number(text)) is None:
        raise BadInput(_("--seed takes a whole number, not “{value}”.", value=text))
    return seed


def read_number(text: str, flag: str, allowed: range) -> int:
    number = whole_number(text)
    return number_in(allowed, text if number is None else number, flag)


def whole_number(text: str) -> int | None:
    """In the digits of any script, with any spaces or unseen direction marks around them."""
    typed = "".join(filter(is_showable, text)).translate(_SIGNS)
    with suppress(ValueError):
        return int(typed)
    return None


def refuse_together(flag: str, others: Collection[str]) -> None:
    """`others` are the flags that were given, and do not go with `flag`."""
    if others:
        raise BadInput(
            _(
                "{flag} does not go with {others}: leave one out.",
                flag=flag,
                others=", ".join(others),
            )
        )
