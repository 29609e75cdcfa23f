"""Why something cannot be done, in words that each viewer gets in their own language."""

from collections.abc import Callable


class Phrase:
    """An English message of the catalogue, and the values for its placeholders.

    A value may be a phrase itself, or a list, whose items are set off by commas.
    """

    def __init__(self, message: str, /, **values: object) -> None:
        self.message = message
        self.values = values

    def __str__(self) -> str:
        return self.worded(str)

    def worded(self, translate: Callable[[str], str]) -> str:
        values = {name: _worded(value, translate) for name, value in self.values.items()}
        return translate(self.message).format(**values) if values else translate(self.message)


def _worded(value: object, translate: Callable[[str], str]) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(_worded(each, translate) for each in value)
    return value.worded(translate) if isinstance(value, Phrase) else str(value)


class Refusal(Phrase, Exception):
    """Something was not done, and all is as it was."""


class IllegalMove(Refusal, ValueError):
    """A move that the rules or the table do not allow."""


class BadInput(Refusal, ValueError):
    """A name, an argument or a file that its author has to mend."""
