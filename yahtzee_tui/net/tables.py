"""A table with a link: who is connected to it, what they are shown, and what it may cost."""

import asyncio
import dataclasses
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from msgspec.structs import replace

from yahtzee_tui.engine import Record, Refusal, RuleSet
from yahtzee_tui.net import protocol
from yahtzee_tui.net.limits import Allowance, Limits
from yahtzee_tui.net.protocol import Closed, NoTable
from yahtzee_tui.play.actions import Action
from yahtzee_tui.play.live import Computers, LiveTable
from yahtzee_tui.play.table import KEYBOARD, Table
from yahtzee_tui.storage.records import stored

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution

T = TypeVar("T")
Shared = TypeVar("Shared", bound="SharedTable", covariant=True)

_CODES_KEPT = 4


class Client(Protocol):
    """One connection of a device."""

    device: str
    language: str
    key: str

    def show(self, shared: "SharedTable") -> None: ...

    def close(self, why: Closed) -> None: ...


class SharedTable(ABC):
    def __init__(self, live: LiveTable, tables: "Tables[SharedTable]") -> None:
        self.live = live
        self.shown = live.table
        """As the clients know it. A change gets here once it is on the disk."""
        self.clients: list[Client] = []
        self.codes = deque([live.table.code], _CODES_KEPT)
        """The latest last. The others still lead a member here, whose phone may have slept."""
        self.last_used = time.monotonic()
        self.loop_time = Allowance(tables.limits.table_seconds)
        self._tables = tables
        self._thinking_time = Allowance(tables.limits.thinking_seconds)
        self._thinking = asyncio.Lock()
        self._seen: Table | None = None
        self._record_text: str | None = None
        live.watchers.append(self._changed)

    def knows(self, device: str) -> bool:
        table = self.live.table
        return device == table.host or bool(table.people_of(device))

    def connect(self, client: Client) -> None:
        """Raises Closed."""
        limits = self._tables.limits
        own = [each for each in self.clients if each.device == client.device]
        if len(own) >= limits.connections_per_device:
            self._send_away(own[0], Closed("You have this table open in too many windows."))
        strangers = sum(not self.knows(each.device) for each in self.clients)
        if strangers >= limits.strangers and not self.knows(client.device):
            raise protocol.busy()
        self.clients.append(client)
        self._count_present()

    def disconnect(self, client: Client) -> None:
        if client in self.clients:
            self.clients.remove(client)
            self._count_present()

    def act(self, client: Client, action: Action, step: str) -> None:
        """Raises a Refusal. Once it is `settled`, the clients have been told."""
        began = time.thread_time()
        try:
            self.live.act(client.device, action, step)
        finally:
            self.loop_time.spend(time.thread_time() - began)

    @abstractmethod
    async def settled(self) -> None:
        """Wait until all changes so far have been shown."""

    def seen_by(self, device: str) -> Table:
        """What is shown. Most of the time all see the same, and then it is made only once."""
        if self.shown.handovers or not self.shown.admits(device):
            return self.shown.seen_by(device)
        self._seen = self._seen or self.shown.seen_by(device)
        return self._seen

    def record_text(self, seen: Record) -> str:
        """Of the game that is shown, which is the same for all who see it."""
        self._record_text = self._record_text or stored(seen)
        return self._record_text

    async def game(self, device: str, uid: str) -> Record:
        """One of the table's games, as that device may see it. Raises a Refusal."""
        seen = self.seen_by(device)
        if seen.record and seen.record.uid == uid:
            return seen.record
        if all(result.uid != uid for result in seen.earlier):
            raise Refusal("This table has no such game.")
        record = await self.in_turn(partial(self._earlier_game, uid))
        if record.game.ended_early or not record.game.finished:  # its keyboard may go on with it
            record = dataclasses.replace(record, game=record.game.with_seed(None))
        return dataclasses.replace(record, final=True)

    async def think(
        self, rules: RuleSet, work: "Callable[[Solution], T]", *, can_wait: bool = False
    ) -> T:
        """In a thread, and in the caller's language. What can wait shares one allowance."""
        tables = self._tables
        task = partial(work, await tables.computers.solutions.get(rules))
        if can_wait:
            return await tables.in_thread(task, tables.spare_turn, tables.spare_time)
        return await self.in_turn(task)

    def close(self, why: Closed) -> None:
        self.live.watchers.remove(self._changed)
        for client in list(self.clients):
            self._send_away(client, why)
        self._count_present()

    @abstractmethod
    def _keep(self) -> None:
        """See that the live table is stored, and then shown."""

    @abstractmethod
    def _earlier_game(self, uid: str) -> Record:
        """Runs in a thread. Raises a Refusal."""

    async def in_turn(self, task: Callable[[], T]) -> T:
        return await self._tables.in_thread(task, self._thinking, self._thinking_time)

    def _changed(self) -> None:
        if (code := self.live.table.code) and code != self.codes[-1]:
            self.codes.append(code)
            for client in [each for each in self.clients if not self.knows(each.device)]:
                client.close(protocol.no_table())
        self._keep()

    def _show(self, table: Table) -> None:
        began = time.thread_time()
        if table.record is not self.shown.record:
            self._record_text = None
        self.shown, self._seen = table, None
        for client in self.clients:
            client.show(self)
        self.loop_time.spend(time.thread_time() - began)

    def _send_away(self, client: Client, why: Closed) -> None:
        self.clients.remove(client)
        client.close(why)

    def _count_present(self) -> None:
        self.last_used = time.monotonic()
        keyboard = self.live.table.present & {KEYBOARD}
        self.live.set_present(keyboard | {client.device for client in self.clients})


class Tables(Generic[Shared]):
    """Those of one server that are in memory, and the threads that think for them."""

    def __init__(self, computers: Computers, limits: Limits) -> None:
        self.computers, self.limits = computers, limits
        self.open: dict[str, Shared] = {}
        """By uid."""
        self.spare_turn, self.spare_time = asyncio.Lock(), Allowance(limits.thinking_seconds)
        self._threads = ThreadPoolExecutor(3, "thinking")

    async def find(self, code: str) -> Shared | None:
        """Raises Busy if that cannot be told just now."""
        return next((shared for shared in self.open.values() if code in shared.codes), None)

    async def new(self, host: str) -> Shared:
        """Raises Closed."""
        raise NoTable("This address needs the table's code: ask the host for the link.")

    def tick(self) -> None:
        for shared in list(self.open.values()):
            shared.live.tick()

    async def in_thread(self, task: Callable[[], T], turn: asyncio.Lock, seconds: Allowance) -> T:
        """It keeps its turn and is paid for, even if the caller goes away meanwhile."""

        def timed() -> tuple[T, float]:
            began = time.thread_time()
            return task(), time.thread_time() - began

        def finish(done: asyncio.Future[tuple[T, float]]) -> None:
            turn.release()
            if not (done.cancelled() or done.exception()):
                seconds.spend(done.result()[1])

        await turn.acquire()
        try:
            await seconds.repaid()
        except asyncio.CancelledError:
            turn.release()
            raise
        work = asyncio.wrap_future(self._threads.submit(copy_context().run, timed))
        work.add_done_callback(finish)
        return (await asyncio.shield(work))[0]


def outline(table: Table) -> object:
    """All but the moves. It is quick to compare, and most changes leave it as it is."""
    return replace(table, record=None), table.record and table.record.uid
