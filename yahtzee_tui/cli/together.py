"""What `host`, `join` and `serve` share."""

import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager

from yahtzee_tui.cli.errors import BadInput, Failure
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.play import require_terminal, settings_for
from yahtzee_tui.cli.stored import open_store
from yahtzee_tui.engine import Refusal
from yahtzee_tui.engine.players import checked_name
from yahtzee_tui.i18n import _, say
from yahtzee_tui.i18n.catalogue import Viewer, choose_language, speak_to
from yahtzee_tui.i18n.encoding import terminal_encoding
from yahtzee_tui.net.farewells import Farewell, Reason
from yahtzee_tui.net.guest import Guest
from yahtzee_tui.net.line import Unreachable
from yahtzee_tui.net.links import NEW, Address, BadAddress, Link
from yahtzee_tui.net.listening import CannotListen, chosen_address
from yahtzee_tui.play.games import Games
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.settings import Settings


def add_name_option(parser: Parser) -> None:
    parser.option("--name", _("NAME"), _("your name at the table"))


def add_server_options(parser: Parser, listen_text: str) -> None:
    parser.option("--listen", "HOST:PORT", listen_text)
    parser.option("--url", "URL", _("the outside address, where a tunnel or a proxy is in front"))


def read_name(text: str | None) -> str | None:
    try:
        return None if text is None else checked_name(text)
    except Refusal as error:
        raise BadInput(say(error)) from None


def read_address(text: str | None) -> Address | None:
    try:
        return chosen_address(text)
    except CannotListen as error:
        raise BadInput(str(error)) from None


def read_url(text: str | None) -> str | None:
    if text is None:
        return None
    try:
        link = Link.read(text)
    except BadAddress:
        link = None
    if link is None or link.code != NEW or "://" not in text:
        raise BadInput(
            _("--url takes an address such as https://example.org, not “{value}”.", value=text)
        )
    return link.server


@contextmanager
def network_faults() -> Iterator[None]:
    try:
        yield
    except (CannotListen, Unreachable) as error:
        raise Failure(str(error)) from None
    except Farewell as farewell:
        is_the_players = farewell.reason in (Reason.NAME, Reason.NO_TABLE, Reason.NO_NEW_TABLES)
        raise (BadInput if is_the_players else Failure)(str(farewell)) from None


def play_together(
    arguments: Namespace, sit_down: Callable[[Games, Settings], Awaitable[Guest]]
) -> int:
    """The screens open only once the table has been reached, so that a fault is one line."""
    encoding = terminal_encoding(sys.stdout)
    speak_to(Viewer(choose_language(arguments.lang, encoding)))
    require_terminal()
    settings = settings_for(arguments, encoding)
    with open_store(Database()) as store, closing(Games(store, settings.pace)) as games:
        from yahtzee_tui.ui.launch import run

        with network_faults():
            return run(games, settings, None, lambda: sit_down(games, settings))
