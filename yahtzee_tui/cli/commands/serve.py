"""`serve`: a server for many tables, without a screen."""

import asyncio
import signal
import sys
from argparse import Namespace
from contextlib import closing, suppress

from yahtzee_tui.cli import together
from yahtzee_tui.cli.output import complain, say
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.stored import open_store
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.net.links import DEFAULT_PORT, LOOPBACK, Address
from yahtzee_tui.net.listening import listen, url_for_others
from yahtzee_tui.net.server import Server
from yahtzee_tui.play.games import Games
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.settings import load_settings
from yahtzee_tui.views.faults import not_saved_text
from yahtzee_tui.views.news import news_text

USAGE = N_("yahtzee-tui serve [--listen HOST:PORT] [--url URL]")

_DEFAULT_ADDRESS = Address(LOOPBACK, DEFAULT_PORT)
_REPORT_SECONDS = 5
_OPEN_FILES = 8192
# A move waits this long for a thinking thread, after each read and write. Python's own is 5 ms.
_SWITCH_SECONDS = 0.0001


def add_arguments(parser: Parser) -> None:
    text = _(
        "where to listen; port 0 picks a free one (default: {address})", address=_DEFAULT_ADDRESS
    )
    together.add_server_options(parser, text)


def run(arguments: Namespace) -> None:
    address = together.read_address(arguments.listen) or _DEFAULT_ADDRESS
    url = together.read_url(arguments.url)
    _allow_many_connections()
    sys.setswitchinterval(_SWITCH_SECONDS)
    with (
        open_store(Database()) as store,
        closing(Games(store, load_settings().pace)) as games,
        together.network_faults(),
    ):
        asyncio.run(_serve(games, address, url))


async def _serve(games: Games, address: Address, url: str | None) -> None:
    database = games.store.database
    server = Server(database, games.computers, url=url)
    reporting = asyncio.create_task(_report_faults(server, database))
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows, where Ctrl+C interrupts instead
            asyncio.get_running_loop().add_signal_handler(number, reporting.cancel)
    try:
        address = await listen(server, address)
        say(url or url_for_others(address))
        say(_("Listening on {address}. Ctrl+C stops; the tables are kept.", address=address))
        await asyncio.wait([reporting])
    finally:
        await server.close()


async def _report_faults(server: Server, database: Database) -> None:
    was_saving = True
    while True:
        await asyncio.sleep(_REPORT_SECONDS)
        for item in database.take_news():
            complain(news_text(item))
        error = server.rooms.save_error
        if error and was_saving:
            complain(not_saved_text(error))
        was_saving = error is None


def _allow_many_connections() -> None:
    """Each is an open file, of which a process often starts with only 256 or 1024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
        if 0 <= allowed < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
