"""argparse, in the catalogue's words: its own are English, and differ between Python versions."""

from argparse import Action, ArgumentError, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NoReturn

from yahtzee_tui import __version__
from yahtzee_tui.cli.output import PROGRAM, show
from yahtzee_tui.engine import DEFAULT_RULES, EXAMPLES, RULE_SETS, BadInput, RuleSet
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import languages
from yahtzee_tui.storage.rule_files import find_rules


class Parser(ArgumentParser):
    """Reads one command's words. Whatever is wrong with them is raised as BadInput."""

    def __init__(
        self,
        words: Sequence[str],
        language: str | None,
        prog: str = PROGRAM,
        description: str = "",
        commands: Mapping[str, str] = {},
    ) -> None:
        super().__init__(
            prog,
            description=description,
            formatter_class=_Formatter,
            add_help=False,
            allow_abbrev=False,
            exit_on_error=False,
        )
        self._words, self._language, self._commands = words, language, commands
        self._arguments = self.add_argument_group(_("Arguments"))
        self._options = self.add_argument_group(_("Options"))
        self._named: dict[str, Action] = {}
        if commands:
            lines = (f"  {name:10}{summary}" for name, summary in commands.items())
            self.epilog = "\n".join([_("Commands:"), *lines])

    def argument(self, name: str, metavar: str, text: str, **details: Any) -> None:
        action = self._arguments.add_argument(name, metavar=metavar, help=text, **details)
        self._named[metavar] = action

    def option(self, flag: str, metavar: str, text: str, **details: Any) -> None:
        self._named[flag] = self._options.add_argument(flag, metavar=metavar, help=text, **details)

    def switch(self, flag: str, text: str) -> None:
        self._named[flag] = self._options.add_argument(flag, action="store_true", help=text)

    def rules_option(self, default: RuleSet | None = DEFAULT_RULES) -> None:
        text = _(
            "the rule set: {choices}, or a rule file's path or name (default: {default})",
            choices=", ".join([*RULE_SETS, *EXAMPLES]),
            default=DEFAULT_RULES.key,
        )
        self.option("--rules", _("KEY"), text, type=find_rules, default=default)

    def json_switch(self) -> None:
        self.switch("--json", _("print JSON, for scripts"))

    def read_language(self) -> tuple[str | None, list[str]]:
        """The value of `--lang`, wherever it stands, and all the other words."""
        arguments, others = self._read()
        return arguments.lang, others

    def read(self) -> Namespace:
        for flags, text, answer in (
            (["-h", "--help"], _("show this help"), self.format_help),
            (["--version"], _("show the version"), lambda: f"{PROGRAM} {__version__}"),
        ):
            self._options.add_argument(*flags, action=_Answer, nargs=0, const=answer, help=text)
        arguments, left_over = self._read()
        if late := [word for word in left_over if word in self._commands]:
            raise BadInput("Put the command first: yahtzee-tui {name} ...", name=late[0])
        if left_over and left_over[0].startswith("-"):
            raise BadInput(
                "There is no option “{name}”: choose from {choices}.",
                name=left_over[0],
                choices=[*(name for name in self._named if name.startswith("-")), "--help"],
            )
        if left_over:
            raise BadInput("“{word}” is one argument too many: see --help.", word=left_over[0])
        return arguments

    def error(self, message: str) -> NoReturn:
        raise ArgumentError(None, message)  # before Python 3.13, `exit_on_error` misses some

    def _read(self) -> tuple[Namespace, list[str]]:
        text = _("the language (default: the remembered one, or else the locale's)")
        self.option("--lang", "|".join(languages()), text, type=_language, default=None)
        arguments = Namespace(lang=self._language)
        try:
            return self.parse_known_args(self._words, arguments)
        except ArgumentError as error:
            raise self._refusal(error, arguments) from None

    def _refusal(self, error: ArgumentError, read: Namespace) -> BadInput:
        if isinstance(error.__context__, BadInput):  # raised by a `type`
            return error.__context__
        if flag := error.argument_name:
            if flag in self._named and (value := self._named[flag].metavar):
                return BadInput("{flag} needs a value: {flag} {value}", flag=flag, value=value)
            return BadInput("{flag} takes no value.", flag=flag)
        name, missing = next(
            (name, action)
            for name, action in self._named.items()
            if action.required and getattr(read, action.dest) is None
        )
        return BadInput("{name} is missing: {meaning}.", name=name, meaning=missing.help)


def given(arguments: Namespace, *flags: str) -> list[str]:
    """Those of `flags` that were on the command line. They must have no default."""
    values = {flag: getattr(arguments, flag[2:].replace("-", "_")) for flag in flags}
    return [flag for flag, value in values.items() if value is not None and value is not False]


def keep_apart(arguments: Namespace, flag: str, *others: str) -> None:
    """Unlike argparse's exclusive groups, it lets `others` go with each other."""
    if given(arguments, flag) and (clashing := given(arguments, *others)):
        raise BadInput(
            "{flag} does not go with {others}: leave one out.", flag=flag, others=clashing
        )


def _language(text: str) -> str:
    if (code := text.strip().lower()) not in languages():
        raise BadInput(
            "There is no language “{name}”: choose from {choices}.", name=text, choices=languages()
        )
    return code


class _Answer(Action):
    """Shows what its `const` returns, and stops. argparse's own would print past `show`."""

    def __call__(self, parser: ArgumentParser, *_given: object, **_named: object) -> None:
        show(self.const().rstrip())
        parser.exit()


class _Formatter(RawDescriptionHelpFormatter):
    def add_usage(
        self, usage: str | None, actions: Iterable[Action], groups: Any, prefix: str | None = None
    ) -> None:
        super().add_usage(usage, actions, groups, _("Usage:") + " ")
