"""A terminal's place at a shared table. It outlasts any one connection."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from websockets.exceptions import ConnectionClosed

from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import current_language
from yahtzee_tui.net import protocol
from yahtzee_tui.net.farewells import PASSING, Farewell, Reason
from yahtzee_tui.net.history import History
from yahtzee_tui.net.line import Line, Unreachable, sentence_in
from yahtzee_tui.net.links import Link
from yahtzee_tui.net.protocol import BadMessage, Hello, Message, Request
from yahtzee_tui.net.snapshot import Snapshot
from yahtzee_tui.storage.errors import StorageError
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.settings import Settings
from yahtzee_tui.storage.tickets import Ticket, Tickets

_FIRST_RETRY_SECONDS = 0.1
_LONGEST_RETRY_SECONDS = 2


@dataclass
class _Waiting:
    request: Request
    step: int | None = None
    """Set when it comes first in the queue, and the same however often it is sent."""
    times_sent: int = 0


class Guest:
    """Requests go one at a time, each after the last one's answer: none is lost or doubled."""

    hosting = False
    """The server runs in this process."""

    def __init__(self, line: Line, store: GameStore) -> None:
        self.link = self.link_to_share = line.link
        self.history = History(store)
        self.farewell: Farewell | None = None
        """Why the stay has ended for good."""
        self.watchers: list[Callable[[], object]] = []
        """Each is called after each change."""
        self.refusal_watchers: list[Callable[[str], object]] = []
        self._line = line
        self.connected = True
        self._tickets = Tickets(store.database)
        self._ticket_name: str | None = None
        self._queue: deque[_Waiting] = deque()
        self._progress = asyncio.Event()
        self._staying: asyncio.Task[None] | None = None
        self._arrive()

    @classmethod
    async def join(
        cls, link: Link, store: GameStore, settings: Settings, name: str | None
    ) -> "Guest":
        """Back to a seat of this machine, or else as a newcomer. Raises Unreachable or Farewell."""
        token = None
        with suppress(StorageError):
            if ticket := Tickets(store.database).for_link(str(link), name):
                token = ticket.token
        hello = Hello((current_language(),), name or usual_name(settings), token)
        try:
            return cls(await Line.open(link, hello), store)
        except Farewell as farewell:
            if name or farewell.reason is not Reason.NAME:
                raise
        # The player has typed no name, and may not know how to.
        text = _(
            "The name “{name}” is taken at this table: give another with --name.", name=hello.name
        )
        raise Farewell(Reason.NAME, text)

    @property
    def snapshot(self) -> Snapshot:
        return self._line.snapshot

    @property
    def command_to_return(self) -> str:
        return f"yahtzee-tui join {self.link}"

    def start(self) -> None:
        """Begin to listen. The watchers will be called in the context of this call."""
        self._staying = asyncio.create_task(self._stay())

    def send(self, request: Request) -> None:
        if self.farewell:
            self._refuse(str(self.farewell))
        else:
            self._queue.append(_Waiting(request))
            self._advance()

    async def answered(self) -> None:
        """Wait until every request has its answer, or the link is down."""
        while self._queue and self.connected:
            await self._progress.wait()

    async def leave(self, close_table: bool = False) -> None:
        """The seat stays the player's. Only one who is hosting can close the table."""
        if self._staying:
            self._staying.cancel()
        self.connected = False
        self._advance()
        await self._line.close()
        self._keep()

    async def _stay(self) -> None:
        try:
            while True:
                await self._converse()
                await self._reconnect()
        except Farewell as farewell:
            self.farewell = farewell
        except BadMessage:
            self.farewell = Farewell(Reason.BAD_MESSAGE)
        self._tell()

    async def _converse(self) -> None:
        sending = asyncio.create_task(self._send_requests())
        try:
            while True:
                self._take(await self._line.receive())
                await asyncio.sleep(0)  # a server that floods must not lock the keyboard
        except ConnectionClosed:
            pass
        except Farewell as farewell:
            if farewell.reason not in PASSING:
                raise
        finally:
            sending.cancel()
            self.connected = False
            self._advance()
            await self._line.close()

    async def _reconnect(self) -> None:
        self._tell()
        pause = _FIRST_RETRY_SECONDS
        while not self.connected:
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_RETRY_SECONDS)
            hello = Hello((current_language(),), token=self._line.token)
            try:
                self._line, self.connected = await Line.open(self.link, hello), True
            except Unreachable:
                continue
            except Farewell as farewell:
                if farewell.reason not in PASSING:
                    raise
        # Only a move has a step by which the server can tell that it has had it already.
        unanswered = self._queue[0] if self._queue else None
        if unanswered and unanswered.times_sent and not protocol.is_move(unanswered.request):
            self._queue.popleft()
            self._advance()
        self._arrive()

    async def _send_requests(self) -> None:
        sent = None
        while True:
            if self._queue and self._queue[0] is not sent:
                sent = self._queue[0]
                sent.times_sent += 1
                await self._line.send(protocol.request_message(sent.request, sent.step or 0))
            else:
                await self._progress.wait()

    def _advance(self) -> None:
        if self._queue and self._queue[0].step is None:
            self._queue[0].step = self.snapshot.step
        self._progress.set()
        self._progress.clear()

    def _take(self, message: Message) -> None:
        if message["type"] == "state":
            self._keep()
            self._tell()
        elif message["type"] in ("done", "refused") and self._queue:
            answered = self._queue.popleft()
            if message["type"] == "refused":
                self._take_refusal(answered, message)
            self._advance()
        else:
            raise BadMessage

    def _take_refusal(self, refused: _Waiting, message: Message) -> None:
        if message.get("stale"):
            if refused.times_sent > 1 and self.snapshot.step - 1 == refused.step:
                return  # it had counted, and only the answer was lost
            self._queue.clear()  # they were meant for other dice
        self._refuse(sentence_in(message))

    def _refuse(self, text: str) -> None:
        for watcher in list(self.refusal_watchers):
            watcher(text)

    def _arrive(self) -> None:
        last_game = self._line.last_game
        if last_game and any(each.name == self.snapshot.name for each in last_game.game.players):
            self.history.follow(last_game)
        self._keep()
        self._tell()

    def _keep(self) -> None:
        """Store the ticket, and the game if the player has finished one."""
        snapshot = self.snapshot
        if snapshot.name != self._ticket_name:
            with suppress(StorageError):
                ticket = Ticket(str(self.link), self._line.token)
                self._tickets.keep(ticket, snapshot.name, self.hosting)
                self._ticket_name = snapshot.name
        if snapshot.record and snapshot.role.seats:
            self.history.follow(snapshot.record)

    def _tell(self) -> None:
        for watcher in list(self.watchers):
            watcher()


def usual_name(settings: Settings) -> str:
    """That of the first person on the setup screen. Blank leaves it to the server."""
    return next((player.name for player in settings.players if not player.bot), "")
