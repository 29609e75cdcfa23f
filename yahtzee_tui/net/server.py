"""The server: WebSockets and the page on one port, and who is let in to which table."""

import asyncio
import errno
import logging
import socket
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any, NamedTuple

from websockets.asyncio import server as websockets
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from yahtzee_tui.engine import Refusal
from yahtzee_tui.i18n import N_
from yahtzee_tui.net import protocol, web
from yahtzee_tui.net.addresses import NEW, Address, is_loopback, split_path
from yahtzee_tui.net.connection import Connection
from yahtzee_tui.net.limits import OpenSockets, allowances, household
from yahtzee_tui.net.protocol import Busy, Closed
from yahtzee_tui.net.tables import SharedTable, Tables
from yahtzee_tui.views.offers import Viewpoint

_CLOSE_SECONDS = 1
_BACKLOG = 1024

# It reports our own faults, but not each stranger's request that is no HTTP.
_log = logging.getLogger(__name__)
_log.addFilter(lambda entry: entry.msg in ("connection handler failed", "process_request failed"))


class CannotListen(Refusal):
    pass


class _Listener(NamedTuple):
    socket: socket.socket
    server: websockets.Server


class Server:
    """Nothing listens before `listen`. `url` is the outside address, if a proxy is in front."""

    def __init__(self, tables: Tables[SharedTable], url: str | None = None) -> None:
        self._tables, self._url, self._limits = tables, url, tables.limits
        self._sockets = OpenSockets(self._limits)
        self._wrong_codes = allowances(self._limits.wrong_codes)
        self._new_tables = allowances(self._limits.new_tables)
        self._listeners: dict[Address, _Listener] = {}
        self._ticking: asyncio.Task[None] | None = None

    async def listen(self, address: Address) -> Address:
        """There too. Gives the address with the port that it got. Raises CannotListen."""
        if (known := self._listeners.get(address)) and known.socket.fileno() >= 0:
            return address
        limits, listening = self._limits, _bound(address)
        counted: Any = partial(_CountedConnection, self._sockets)
        server = await websockets.serve(
            self._attend,
            sock=listening,
            process_request=self._answer_http,
            create_connection=counted,
            compression=None,  # it would cost more memory than all the rest
            server_header=None,
            max_size=limits.message_bytes,
            open_timeout=limits.hello_seconds,
            ping_interval=limits.ping_seconds,
            ping_timeout=limits.ping_seconds,
            close_timeout=_CLOSE_SECONDS,
            logger=_log,
            backlog=self._sockets.accepted_at_once,
        )
        listening.listen(_BACKLOG)  # asyncio has one number for both
        address = Address(address.host, listening.getsockname()[1])
        self._listeners[address] = _Listener(listening, server)
        self._ticking = self._ticking or asyncio.create_task(self._tick())
        return address

    async def close(self) -> None:
        """The tables stay as they are, and their clients keep trying."""
        if self._ticking:
            self._ticking.cancel()
        servers = [listener.server for listener in self._listeners.values()]
        self._listeners, self._ticking = {}, None
        for server in servers:
            server.close()
        closed = asyncio.gather(*(server.wait_closed() for server in servers))
        await asyncio.wait([closed], timeout=_CLOSE_SECONDS)
        self._sockets.abort_all()
        await asyncio.wait([closed], timeout=_CLOSE_SECONDS)

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(self._limits.tick_seconds)
            try:
                self._tables.tick()
            except Exception:
                logging.getLogger(__package__).exception("The tables could not be looked after")
            for address in list(self._listeners):  # Windows' loop closes one whose accept fails
                with suppress(CannotListen):
                    await self.listen(address)

    async def _answer_http(
        self, connection: websockets.ServerConnection, request: Request
    ) -> Response | None:
        if "Upgrade" not in request.headers:
            find = partial(self._find, address=self._address_of(connection, request))
            return await web.respond(request, self._url, find)
        return None if _code_in(request) else web.plain(HTTPStatus.NOT_FOUND)

    async def _attend(self, websocket: websockets.ServerConnection) -> None:
        request = websocket.request
        assert request
        address, code = self._address_of(websocket, request), _code_in(request)
        origins = request.headers.get_all("Origin")
        connection = Connection(websocket, self._limits, self._url or "".join(origins[:1]))
        try:
            if not self._sockets.admit(websocket.transport, address):
                raise protocol.busy()
            with suppress(ConnectionClosed, TimeoutError):
                async with asyncio.timeout(self._limits.hello_seconds):
                    connection.greet(hello := protocol.read_hello(await websocket.recv()))
                web.check_origin(request.headers, self._url)
                if hello.tables is not None:
                    connection.list_tables(await self._own_tables(hello.tables, address))
                    return
                if code != NEW:
                    shared = await self._find(code, address, connection.device)
                elif is_loopback(address) or self._new_tables(address).take():
                    shared = await self._tables.new(connection.device)
                else:
                    raise protocol.busy()
                await connection.attend(shared, code)
        except Closed as why:
            connection.close(why)
        if connection.closing:
            await connection.closing

    async def _find(self, code: str, address: str, device: str | None = None) -> SharedTable:
        """Raises Closed. After too many wrong codes, a right one is refused like any other.

        A member still gets in, so that a guesser next door cannot lock a player out.
        """
        shared, guesses = await self._tables.find(code), self._wrong_codes(address)
        if shared and device and shared.knows(device):
            return shared
        if guesses.left < 1:
            raise Busy("Too many wrong links were tried from here: wait a minute.")
        if shared is None:
            guesses.take()
            raise protocol.no_table()
        return shared

    async def _own_tables(
        self, tokens: Iterable[tuple[str, str]], address: str
    ) -> dict[str, Viewpoint | None]:
        """By code. A stranger cannot tell a right code from a wrong one, so all count as one."""
        guesses = self._wrong_codes(address)
        seen: dict[str, Viewpoint | None] = {}
        for code, token in tokens if guesses.left >= 1 else ():
            shared, device = await self._tables.find(code), protocol.device_of(token)
            known = shared.shown if shared and shared.knows(device) else None
            seen[code] = Viewpoint(known.seen_by(device), device) if known else None
        if None in seen.values():
            guesses.take()
        return seen

    def _address_of(self, connection: websockets.ServerConnection, request: Request) -> str:
        """Whom to count against. Only a proxy on this machine is believed about its client."""
        peer = _peer_of(connection.transport)
        if self._url and is_loopback(peer):
            named = ",".join([peer, *request.headers.get_all("X-Forwarded-For")])
            return household(named.rpartition(",")[-1].strip())
        return peer


class _CountedConnection(websockets.ServerConnection):
    def __init__(self, sockets: OpenSockets, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._sockets = sockets
        self._heard = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        if not self._sockets.admit(self.transport, _peer_of(transport)):
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        """The library hangs up without a word on a request that has a body."""
        is_first, self._heard = not self._heard, True
        if is_first and data.startswith((b"POST ", b"PUT ", b"PATCH ")):
            self.transport.write(web.not_allowed().serialize())
            self.transport.close()
        else:
            super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._sockets.discard(self.transport)
        super().connection_lost(exc)


def _bound(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        both = address.host == "::" and socket.has_dualstack_ipv6()
        bound = socket.create_server(address, family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = N_("Port {port} is in use: choose another with --listen.")
        elif error.errno == errno.EACCES:
            message = N_("Port {port} is not allowed: choose another with --listen.")
        else:
            message = N_("{host} is not an address of this machine.")
        raise CannotListen(message, host=address.host, port=address.port) from None
    # asyncio sends small messages without delay only where the protocol is named.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())


def _code_in(request: Request) -> str:
    prefix, code = split_path(request.path.partition("?")[0])
    return code if code and not prefix else ""


def _peer_of(transport: asyncio.BaseTransport) -> str:
    return household(str((transport.get_extra_info("peername") or [""])[0]))
