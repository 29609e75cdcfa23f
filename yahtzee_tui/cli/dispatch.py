"""From the words of a command line to the command that they name, and on to an exit code."""

import sys
from collections.abc import Sequence
from contextvars import copy_context

from yahtzee_tui import __version__
from yahtzee_tui.cli.commands import SUMMARIES, Command, command_named
from yahtzee_tui.cli.errors import BadInput, Failure, ReaderGone
from yahtzee_tui.cli.language import read_language
from yahtzee_tui.cli.output import PROGRAM, complain, say, say_columns
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import Viewer, choose_language, speak_to
from yahtzee_tui.i18n.encoding import stream_encoding
from yahtzee_tui.storage.settings import load_settings, settings_problems
from yahtzee_tui.views.news import news_text

SUCCESS = 0
FAILURE = 1
BAD_INPUT = 2


def dispatch(argv: Sequence[str]) -> int:
    try:
        return copy_context().run(_run, argv)  # the language is this run's alone
    except BadInput as error:
        complain(str(error))
        return BAD_INPUT
    except Failure as error:
        complain(str(error))
        return FAILURE
    except ReaderGone:
        return SUCCESS


def _run(argv: Sequence[str]) -> int:
    language, words = _settle_language(argv)
    name = words.pop(0) if words and not words[0].startswith("-") else None
    command = command_named(name)
    parser = _parser_for(command)
    arguments, left_over = parser.parse(words)
    arguments.lang = language
    if arguments.help:
        _say_help(name, command, parser)
    elif arguments.version:
        say(f"{PROGRAM} {__version__}")
    elif name is None and (late := [word for word in left_over if word in SUMMARIES]):
        raise BadInput(_("Put the command first: yahtzee-tui {name} ...", name=late[0]))
    elif left_over:
        parser.refuse(left_over[0])
    else:
        if name is not None:  # the game tells of them on its screen
            _tell_of_settings_problems()
        return command.run(arguments) or SUCCESS
    return SUCCESS


def _settle_language(argv: Sequence[str]) -> tuple[str | None, list[str]]:
    """The language asked for or remembered, and the other words. All else is said in it."""
    language, encoding = load_settings().language, stream_encoding(sys.stdout)
    speak_to(Viewer(choose_language(language, encoding)))
    parser = Parser()
    parser.language_option()
    arguments, words = parser.parse(argv)
    if arguments.lang is not None:
        language = read_language(arguments.lang)
        speak_to(Viewer(choose_language(language, encoding)))
    return language, words


def _tell_of_settings_problems() -> None:
    for problem in settings_problems():
        complain(news_text(problem))


def _parser_for(command: Command) -> Parser:
    parser = Parser()
    command.add_arguments(parser)
    parser.language_option()
    parser.switch("--help", _("show this help"), aliases=["-h"])
    parser.switch("--version", _("show the version"))
    return parser


def _say_help(name: str | None, command: Command, parser: Parser) -> None:
    if name is None:
        say(_("Yahtzee for the terminal, with an exact coach that tells luck from skill."))
    else:
        say(_(SUMMARIES[name]))
    say("\n" + _("Usage:"))
    for line in _(command.USAGE).splitlines():
        say(f"  {line}")
    if name is None:
        say("\n" + _("Commands:"))
        say_columns([("", word, _(summary)) for word, summary in SUMMARIES.items()])
    say("\n" + parser.help_text())
