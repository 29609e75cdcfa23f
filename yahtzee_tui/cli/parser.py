"""argparse, with none of its own words: they are English, and differ between Python versions."""

from argparse import SUPPRESS, ArgumentError, ArgumentParser, Namespace
from collections.abc import Sequence
from typing import NoReturn

from yahtzee_tui.cli.errors import BadInput
from yahtzee_tui.engine import DEFAULT_RULES, RULE_SETS
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import languages


class Parser:
    """Sorts the words of a command line. Every value stays text, for the command to check."""

    def __init__(self) -> None:
        self._parser = ArgumentParser(
            usage=SUPPRESS, add_help=False, allow_abbrev=False, exit_on_error=False
        )
        self._arguments = self._parser.add_argument_group(_("Arguments"))
        self._options = self._parser.add_argument_group(_("Options"))
        self._placeholders: dict[str, str | None] = {}

    def argument(self, name: str, placeholder: str, text: str, *, many: bool = False) -> None:
        self._arguments.add_argument(
            name, nargs="*" if many else "?", metavar=placeholder, help=text
        )

    def option(self, name: str, placeholder: str, text: str, *, many: bool = False) -> None:
        action = "append" if many else "store"
        self._options.add_argument(name, action=action, metavar=placeholder, help=text)
        self._placeholders[name] = placeholder

    def switch(self, name: str, text: str, *, aliases: Sequence[str] = ()) -> None:
        self._options.add_argument(*aliases, name, action="store_true", help=text)
        self._placeholders[name] = None

    def rules_option(self) -> None:
        text = _(
            "the rule set: {choices}, or a rule file's path or name (default: {default})",
            choices=", ".join(RULE_SETS),
            default=DEFAULT_RULES.key,
        )
        self.option("--rules", _("KEY"), text)

    def json_switch(self) -> None:
        self.switch("--json", _("print JSON, for scripts"))

    def language_option(self) -> None:
        text = _("the language (default: the remembered one, or else the locale's)")
        self.option("--lang", "|".join(languages()), text)

    def parse(self, words: Sequence[str]) -> tuple[Namespace, list[str]]:
        """The arguments, and the words that are left over."""
        try:
            return self._parser.parse_known_args(words)
        except ArgumentError as error:
            # All is optional and untyped, so a value too few or too many is all that can go wrong.
            name = error.argument_name or ""
            if placeholder := self._placeholders.get(name):
                text = _("{flag} needs a value: {flag} {value}", flag=name, value=placeholder)
            else:
                text = _("{flag} takes no value.", flag=name)
            raise BadInput(text) from None

    def refuse(self, word: str) -> NoReturn:
        """Refuse a word that `parse` left over."""
        if word.startswith("-"):
            choices = ", ".join(self._placeholders)
            raise BadInput(
                _("There is no option “{name}”: choose from {choices}.", name=word, choices=choices)
            )
        raise BadInput(_("“{word}” is one argument too many: see --help.", word=word))

    def help_text(self) -> str:
        return self._parser.format_help().rstrip()
