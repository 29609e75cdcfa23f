"""The server: WebSockets and the page on one port."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any

from websockets.asyncio import server as websockets
from websockets.http11 import Request, Response

from yahtzee_tui.net import web
from yahtzee_tui.net.connections import CountedConnection, peer_of
from yahtzee_tui.net.door import Door
from yahtzee_tui.net.figures import Figures
from yahtzee_tui.net.limits import Limits
from yahtzee_tui.net.links import Address
from yahtzee_tui.net.page_words import page_parts
from yahtzee_tui.net.rooms import Rooms
from yahtzee_tui.net.visit import Visit
from yahtzee_tui.play.computers import Computers
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.rooms import RoomStore

_TICK_SECONDS = 10
_TICKS_PER_CLEANING = 360
_CLOSE_SECONDS = 1
_BACKLOG = 1024


class Server:
    """Nothing listens before `listen`. `url` is the outside address, if a proxy is in front."""

    def __init__(
        self,
        database: Database,
        computers: Computers,
        *,
        url: str | None = None,
        opens_tables: bool = True,
        limits: Limits = Limits(),  # noqa: B008 - it is frozen
    ) -> None:
        self.rooms = Rooms(RoomStore(database), computers, limits)
        self._limits = limits
        self._door = Door(self.rooms, limits, url, opens_tables)
        self._figures = Figures(computers.solutions, limits.figure_seconds)
        self._listeners: list[websockets.Server] = []
        self._ticking: asyncio.Task[None] | None = None

    async def listen(self, address: Address) -> Address:
        """The address with the port that it got. Raises OSError."""
        limits = self._limits
        connection: Any = partial(CountedConnection, self._door.connections)
        listener = await websockets.serve(
            self._visit,
            address.host,
            address.port,
            process_request=self._answer_http,
            create_connection=connection,
            compression=None,  # it would cost more memory than all the rest
            server_header=None,
            max_size=limits.message_bytes,
            open_timeout=limits.hello_seconds,
            ping_interval=limits.ping_seconds,
            ping_timeout=limits.ping_seconds,
            close_timeout=_CLOSE_SECONDS,
            logger=_logger(),
            backlog=_BACKLOG,
        )
        self._listeners.append(listener)
        self._ticking = self._ticking or asyncio.create_task(self._tick())
        return Address(address.host, next(iter(listener.sockets)).getsockname()[1])

    async def close(self) -> None:
        """The tables stay stored, and their clients keep trying."""
        if self._ticking:
            self._ticking.cancel()
        for listener in self._listeners:
            listener.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSE_SECONDS):
                await asyncio.gather(*(listener.wait_closed() for listener in self._listeners))
        self._door.connections.abort_all()
        self._figures.close()

    def _answer_http(
        self, socket: websockets.ServerConnection, request: Request
    ) -> Response | None:
        if "Upgrade" not in request.headers:
            return web.respond(request.path, self._door, self._address(socket, request))
        if not self._door.allows_origin(request.headers):
            return web.plain(HTTPStatus.FORBIDDEN)
        return None if web.code_in(request.path) else web.plain(HTTPStatus.NOT_FOUND)

    async def _visit(self, socket: websockets.ServerConnection) -> None:
        if socket.request and (code := web.code_in(socket.request.path)):
            visit = Visit(socket, self._limits, partial(page_parts, self._figures))
            await visit.run(self._door, code, self._address(socket, socket.request))

    def _address(self, socket: websockets.ServerConnection, request: Request) -> str:
        return self._door.address_of(peer_of(socket.transport), request.headers)

    async def _tick(self) -> None:
        while True:
            self.rooms.delete_expired()
            for _ in range(_TICKS_PER_CLEANING):
                await asyncio.sleep(_TICK_SECONDS)
                self.rooms.tick()


def _logger() -> logging.Logger:
    """It reports our own faults, but not each stranger's request that is no HTTP."""
    logger = logging.getLogger(__name__)
    logger.addFilter(_is_our_fault)
    return logger


def _is_our_fault(entry: logging.LogRecord) -> bool:
    return entry.msg in ("connection handler failed", "process_request failed")
