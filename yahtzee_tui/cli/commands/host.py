"""`host`: open a table that others join from their own devices."""

from argparse import Namespace
from functools import partial

from yahtzee_tui.cli import together
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.play import add_look_switches
from yahtzee_tui.cli.values import read_rules
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.net.hosting import Host, Wishes

USAGE = N_("yahtzee-tui host [--name NAME] [--rules KEY] [--listen HOST:PORT] [--url URL]")


def add_arguments(parser: Parser) -> None:
    together.add_name_option(parser)
    parser.rules_option()
    together.add_server_options(
        parser, _("where to listen; port 0 picks a free one (default: the home network)")
    )
    add_look_switches(parser)


def run(arguments: Namespace) -> int:
    wishes = Wishes(
        together.read_name(arguments.name),
        None if arguments.rules is None else read_rules(arguments.rules),
        together.read_address(arguments.listen),
        together.read_url(arguments.url),
    )
    return together.play_together(arguments, partial(Host.open, wishes=wishes))
