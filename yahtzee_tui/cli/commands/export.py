"""`export`: a stored game's record."""

from argparse import Namespace

from yahtzee_tui.cli.errors import BadInput
from yahtzee_tui.cli.output import say
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.stored import stored_record
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.storage.records import exported

USAGE = N_("yahtzee-tui export ID")


def add_arguments(parser: Parser) -> None:
    parser.argument("id", _("ID"), _("a game's number, from “yahtzee-tui history”"))


def run(arguments: Namespace) -> None:
    if arguments.id is None:
        raise BadInput(_("The game's number is missing: “yahtzee-tui history” lists them."))
    say(exported(stored_record(arguments.id)))
