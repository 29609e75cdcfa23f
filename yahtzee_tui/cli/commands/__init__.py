"""The commands, a module each. Only the one that is run gets imported."""

from argparse import Namespace
from importlib import import_module
from typing import Protocol, cast

from yahtzee_tui.cli.errors import BadInput
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.i18n import N_, _

SUMMARIES = {
    "score": N_("Show what five dice score in each box."),
    "advise": N_("Rank every move in a position, best first."),
    "solve": N_("Work out best play for a rule set, and show its average."),
    "simulate": N_("Let a computer player play many games, and show its average."),
    "history": N_("List the stored games, newest first."),
    "export": N_("Print a stored game's record, as JSON."),
    "import": N_("Add the games of records, of another database or of its folder."),
    "review": N_("Tell luck from skill in a finished game."),
    "sheet": N_("Write a printable scorecard, blank or filled."),
    "host": N_("Open a table that others can join, and play at it."),
    "join": N_("Take a seat at a table, by its link."),
    "serve": N_("Host tables for others, without playing."),
}


class Command(Protocol):
    USAGE: str

    def add_arguments(self, parser: Parser) -> None: ...

    def run(self, arguments: Namespace) -> int | None:
        """Do the job. The result is the exit code, where that may be other than 0."""


def command_named(name: str | None) -> Command:
    """Without a name, the command is to play."""
    if name is None:
        return cast(Command, import_module("yahtzee_tui.cli.play"))
    if name not in SUMMARIES:
        raise BadInput(
            _(
                "There is no command “{name}”: choose from {choices}.",
                name=name,
                choices=", ".join(SUMMARIES),
            )
        )
    module = "import_games" if name == "import" else name  # Python reserves the word
    return cast(Command, import_module(f"{__name__}.{module}"))
