"""What is wrong with the description of a rule set, and how to mend it."""

import json
from collections.abc import Iterable
from difflib import get_close_matches

from yahtzee_tui.engine import rule_errors as errors
from yahtzee_tui.engine.players import clean_name
from yahtzee_tui.engine.rule_keys import MAX_RULES_NAME_LENGTH, Values
from yahtzee_tui.i18n.catalogue import N_, _

_LONGEST_QUOTE = 60
_PLAIN: dict[type[errors.BadRules], str] = {
    errors.NotATable: N_("{key} is a heading: write [{key}] on a line of its own."),
    errors.RepeatedKey: N_("{key} is given twice: remove one."),
    errors.MisplacedKey: N_("{key} is not a box: move it above [points]."),
    errors.MisplacedBox: N_("{key} is a box: move it below a line that says [points]."),
}


def bad_rules_text(error: errors.BadRules) -> str:
    """One line, with the key and the fix."""
    key = excerpt(error.key)
    match error:
        case errors.BadRulesName():
            return _(
                'The rules need a name of 1 to {most} characters, such as name = "Our rules".',
                most=MAX_RULES_NAME_LENGTH,
            )
        case errors.BadValue():
            text = _(
                "{key} takes {values}, not {value}.",
                key=key,
                values=values_text(error.allowed),
                value=_value_text(error.value),
            )
            return f"{text} {_value_hint(error)}".rstrip()
        case errors.BoxNotInBase():
            text = _("{key} is not a lower box of the base.", key=key)
            return f"{text} {_choices_text(error.choices)}"
        case errors.UnknownKey():
            text = _("There is no key “{key}”.", key=key)
            guess = suggestion(error.key.removeprefix("points."), error.choices)
            return f"{text} {guess or _choices_text(error.choices)}"
    return _(_PLAIN[type(error)], key=key)


def values_text(allowed: Values) -> str:
    choices = [_value_text(word) for word in allowed.words]
    if numbers := allowed.numbers:
        span = _("a whole number from {least} to {most}", least=numbers[0], most=numbers[-1])
        choices.insert(0, span)
    *others, last = choices
    return _("{others} or {last}", others=", ".join(others), last=last) if others else last


def suggestion(typed: str, choices: Iterable[str]) -> str:
    """Empty if no choice is close."""
    close = get_close_matches(excerpt(typed).lower(), list(choices), n=1)
    return _("Did you mean {choice}?", choice=close[0]) if close else ""


def excerpt(text: str) -> str:
    """A user's text, made safe and short enough to quote."""
    shown = clean_name(text)
    return shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE] + "..."


def _value_hint(error: errors.BadValue) -> str:
    if not isinstance(error.value, str):
        return ""
    words = error.allowed.words
    unquoted = [*error.allowed.numbers, *(word for word in words if isinstance(word, bool))]
    if error.value.lower() in map(json.dumps, unquoted):
        return _("Leave out the quotes.")
    return suggestion(error.value, (word for word in words if isinstance(word, str)))


def _choices_text(choices: Iterable[str]) -> str:
    return _("Choose from {choices}.", choices=", ".join(choices))


def _value_text(value: object) -> str:
    try:
        return excerpt(json.dumps(value, ensure_ascii=False, default=str))
    except (ValueError, RecursionError):  # too long a number, or too deep a list, to write out
        return "..."
