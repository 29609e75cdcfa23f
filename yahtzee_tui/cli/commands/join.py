"""`join`: sit down at a table on another machine."""

from argparse import Namespace

from yahtzee_tui.cli import together
from yahtzee_tui.cli.errors import BadInput
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.play import add_look_switches
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.net.guest import Guest
from yahtzee_tui.net.links import BadAddress, Link

USAGE = N_("yahtzee-tui join LINK [--name NAME]")


def add_arguments(parser: Parser) -> None:
    parser.argument("link", _("LINK"), _("a table's link; or a server's address, for a new table"))
    together.add_name_option(parser)
    add_look_switches(parser)


def run(arguments: Namespace) -> int:
    link, name = _read_link(arguments.link), together.read_name(arguments.name)
    return together.play_together(
        arguments, lambda games, settings: Guest.join(link, games.store, settings, name)
    )


def _read_link(text: str | None) -> Link:
    if text is None:
        raise BadInput(_("The link is missing: ask the host for it."))
    try:
        link = Link.read(text)
    except BadAddress:
        link = None
    # A bare word is more likely a code than a machine, and must not be looked up as one.
    if link is None or text.strip().isalnum():
        raise BadInput(
            _("“{value}” is not a link such as http://HOST:PORT/t/CODE: check it.", value=text)
        )
    return link
