"""Running a server: inside the game, for the keyboard's own tables; or by itself, as `serve`."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

from yahtzee_tui.engine import Phrase, Record
from yahtzee_tui.net import protocol
from yahtzee_tui.net.addresses import (
    DEFAULT_PORT,
    EVERY_INTERFACE,
    LOOPBACK,
    Address,
    Link,
    chosen_address,
    home_addresses,
    is_loopback,
)
from yahtzee_tui.net.limits import Limits
from yahtzee_tui.net.protocol import Busy, Closed
from yahtzee_tui.net.server import CannotListen, Server
from yahtzee_tui.net.serving import ServedTables
from yahtzee_tui.net.tables import SharedTable, Tables
from yahtzee_tui.play.actions import NewLink
from yahtzee_tui.play.controller import LocalController
from yahtzee_tui.play.games import Games
from yahtzee_tui.play.permissions import check
from yahtzee_tui.play.table import KEYBOARD, Table
from yahtzee_tui.storage.errors import Unavailable
from yahtzee_tui.storage.tickets import Tickets

# A move waits this long for a thinking thread, after each read and write. Python's own is 5 ms.
# Any shorter, and that thread would interrupt the move itself.
_SWITCH_SECONDS = 0.001


class Hosting:
    """One server for all the keyboard's tables that have a link. It listens while there is any.

    Without `address` it follows the environment, or else takes the home network.
    """

    def __init__(
        self, games: Games, address: Address | None = None, url: str | None = None
    ) -> None:
        self.url = url
        self.hosts: list[str] = []
        """What links can name this machine by. The first is in use."""
        self.port = 0
        self._chosen = address
        self._tickets = Tickets(games.store.database)
        self._tables: Tables[_HostedTable] = Tables(games.computers, Limits())
        self._server = Server(self._tables, url)
        self._changing = asyncio.Lock()
        self._closing: asyncio.Task[None] | None = None

    @property
    def only_this_machine(self) -> bool:
        """Whether no other device can follow the links."""
        return not self.url and all(map(is_loopback, self.hosts[:1]))

    def serves(self, controller: object) -> bool:
        return any(shared.controller is controller for shared in self._tables.open.values())

    def link(self, table: Table) -> Link:
        """Of a table that it serves."""
        return Link(self.url or self._own_url, table.code or "")

    async def share(self, controller: LocalController) -> None:
        """Serve its table until the link is closed, and give it one if it has none.

        Raises a Refusal, such as CannotListen, and then leaves the table as it was.
        """
        async with self._changing:
            live = controller.live
            if self.serves(controller):
                return
            if not live.table.shared:
                check(live.table, KEYBOARD, NewLink())
            if not self.port:
                await self._listen(live.table)
            if not live.table.shared:
                live.act(KEYBOARD, NewLink())
            if earlier := self._tables.open.get(live.table.uid):  # it has been opened anew
                earlier.close(protocol.busy())
            self._tables.open[live.table.uid] = _HostedTable(controller, self, self._tables)
            self.remember(live.table)

    def unshare(self, controller: object) -> None:
        """Send its guests away. The table keeps its link, unless that has been closed."""
        for uid, shared in list(self._tables.open.items()):
            if shared.controller is controller:
                self._tables.open.pop(uid).close(Closed("This table has been closed."))
                self._closing = asyncio.create_task(self._close_if_idle())

    async def next_address(self) -> None:
        """Give links by the next of `hosts`. The earlier ones go on working. Raises a Refusal."""
        hosts = [*self.hosts[1:], *self.hosts[:1]]
        if not (self._chosen or chosen_address()):
            try:
                await self._server.listen(Address(hosts[0], self.port))
            except CannotListen:
                self.hosts.remove(hosts[0])
                raise
        self.hosts = hosts
        for shared in self._tables.open.values():
            self.remember(shared.live.table)

    def remember(self, table: Table) -> None:
        """Where it is hosted, so that its link lasts from one evening to the next."""
        with suppress(Unavailable):
            self._tickets.keep_hosted(str(Link(self._own_url, table.code or "")))

    async def close(self) -> None:
        """The tables keep their links, and their guests keep trying."""
        for shared in self._tables.open.values():
            shared.close(Busy("The host has quit. The table goes on when they open it again."))
        self._tables.open.clear()
        await self._close_if_idle()

    @property
    def _own_url(self) -> str:
        return f"http://{Address(self.hosts[0], self.port)}"

    async def _close_if_idle(self) -> None:
        async with self._changing:
            if not self._tables.open:
                self.port = 0
                await self._server.close()

    async def _listen(self, table: Table) -> None:
        chosen, earlier = self._chosen or chosen_address(), urlsplit("")
        with suppress(Unavailable):
            earlier = urlsplit(self._tickets.hosted_link(table.code or "") or "")
        hosts = sorted(_hosts_for(chosen), key=lambda host: host != earlier.hostname)
        host = chosen.host if chosen else hosts[0]
        if chosen and chosen.port:
            address = await self._server.listen(chosen)
        else:
            address = await self._first_free(host, earlier.port, None if chosen else DEFAULT_PORT)
        if not chosen:
            with suppress(CannotListen):  # for a tunnel, which connects from this machine
                await self._server.listen(Address(LOOPBACK, address.port))
        self.hosts, self.port = hosts, address.port

    async def _first_free(self, host: str, *ports: int | None) -> Address:
        for port in filter(None, ports):
            with suppress(CannotListen):
                return await self._server.listen(Address(host, port))
        return await self._server.listen(Address(host, 0))


class _HostedTable(SharedTable):
    """The keyboard's own live table, which saves itself before it tells of a change."""

    def __init__(
        self, controller: LocalController, hosting: Hosting, tables: Tables[SharedTable]
    ) -> None:
        super().__init__(controller.live, tables)
        self.controller, self._hosting = controller, hosting

    async def settled(self) -> None:
        pass

    def _keep(self) -> None:
        table = self.live.table
        if not table.shared:
            self._hosting.unshare(self.controller)
            return
        if table.code != self.shown.code:
            self._hosting.remember(table)
        self._show(table)

    def _earlier_game(self, uid: str) -> Record:
        assert self.controller.autosave
        return self.controller.autosave.record_of(uid)


async def serve(
    games: Games,
    address: Address,
    url: str | None,
    listening: Callable[[str, Address], object],
    report: Callable[[Phrase], object],
) -> None:
    """Until Ctrl+C or SIGTERM. `listening` is told the URL to give out, and the address.

    Raises CannotListen; or Unavailable, if at the end not all could be saved.
    """
    sys.setswitchinterval(_SWITCH_SECONDS)
    tables = ServedTables(games.store.database, games.computers, Limits(), report)
    server, stopped = Server(tables, url), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows, where Ctrl+C cancels this instead
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    try:
        address = await server.listen(address)
        listening(url or f"http://{Address(_hosts_for(address)[0], address.port)}", address)
        await stopped.wait()
    finally:
        await server.close()
        await tables.close()


def _hosts_for(chosen: Address | None) -> list[str]:
    if chosen and chosen.host not in EVERY_INTERFACE:
        return [chosen.host]
    return home_addresses() or [LOOPBACK]
