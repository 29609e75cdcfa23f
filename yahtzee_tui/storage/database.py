"""Transactions on the SQLite file, which is copied as it changes and restored when damaged."""

import errno
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext, suppress
from functools import partial
from pathlib import Path
from sqlite3 import Connection, Row
from threading import RLock
from typing import TypeVar

from yahtzee_tui.engine import Phrase
from yahtzee_tui.paths import DATABASE_NAME, data_folder, unused_folders_with_games
from yahtzee_tui.storage import copies, restoring, schema
from yahtzee_tui.storage.copies import FAULTS, connect, primary_code
from yahtzee_tui.storage.errors import Unavailable
from yahtzee_tui.storage.schema import Damaged, TooNew

T = TypeVar("T")
ProgressBar = Callable[[Phrase], AbstractContextManager[Callable[[float], None]]]
"""Takes a label, and gives a function that shows the share that is done."""

_SMALLEST_PAGE = 512
_BUSY = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL}
# Damage gives these too, but so does a mistake in a query.
_MAYBE_DAMAGE = {sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_ERROR}
_UNWRITABLE = {
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}
# A quota or a size limit shows as a failed write, not as a full disk.
_NO_ROOM = {
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR_SHMOPEN,
    sqlite3.SQLITE_IOERR_SHMSIZE,
    sqlite3.SQLITE_IOERR_WRITE,
}
# For a folder without shared memory, as on a network: only a file's sole user can do without it.
_LEAVE_WAL = """PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = DELETE;
                PRAGMA locking_mode = NORMAL; PRAGMA user_version"""


class Database:
    """Opened at first use, and created by the first write. Faults come out as Unavailable.

    Any thread may use it, one at a time. `busy_timeout` is how many seconds to wait for another
    process; it is short, because the screen waits too, and the next move saves the whole game.
    """

    def __init__(self, busy_timeout: float = 0.25) -> None:
        self.path = data_folder().absolute() / DATABASE_NAME
        self.progress_bar: ProgressBar = _no_progress_bar
        """Shows an upgrade or a restoring that the caller has to wait for."""
        self.news = [
            Phrase(
                "More saved games are in {path}: set YAHTZEE_TUI_HOME to that folder to open them.",
                path=folder,
            )
            for folder in unused_folders_with_games()
        ]
        self._busy_timeout = busy_timeout
        self._lock = RLock()
        self._connection: Connection | None = None
        self._inode: int | None = None
        self._copier = ThreadPoolExecutor(1, "backup")
        self._next_copy: Future[None] | None = None
        self._changed = False
        self._damaged = False
        self._copy_failed = False

    def read(self, query: Callable[[Connection], T]) -> T:
        return self._run(query, writes=False)

    def write(self, change: Callable[[Connection], T]) -> T:
        """Run `change` in one transaction: all of it is on the disk afterwards, or none."""
        return self._run(change, writes=True)

    def rows(self, query: str, *values: object) -> list[Row]:
        """A `read` of one query."""
        return self.read(lambda db: db.execute(query, values).fetchall())

    def execute(self, statement: str, *values: object) -> None:
        """A `write` of one statement."""
        self.write(lambda db: db.execute(statement, values))

    def open_for_play(self) -> None:
        """Do any upgrade or restoring now, before screens take the terminal from the bar."""
        with suppress(Unavailable):  # the first save will meet the obstacle again, and tell of it
            self.read(schema.version_of)
        self.progress_bar = _no_progress_bar

    def tracked(self, items: Sequence[T], label: Phrase) -> Iterator[T]:
        """The items, with a progress bar for as long as they last."""
        with self.progress_bar(label) as show_share:
            for done, item in enumerate(items):
                show_share(done / len(items))
                yield item

    def back_up_soon(self) -> None:
        """Returns at once. Calls that come during one backup share the next."""
        if self._next_copy is None or self._next_copy.running() or self._next_copy.done():
            self._next_copy = self._copier.submit(self._back_up)

    def take_news(self) -> list[Phrase]:
        """What the player has not been told yet."""
        # One by one, since the backup's thread may be adding to the list.
        return [self.news.pop(0) for _ in range(len(self.news))]

    def close(self) -> None:
        """Back up what has changed, and let go of the file. The next use opens it again."""
        with self._lock, ExitStack() as at_last:
            at_last.callback(self._disconnect)
            if self._next_copy:
                self._next_copy.result()
            self._back_up()
            if self._damaged:
                with suppress(Unavailable):
                    self.read(schema.version_of)
                    self._back_up()

    def inspect(self) -> None:
        """Compare the file with its backup, and restore it if it has lost anything."""
        with self._lock:
            self._changed = True
            self.close()

    def _run(self, work: Callable[[Connection], T], writes: bool) -> T:
        with self._lock:
            try:
                try:
                    return self._transact(work, writes)
                except FAULTS as error:
                    if primary_code(error) == sqlite3.SQLITE_READONLY:
                        self._disconnect()  # perhaps the file was so only when it was opened
                    elif self._is_damage(error):
                        self._restore()
                    else:
                        raise
                return self._transact(work, writes)
            except FAULTS as error:
                self._disconnect()
                cause, remedy = _obstacle(error)
                raise Unavailable(
                    "Cannot use {path}: {cause}. {remedy}",
                    path=self.path,
                    cause=cause,
                    remedy=remedy,
                ) from error

    def _transact(self, work: Callable[[Connection], T], writes: bool) -> T:
        with self._connected(writes) as db, db:
            changes = db.total_changes
            db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            schema.version_of(db)  # a newer program may have migrated it meanwhile
            result = work(db)
            db.commit()  # first, or a backup that began now would miss the change
            if db.total_changes != changes:
                self._changed = True
            return result

    def _connected(self, writes: bool) -> AbstractContextManager[Connection]:
        """The lasting connection; or, where there can be none yet, one for a single read."""
        inode, size = _inode_and_size(self.path)
        if inode != self._inode:  # another process has restored it, or somebody removed it
            self._disconnect()
            self._inode, self._damaged = inode, False
        # SQLite would fill a cut page with zeros, and take an emptied file for a new one.
        cut = size % _SMALLEST_PAGE and not _has_log(self.path)
        if self._damaged or cut or (not size and _was_emptied(self.path)):
            raise Damaged
        if not size:
            self._disconnect()
            if not writes:
                return closing(_in_memory(None))
        try:
            self._connection = self._connection or self._open()
        except sqlite3.Error as error:
            if writes or primary_code(error) not in _UNWRITABLE:
                raise
            options = "mode=ro&readonly_shm=1" if _has_log(self.path) else "immutable=1"
            with closing(connect(self.path, self._busy_timeout, options)) as source:
                return closing(_in_memory(source))
        return nullcontext(self._connection)

    def _open(self) -> Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # SQLite gives its side files the database's mode, and they keep it when that changes.
        for suffix in (*copies.LOGS, "-shm"):
            with suppress(OSError):
                shutil.copymode(self.path, f"{self.path}{suffix}")
        not_backed_up = _has_log(self.path) or not copies.latest_copy(self.path).exists()
        with ExitStack() as on_failure:
            db = on_failure.enter_context(closing(connect(self.path, self._busy_timeout)))
            self._inode, _size = _inode_and_size(self.path)
            try:
                _enter_wal(db, self._busy_timeout)
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_IOERR_SHMMAP:
                    raise
                db.close()
                db = on_failure.enter_context(closing(connect(self.path, self._busy_timeout)))
                db.executescript(_LEAVE_WAL)
            db.executescript(
                """PRAGMA synchronous = FULL;
                   PRAGMA fullfsync = ON;  -- macOS reaches the disk only with this
                   PRAGMA foreign_keys = ON;
                   PRAGMA secure_delete = ON;  -- a deleted game leaves no text in the file
                   PRAGMA temp_store = MEMORY;"""
            )
            schema.migrate(db, partial(self.tracked, label=Phrase("Upgrading the saved games")))
            on_failure.pop_all()
        if not_backed_up or db.total_changes:
            self._changed = True
        return db

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _is_damage(self, error: Exception) -> bool:
        if primary_code(error) not in _MAYBE_DAMAGE or not self.path.exists():
            return copies.means_damage(error)
        with closing(connect(self.path, self._busy_timeout, "mode=ro")) as db:
            return not copies.is_sound(db)

    def _restore(self) -> None:
        self._disconnect()
        with copies.maintenance(self.path):
            if _inode_and_size(self.path)[0] == self._inode:  # else another process was first
                track = partial(self.tracked, label=Phrase("Restoring the saved games"))
                self._changed = self._damaged = False  # Ctrl+C must not start it again in `close`
                self.news.append(restoring.restore(self.path, track))
                self._changed = True

    def _back_up(self) -> None:
        """If it fails, the old copies stay, and the player is told once."""
        if not self._changed:
            return
        self._changed = False
        try:
            copies.back_up(self.path)
        except FAULTS as error:
            self._changed = True
            if copies.means_damage(error) or not self.path.exists():
                self._damaged = True
            elif not self._copy_failed and primary_code(error) not in _BUSY:
                self._copy_failed = True
                cause, remedy = _obstacle(error)
                self.news.append(
                    Phrase(
                        "Cannot write the backup {path}: {cause}. {remedy}",
                        path=copies.latest_copy(self.path),
                        cause=cause,
                        remedy=remedy,
                    )
                )
        else:
            self._copy_failed = False


def _no_progress_bar(label: Phrase) -> AbstractContextManager[Callable[[float], None]]:
    return nullcontext(lambda share: None)


def _in_memory(source: Connection | None) -> Connection:
    """An up-to-date copy of a database that cannot be written, or an empty one."""
    db = connect(None)
    if source:
        schema.version_of(source)
        source.backup(db)
    schema.migrate(db)
    return db


def _inode_and_size(path: Path) -> tuple[int | None, int]:
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None, 0
    return status.st_ino, status.st_size


def _was_emptied(path: Path) -> bool:
    """The file is looked at last: another process that creates it fills it before its log."""
    remains = Path(f"{path}-wal"), *copies.copies_of(path)
    return any(_inode_and_size(each)[1] for each in remains) and not _inode_and_size(path)[1]


def _has_log(path: Path) -> bool:
    """Whether a write-ahead log or a journal holds changes that belong to the database."""
    return any(_inode_and_size(Path(f"{path}{suffix}"))[1] for suffix in copies.LOGS)


def _enter_wal(db: Connection, busy_timeout: float) -> None:
    """SQLite does not wait here by itself, and two processes may be creating the file at once."""
    deadline = time.monotonic() + busy_timeout
    while True:
        try:
            schema.version_of(db)  # a newer version's file stays untouched
            db.executescript("PRAGMA journal_mode = WAL; PRAGMA user_version")  # a read tries it
            return
        except sqlite3.Error as error:
            if primary_code(error) not in _BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.002)


def _obstacle(error: Exception) -> tuple[Phrase, Phrase]:
    """The cause in a few words, and its remedy."""
    if isinstance(error, TooNew):
        return (
            Phrase("the saved games are from a newer version"),
            Phrase("They are untouched: upgrade yahtzee-tui to open them."),
        )
    if primary_code(error) in _BUSY:
        return Phrase("another program is using the saved games"), Phrase("Try again in a moment.")
    full = getattr(error, "errno", 0) in {errno.ENOSPC, errno.EDQUOT}
    if full or getattr(error, "sqlite_errorcode", 0) in _NO_ROOM:
        return Phrase("the disk is full"), Phrase("Free some space.")
    return (
        Phrase("the games folder cannot be used"),
        Phrase("Check its permissions, or set YAHTZEE_TUI_HOME."),
    )
