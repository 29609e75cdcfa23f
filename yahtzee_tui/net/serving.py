"""The tables of `serve`: loaded when asked for, and stored, many at once, before they are shown."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from yahtzee_tui.engine import BadInput, Phrase, Record, Refusal
from yahtzee_tui.i18n.catalogue import speaking
from yahtzee_tui.net import protocol
from yahtzee_tui.net.addresses import is_code
from yahtzee_tui.net.limits import Allowance, Limits
from yahtzee_tui.net.protocol import Closed
from yahtzee_tui.net.tables import Client, SharedTable, Tables, outline
from yahtzee_tui.play.actions import Action
from yahtzee_tui.play.live import Computers, LiveTable
from yahtzee_tui.play.table import Table, decoded, lasting, new_code
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.errors import Unavailable
from yahtzee_tui.storage.records import read_stored, stored
from yahtzee_tui.storage.tables import LATEST, ServedGame, StoredTable, TableStore

T = TypeVar("T")

_RETRY_SECONDS = 0.5
_LAST_TRIES = 8
_HOUR = 3600


class _Write(NamedTuple):
    """What it takes to bring the disk up to `table`."""

    table: Table
    rows: list[StoredTable]
    games: list[ServedGame]
    waiting: list[asyncio.Future[None]]

    @property
    def has_result(self) -> bool:
        return any(each.uid != LATEST or not self.table.game for each in self.games)


class ServedTable(SharedTable):
    def __init__(self, table: Table, tables: "ServedTables", row: StoredTable | None) -> None:
        super().__init__(LiveTable(table, lambda same: same, tables.computers), tables)
        self.expires = row.expires if row else time.time() + table.lifetime
        self._served = tables
        self._latest = table
        self._on_disk = table if row else None
        self._row = row
        self._replaced: dict[str, Record] = {}
        """Games that have been followed by another, and are still to be put away."""
        self._waiting: list[asyncio.Future[None]] = []

    def act(self, client: Client, action: Action, step: str) -> None:
        with speaking(client.language):  # for a name that is left to the table
            super().act(client, action, step)

    async def settled(self) -> None:
        if self.live.table is not self.shown and not self._served.error:
            self._waiting.append(done := asyncio.get_running_loop().create_future())
            self._served.save_soon(self)
            await done

    def next_write(self) -> _Write:
        table, before = self.live.table, self._on_disk
        games = [ServedGame(table.uid, uid, stored(each)) for uid, each in self._replaced.items()]
        if table.record and not (before and before.record is table.record):
            games.append(ServedGame(table.uid, LATEST, stored(table.record)))
        same = self._row and before and outline(before) == outline(table)
        state = self._row.state if self._row and same else lasting(table)
        rewritten = not self._row or state != self._row.state
        if games or rewritten:
            self.expires = time.time() + table.lifetime
        rows = []
        if rewritten or (self._row and abs(self.expires - self._row.expires) > _HOUR):
            rows = [StoredTable(table.uid, table.code or "", self.expires, None, state)]
        waiting, self._waiting = self._waiting, []
        return _Write(table, rows, games, waiting)

    def finish(self, write: _Write, saved: bool, was_shown: bool) -> None:
        if saved:
            self._on_disk, self._row = write.table, write.rows[0] if write.rows else self._row
            for game in write.games:
                self._replaced.pop(game.uid, None)
        else:
            self._on_disk = self._row = None  # the file may be restored from an older copy
        if saved and not was_shown:
            self._show(write.table)
        _release(write.waiting)

    def show_at_once(self) -> None:
        """While the disk is failing, and when it has recovered."""
        warning = self._served.warning
        self._show(replace(self.live.table, warning=warning) if warning else self.live.table)
        _release(self._waiting)

    def _keep(self) -> None:
        table, last = self.live.table, self._latest.record
        if last and table.earlier and table.earlier[-1].uid == last.uid:
            self._replaced[last.uid] = last
        self._latest = table
        self._served.save_soon(self)
        if self._served.error:
            self.show_at_once()

    def _earlier_game(self, uid: str) -> Record:
        if record := self._replaced.get(uid):
            return record
        with suppress(BadInput, Unavailable):  # their words are for whoever runs the server
            return read_stored(self._served.store.served_game(self.shown.uid, uid) or "")
        raise Refusal("That game cannot be read just now.")


class ServedTables(Tables[ServedTable]):
    """`report` is told what whoever runs the server should know."""

    def __init__(
        self,
        database: Database,
        computers: Computers,
        limits: Limits,
        report: Callable[[Phrase], object],
    ) -> None:
        super().__init__(computers, limits)
        self.store = TableStore(database)
        self.error: Unavailable | None = None
        """Why nothing can be stored. Meanwhile play goes on, with a warning."""
        self.warning: Phrase | None = None
        self._database, self._report = database, report
        self._disk = ThreadPoolExecutor(1, "disk")
        self._unsaved: dict[ServedTable, None] = {}
        self._saving: asyncio.Task[None] | None = None
        self._next_cleaning = time.monotonic()
        self._backups, self._backup_due = Allowance(limits.backups), False

    async def find(self, code: str) -> ServedTable | None:
        if not (shared := await super().find(code)) and is_code(code):
            try:
                found = await self._on_disk(lambda: self._load(code))
            except Unavailable:
                raise protocol.busy() from None
            if found and found[0].uid not in self.open:
                self.open[found[0].uid] = ServedTable(found[0], self, found[1])
            shared = await super().find(code)
        if shared:
            shared.last_used = time.monotonic()
        return shared

    async def new(self, host: str) -> ServedTable:
        count = len(self.open)
        with suppress(Unavailable):
            count = max(count, await self._on_disk(self.store.count))
        for shared in self.open.values():
            if shared.live.table.host == host and not shared.live.table.people:
                return shared  # its welcome was lost
        if count >= self.limits.tables:
            raise protocol.busy()
        table = Table(code=new_code(), host=host)
        self.open[table.uid] = ServedTable(table, self, None)
        return self.open[table.uid]

    def save_soon(self, shared: ServedTable) -> None:
        self._unsaved[shared] = None
        self._saving = self._saving or asyncio.create_task(self._save_all())

    def tick(self) -> None:
        super().tick()
        now = time.monotonic()
        quiet = [shared for shared in self.open.values() if not shared.clients]
        quiet.sort(key=lambda shared: shared.last_used, reverse=True)
        for number, shared in enumerate(quiet):
            too_many = number >= self.limits.quiet_tables
            is_saved = shared.shown is shared.live.table and not self.error
            if is_saved and (too_many or now - shared.last_used >= self.limits.quiet_seconds):
                del self.open[shared.shown.uid]
        for shared in [each for each in self.open.values() if each.expires <= time.time()]:
            self.open.pop(shared.shown.uid).close(Closed("This table has been closed."))
        for news in self._database.take_news():
            self._report(news)
        if now >= self._next_cleaning:
            self._next_cleaning = now + _HOUR
            self._disk.submit(self._clean)
        self._back_up_if_due()

    async def close(self) -> None:
        """Raises Unavailable if any move is not on the disk."""
        for shared in self.open.values():
            shared.live.stop()
        if self._saving:
            await asyncio.wait([self._saving], timeout=_LAST_TRIES * _RETRY_SECONDS)
        while self._saving and not self.error:  # a disk that is only slow
            await asyncio.wait([self._saving], timeout=_RETRY_SECONDS)
        if self._saving:
            self._saving.cancel()
            raise Unavailable("The latest moves are not saved. {reason}", reason=self.error)

    async def _save_all(self) -> None:
        try:
            while self._unsaved:
                batch, self._unsaved = self._unsaved, {}
                await self._save({shared: shared.next_write() for shared in batch})
                if self.error:
                    self._unsaved |= batch
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self._saving = None

    async def _save(self, writes: dict[ServedTable, _Write]) -> None:
        rows = [row for write in writes.values() for row in write.rows]
        games = [game for write in writes.values() for game in write.games]
        error, earlier_error = None, self.error
        if rows or games:
            try:
                await self._on_disk(lambda: self.store.save(rows, games))
            except Unavailable as unavailable:
                error = unavailable
        self.error = error
        for shared, write in writes.items():
            shared.finish(write, saved=not error, was_shown=bool(earlier_error))
            self._backup_due |= write.has_result and not error
        self._back_up_if_due()
        if bool(error) != bool(earlier_error):
            self.warning = error and error.not_saved
            self._report(error or Phrase("The tables are being saved again."))
            for shared in self.open.values():
                shared.show_at_once()

    def _back_up_if_due(self) -> None:
        if self._backup_due and self._backups.take():
            self._backup_due = False
            self._database.back_up_soon()

    def _on_disk(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.wrap_future(self._disk.submit(work))

    def _load(self, code: str) -> tuple[Table, StoredTable] | None:
        if (row := self.store.served(code)) is None:
            return None
        try:
            table, game = decoded(row.state)
        except Refusal:
            return None
        with suppress(BadInput):  # a damaged game costs only itself
            text = self.store.served_game(row.uid, LATEST) if game else None
            table = replace(table, record=read_stored(text) if text else None)
        return table, row

    def _clean(self) -> None:
        with suppress(Unavailable):
            if self.store.count():
                self.store.delete_expired()
        self._database.back_up_soon()


def _release(waiting: list[asyncio.Future[None]]) -> None:
    while waiting:
        if not (future := waiting.pop()).done():
            future.set_result(None)
