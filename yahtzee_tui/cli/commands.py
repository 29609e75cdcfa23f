"""From the words of a command line to the command that they name, and on to an exit code.

A command is a function that adds its arguments to a parser, reads them, and does its job. It may
return an exit code. Only its own module is imported, so that no other pays for NumPy or sockets.
"""

import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from yahtzee_tui.cli.output import PROGRAM, complain, use_locale_encoding
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.engine import BadInput, Refusal
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.i18n.catalogue import Viewer, choose_language, speak_to
from yahtzee_tui.i18n.encoding import stream_encoding
from yahtzee_tui.storage.settings import load_settings, settings_problems

COMMANDS = {
    "score": ("position:score", N_("Show what five dice score in each box.")),
    "advise": ("coach:advise", N_("Rank every move in a position, best first.")),
    "solve": ("coach:solve", N_("Work out best play for a rule set, and show its average.")),
    "simulate": (
        "coach:simulate",
        N_("Let a computer player play many games, and show its average."),
    ),
    "history": ("stored:history", N_("List the stored games, newest first.")),
    "export": ("stored:export", N_("Print a stored game's record, as JSON.")),
    "import": (
        "stored:import_",
        N_("Add the games of records, of another database or of its folder."),
    ),
    "review": ("coach:review", N_("Tell luck from skill in a finished game.")),
    "sheet": ("coach:sheet", N_("Write a printable scorecard, blank or filled.")),
    "host": ("together:host", N_("Open a table that others can join, and play at it.")),
    "join": ("together:join", N_("Take a seat at a table, by its link.")),
    "serve": ("together:serve", N_("Host tables for others, without playing.")),
}
FAILURE, BAD_INPUT = 1, 2


def run(argv: Sequence[str]) -> int:
    use_locale_encoding()
    try:
        function, parser = _command(argv)
        return resolve_name(f"{__package__}.{function}")(parser) or 0
    except Refusal as refusal:
        complain(refusal)
        return BAD_INPUT if isinstance(refusal, ValueError) else FAILURE
    except SystemExit as stop:  # the help was shown, or a pipe's reader has seen enough
        return int(stop.code or 0)


def _command(argv: Sequence[str]) -> tuple[str, Parser]:
    language, words = _settle_language(argv)
    if words and words[0] in COMMANDS:
        name, *words = words
        function, summary = COMMANDS[name]
        for problem in settings_problems():  # the game tells of them on its screen
            complain(problem)
        return function, Parser(words, language, f"{PROGRAM} {name}", _(summary))
    if words and not words[0].startswith("-"):
        raise BadInput(
            "There is no command “{name}”: choose from {choices}.",
            name=words[0],
            choices=list(COMMANDS),
        )
    about = _("Yahtzee for the terminal, with an exact coach that tells luck from skill.")
    commands = {name: _(summary) for name, (_function, summary) in COMMANDS.items()}
    return "play:play", Parser(words, language, PROGRAM, about, commands)


def _settle_language(argv: Sequence[str]) -> tuple[str | None, list[str]]:
    """The language asked for or remembered, and the other words. All else is said in it."""
    language, encoding = load_settings().language, stream_encoding(sys.stdout)
    speak_to(Viewer(choose_language(language, encoding)))
    language, words = Parser(argv, language).read_language()
    speak_to(Viewer(choose_language(language, encoding)))
    return language, words
