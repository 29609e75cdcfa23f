"""One connection, on the server's side, from its hello to its end."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from yahtzee_tui.engine import BadInput, IllegalMove
from yahtzee_tui.i18n import _, say
from yahtzee_tui.i18n.catalogue import SOURCE_LANGUAGE, Viewer, languages, speak_to, speaking
from yahtzee_tui.net import protocol
from yahtzee_tui.net.door import Door
from yahtzee_tui.net.farewells import PASSING, Farewell, Reason
from yahtzee_tui.net.limits import Allowance, Limits
from yahtzee_tui.net.page_words import page_labels
from yahtzee_tui.net.protocol import BadMessage, Message, OtherVersion
from yahtzee_tui.net.room import Room, Stale
from yahtzee_tui.net.roster import Member
from yahtzee_tui.net.seating import AlreadyBegun, NotBegun, TooManyRuleSets
from yahtzee_tui.net.snapshot import shortened, snapshot_parts
from yahtzee_tui.storage.formats.strict_json import compact

Parts = Callable[[Room, Member, bool], Message]
"""What a member is shown of a room; if True, only what a roll or a hold can change."""

_LANGUAGES = languages()


class Visit:
    member: Member
    _room: Room

    def __init__(self, socket: ServerConnection, limits: Limits, page_parts: Parts) -> None:
        self._socket = socket
        self._limits = limits
        self._page_parts = page_parts
        self._is_page = False
        self._viewer = Viewer()
        self._shown: Message = {}
        self._closing: asyncio.Task[None] | None = None

    async def run(self, door: Door, code: str, address: str) -> None:
        speak_to(self._viewer)
        try:
            if not door.connections.admit(self._socket.transport, address):
                raise Farewell(Reason.BUSY)
            with suppress(ConnectionClosed, TimeoutError):
                await self._stay(door, code, address)
        except OtherVersion:
            self.send_away(Farewell(Reason.VERSION))
        except BadMessage:
            self.send_away(Farewell(Reason.BAD_MESSAGE))
        except Farewell as farewell:
            self.send_away(farewell)
        if self._closing:
            await self._closing

    def refresh(self, dice_only: bool) -> None:
        """Only the parts that have changed are sent."""
        if self._is_page:
            with speaking(self._viewer.language):
                parts = self._page_parts(self._room, self.member, dice_only)
        else:
            parts = snapshot_parts(self._room, self.member, dice_only)
        shown, self._shown = self._shown, self._shown | parts
        if news := {key: part for key, part in parts.items() if shown.get(key, ...) != part}:
            self._send({"type": "state", **(news if self._is_page else shortened(news, shown))})

    def send_away(self, farewell: Farewell) -> None:
        reason = farewell.reason
        with speaking(self._viewer.language):
            self._send(
                {"type": "bye", "reason": reason, "text": str(farewell), "retry": reason in PASSING}
            )
        self._closing = self._closing or asyncio.create_task(self._socket.close())

    async def _stay(self, door: Door, code: str, address: str) -> None:
        async with asyncio.timeout(self._limits.hello_seconds):
            hello = self._read_hello(protocol.decode(await self._socket.recv()))
        self._room, self.member, token = door.admit(code, hello, address)
        welcome = {"protocol": protocol.VERSION, "code": self._room.code, "token": token}
        last_game = None if self._is_page else self._room.seating.roster.last_game
        self._send({"type": "welcome", **welcome, "last_game": last_game})
        try:
            self._room.arrive(self, is_new=token != hello.token)
            await self._answer_requests()
        finally:
            self._room.depart(self)

    def _read_hello(self, message: Message) -> protocol.Hello:
        hello = protocol.read_hello(message)
        wanted = (tag.partition("-")[0].lower() for tag in hello.languages)
        self._viewer.language = next((tag for tag in wanted if tag in _LANGUAGES), SOURCE_LANGUAGE)
        self._is_page = hello.page
        if hello.page:
            self._send({"type": "labels", "language": self._viewer.language, **page_labels()})
        return hello

    async def _answer_requests(self) -> None:
        allowance = Allowance(self._limits.messages)
        async for data in self._socket:
            if self._closing:
                return
            if not allowance.take():
                raise Farewell(Reason.TOO_FAST)
            self._send(self._answer(*protocol.read_request(protocol.decode(data))))
            await asyncio.sleep(0)  # a burst of requests takes turns with the other connections

    def _answer(self, request: protocol.Request | protocol.Ping, step: int | None) -> Message:
        try:
            if not isinstance(request, protocol.Ping):
                self._room.handle(request, step, self.member)
        except Stale:
            text = _("The game had moved on: here it is as it stands.")
            return {"type": "refused", "text": text, "stale": True}
        except NotBegun:
            text = _("The game has not begun yet.")
        except AlreadyBegun:
            text = _("The game has already begun.")
        except TooManyRuleSets:
            text = _("The server has too many rule files in play: choose a built-in rule set.")
        except IllegalMove as error:
            text = say(error)
        except BadInput as error:
            text = say(error)
        else:
            return {"type": "done"}
        return {"type": "refused", "text": text, "stale": False}

    def _send(self, message: Message) -> None:
        """It never waits: a client that does not read is dropped, and can come back."""
        transport = self._socket.transport
        if transport.get_write_buffer_size() > self._limits.unread_bytes:
            transport.abort()
        elif not transport.is_closing():
            broadcast([self._socket], compact(message))
