"""One connection on the server's side: its requests, and what it has been sent."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from functools import partial

from msgspec import UNSET, Raw
from websockets.asyncio.server import ServerConnection, broadcast

from yahtzee_tui.engine import Refusal
from yahtzee_tui.i18n import say
from yahtzee_tui.i18n.catalogue import SOURCE_LANGUAGE, speaking
from yahtzee_tui.net import page_parts, page_queries, protocol
from yahtzee_tui.net.addresses import Link
from yahtzee_tui.net.limits import Allowance, Limits
from yahtzee_tui.net.protocol import Act, Busy, Closed, Done, Fetch, Hello, Ping, Query, Refused
from yahtzee_tui.net.tables import SharedTable, outline
from yahtzee_tui.net.web import language_for
from yahtzee_tui.play.live import Stale
from yahtzee_tui.play.table import Table, encoded
from yahtzee_tui.storage.records import stored
from yahtzee_tui.views.offers import Viewpoint
from yahtzee_tui.views.seats import losses

log = logging.getLogger(__name__)


class Connection:
    """Whatever goes wrong in it ends at most this connection, and never the table's game."""

    def __init__(self, socket: ServerConnection, limits: Limits, server_url: str) -> None:
        self.device = ""
        self.language = SOURCE_LANGUAGE
        self.key = secrets.token_hex(16)
        self.closing: asyncio.Task[None] | None = None
        self._socket, self._limits, self._server_url = socket, limits, server_url
        self._is_page = self._welcomed = False
        self._sent: dict[str, object] = {}
        self._parts = page_parts.Parts()
        self._viewed = Table()
        self._queries: set[asyncio.Task[None]] = set()

    def greet(self, hello: Hello) -> None:
        self.device, self._is_page = protocol.device_of(hello.token), hello.page
        self.language = language_for(hello.languages)
        if hello.page:
            with speaking(self.language):
                self._send(protocol.Labels(self.language, page_parts.labels()))

    def list_tables(self, seen: dict[str, Viewpoint | None]) -> None:
        with speaking(self.language):
            listed = {code: each and page_parts.summary(each) for code, each in seen.items()}
        self._send(Done(0, listed))

    async def attend(self, shared: SharedTable, code: str) -> None:
        """Until the connection ends. Raises Closed or ConnectionClosed."""
        await shared.loop_time.repaid()
        if code != shared.codes[-1] and not shared.knows(self.device):
            raise protocol.no_table()
        try:
            shared.connect(self)
            await shared.settled()
            self._send(protocol.Welcome(protocol.VERSION, shared.shown.code or "", self.key))
            self._welcomed = True
            self.show(shared)
            await self._answer_requests(shared)
        finally:
            for query in self._queries:
                query.cancel()
            shared.disconnect(self)

    def show(self, shared: SharedTable) -> None:
        if not self._welcomed:
            return
        try:
            seen = shared.seen_by(self.device)
            with speaking(self.language):
                news = self._view(seen) if self._is_page else self._state(shared, seen)
        except Exception:
            log.exception("A table could not be shown")
            self._socket.transport.abort()
        else:
            if news:
                self._send(news)

    def close(self, why: Closed) -> None:
        with speaking(self.language):
            self._send(protocol.Bye(why.reason, say(why)))
        self.closing = self.closing or asyncio.create_task(self._socket.close())

    def _state(self, shared: SharedTable, seen: Table) -> protocol.State | None:
        record = shared.record_text(seen.record) if seen.record else None
        warning = say(seen.warning) if seen.warning else None
        news = self._news({"table": outline(seen), "record": record, "warning": warning})
        if not news:
            return None
        return protocol.State(
            encoded(seen) if "table" in news else UNSET,
            record if "record" in news else UNSET,
            warning if "warning" in news else UNSET,
        )

    def _view(self, seen: Table) -> protocol.View | None:
        viewpoint, before, self._viewed = Viewpoint(seen, self.device), self._viewed, seen
        news = self._news({**self._parts.of(viewpoint), "loss": losses(before, viewpoint)})
        if not news and (before.step, before.code) == (seen.step, seen.code):
            return None
        parts = {name: Raw(protocol.encode(part)) for name, part in news.items()}
        return protocol.View(seen.step, seen.code or "", parts)

    def _news(self, parts: dict[str, object]) -> dict[str, object]:
        sent, self._sent = self._sent, parts
        return {name: part for name, part in parts.items() if sent.get(name, UNSET) != part}

    async def _answer_requests(self, shared: SharedTable) -> None:
        allowance = Allowance(self._limits.messages)
        async for data in self._socket:
            if not allowance.take():
                raise Busy("That was too much at once: slow down.")
            request = protocol.read(protocol.REQUESTS, data)
            if isinstance(request, Act):
                await shared.loop_time.repaid()
            if self.closing:
                return
            match request:
                case Ping():
                    self._send(Done(request.id))
                case Act():
                    await self._answer(request.id, partial(self._act, shared, request))
                case _ if len(self._queries) >= self._limits.open_queries:
                    self._refuse(request.id, protocol.busy())
                case _:
                    answer = self._answer(request.id, partial(self._look_up, shared, request))
                    self._queries.add(query := asyncio.create_task(answer))
                    query.add_done_callback(self._queries.discard)
            await asyncio.sleep(0)  # a burst of requests takes turns with the other connections

    async def _act(self, shared: SharedTable, request: Act) -> None:
        try:
            shared.act(self, request.action, request.step)
        finally:
            await shared.settled()

    async def _look_up(self, shared: SharedTable, request: Query | Fetch) -> object:
        if isinstance(request, Fetch):
            return stored(await shared.game(self.device, request.uid))
        seen = shared.seen_by(self.device)
        link = Link(self._server_url, seen.code or "")
        with speaking(self.language):
            return await page_queries.answer(
                request.query, Viewpoint(seen, self.device), shared, link
            )

    async def _answer(self, number: int, work: Callable[[], Awaitable[object]]) -> None:
        try:
            self._send(Done(number, await work()))
        except Refusal as refusal:
            self._refuse(number, refusal)
        except Exception:
            log.exception("A request failed")
            self._refuse(number, Refusal("That did not work, through a fault in the program."))

    def _refuse(self, number: int, refusal: Refusal) -> None:
        with speaking(self.language):
            self._send(Refused(number, say(refusal), isinstance(refusal, Stale)))

    def _send(self, message: object) -> None:
        """It never waits: a client that does not read is dropped, and can come back."""
        transport = self._socket.transport
        if transport.get_write_buffer_size() > self._limits.unread_bytes:
            transport.abort()
        elif not (self.closing or transport.is_closing()):
            broadcast([self._socket], protocol.encode(message).decode())
