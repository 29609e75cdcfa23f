"""The commands of shared tables: `host`, `join` and `serve`."""

import asyncio
import signal
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial

from yahtzee_tui.cli import play, values
from yahtzee_tui.cli.output import complain, show
from yahtzee_tui.cli.parser import Parser, keep_apart
from yahtzee_tui.cli.stored import open_store
from yahtzee_tui.engine import BadInput, Player, Refusal
from yahtzee_tui.engine.players import checked_name
from yahtzee_tui.i18n import _
from yahtzee_tui.net.farewells import Farewell, Reason
from yahtzee_tui.net.guest import Guest
from yahtzee_tui.net.hosting import Host, Wishes
from yahtzee_tui.net.line import Unreachable
from yahtzee_tui.net.links import DEFAULT_PORT, LOOPBACK, NEW, Address, BadAddress, Link
from yahtzee_tui.net.listening import CannotListen, chosen_address, listen, url_for_others
from yahtzee_tui.net.server import Server
from yahtzee_tui.play.games import Games
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.settings import Settings, load_settings

_SERVE_ADDRESS = Address(LOOPBACK, DEFAULT_PORT)
_REPORT_SECONDS = 5
_OPEN_FILES = 8192
# A move waits this long for a thinking thread, after each read and write. Python's own is 5 ms.
_SWITCH_SECONDS = 0.0001


def host(parser: Parser) -> int:
    _add_people(parser, _("all who play at this terminal, such as “Ann,Bob,bot:expert”"))
    parser.rules_option(default=None)
    play.add_real_dice(parser)
    _add_server(parser, _("where to listen; port 0 picks a free one (default: the home network)"))
    arguments = play.read_for_screens(parser)
    players = _people(arguments)
    name = players[0].name if players else None
    wishes = Wishes(name, arguments.rules, _address(arguments.listen), arguments.url)
    return _play(arguments, partial(Host.open, wishes=wishes))


def join(parser: Parser) -> int:
    text = _("a table's link; or a server's address, for a new table")
    parser.argument("link", _("LINK"), text, type=_link)
    _add_people(parser, _("all who play at this terminal, such as “Ann,Bob”"))
    arguments = play.read_for_screens(parser)
    players = _people(arguments)
    if any(player.bot for player in players):
        raise BadInput("Only the host adds computer players: leave them out of --players.")
    name = players[0].name if players else None
    return _play(
        arguments, lambda games, settings: Guest.join(arguments.link, games.store, settings, name)
    )


def serve(parser: Parser) -> None:
    text = _(
        "where to listen; port 0 picks a free one (default: {address})", address=_SERVE_ADDRESS
    )
    _add_server(parser, text)
    arguments = parser.read()
    address = _address(arguments.listen) or _SERVE_ADDRESS
    _allow_many_connections()
    sys.setswitchinterval(_SWITCH_SECONDS)
    with (
        open_store(Database()) as store,
        closing(Games(store, load_settings().pace)) as games,
        _network_faults(),
    ):
        asyncio.run(_serve(games, address, arguments.url))


def _add_people(parser: Parser, players_text: str) -> None:
    parser.option("--name", _("NAME"), _("your name at the table"), type=values.typed)
    play.add_players(parser, players_text)


def _people(arguments: Namespace) -> tuple[Player, ...]:
    """Who sits down at this terminal. Empty, if the command line does not say."""
    keep_apart(arguments, "--name", "--players")
    if arguments.name is None:
        return play.checked_players(arguments)
    return (Player(checked_name(arguments.name)),)


def _add_server(parser: Parser, listen_text: str) -> None:
    parser.option("--listen", "HOST:PORT", listen_text)
    outside = _("the outside address, where a tunnel or a proxy is in front")
    parser.option("--url", "URL", outside, type=_url)


def _address(text: str | None) -> Address | None:
    try:
        return chosen_address(text)
    except CannotListen as error:
        raise BadInput("{text}", text=error) from None


def _url(text: str) -> str:
    with suppress(BadAddress):
        if (link := Link.read(text)).code == NEW and "://" in text:
            return link.server
    raise BadInput("--url takes an address such as https://example.org, not “{value}”.", value=text)


def _link(text: str) -> Link:
    # A bare word is more likely a code than a machine, and must not be looked up as one.
    if not text.strip().isalnum():
        with suppress(BadAddress):
            return Link.read(text)
    raise BadInput("“{value}” is not a link such as http://HOST:PORT/t/CODE: check it.", value=text)


@contextmanager
def _network_faults() -> Iterator[None]:
    try:
        yield
    except (CannotListen, Unreachable) as error:
        raise Refusal("{text}", text=error) from None
    except Farewell as farewell:
        is_the_players = farewell.reason in (Reason.NAME, Reason.NO_TABLE, Reason.NO_NEW_TABLES)
        raise (BadInput if is_the_players else Refusal)("{text}", text=farewell) from None


def _play(arguments: Namespace, sit_down: Callable[[Games, Settings], Awaitable[Guest]]) -> int:
    """The screens open only once the table has been reached, so that a fault is one line."""
    with play.open_for_screens(arguments) as (games, settings), _network_faults():
        from yahtzee_tui.ui.launch import run  # a server has no use for Textual

        return run(games, settings, None, lambda: sit_down(games, settings))


async def _serve(games: Games, address: Address, url: str | None) -> None:
    database = games.store.database
    server = Server(database, games.computers, url=url)
    reporting = asyncio.create_task(_report_faults(server, database))
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows, where Ctrl+C interrupts instead
            asyncio.get_running_loop().add_signal_handler(number, reporting.cancel)
    try:
        address = await listen(server, address)
        show(url or url_for_others(address))
        show(_("Listening on {address}. Ctrl+C stops; the tables are kept.", address=address))
        await asyncio.wait([reporting])
    finally:
        await server.close()


async def _report_faults(server: Server, database: Database) -> None:
    was_saving = True
    while True:
        await asyncio.sleep(_REPORT_SECONDS)
        for item in database.take_news():
            complain(item)
        error = server.rooms.save_error
        if error and was_saving:
            complain(error)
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
