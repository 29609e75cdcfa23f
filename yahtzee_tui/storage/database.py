"""Transactions on the SQLite file, and telling a busy one from a full or a damaged one."""

import errno
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from yahtzee_tui.paths import data_folder
from yahtzee_tui.storage import connection
from yahtzee_tui.storage.connection import Damaged, TooNew, primary_code
from yahtzee_tui.storage.errors import Obstacle, Unavailable
from yahtzee_tui.storage.news import News
from yahtzee_tui.storage.salvage import replace_damaged

T = TypeVar("T")

_BUSY = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL}
_CANNOT_WRITE = {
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
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
# Damage gives these too, but so does a mistake in a query.
_MAYBE_DAMAGE = {sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_ERROR}


class Database:
    """Opened at first use, and created by the first write. Faults come out as Unavailable.

    `patience` is how many seconds to wait for another process; it is short, because the
    screen waits too, and the next move saves the whole game anyway.
    """

    def __init__(self, patience: float = 0.25) -> None:
        self.path = data_folder().absolute() / "games.sqlite3"
        self.set_aside: list[Path] = []
        """Where damaged files went, for the caller to tell the player and clear."""
        self.news: list[News] = []
        self._patience = patience
        self._connection: Connection | None = None
        self._inode: int | None = None

    def read(self, query: Callable[[Connection], T]) -> T:
        return self._run(query, writes=False)

    def write(self, change: Callable[[Connection], T]) -> T:
        """Run `change` in one transaction: all of it is stored, or none."""
        return self._run(change, writes=True)

    def take_news(self) -> list[News]:
        """What the player has not been told yet."""
        return [self.news.pop(0) for _ in range(len(self.news))]

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _run(self, work: Callable[[Connection], T], writes: bool) -> T:
        try:
            try:
                return self._transact(work, writes)
            except Damaged:
                self._replace_damaged()
                return self._transact(work, writes)
        except (sqlite3.Error, OSError, Damaged, TooNew) as error:
            self.close()
            raise Unavailable(_obstacle(error), self.path) from error

    def _transact(self, work: Callable[[Connection], T], writes: bool) -> T:
        try:
            db = self._connect(writes)
            try:
                with db:
                    db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                    connection.version_of(db)  # a newer program may have migrated it meanwhile
                    return work(db)
            finally:
                if db is not self._connection:
                    db.close()
        except UnicodeDecodeError as error:  # SQLite's message quotes a garbled schema
            raise Damaged from error
        except sqlite3.Error as error:
            code = primary_code(error)
            if code in _DAMAGE or (code in _MAYBE_DAMAGE and self._fails_check()):
                raise Damaged from error
            raise

    def _connect(self, writes: bool) -> Connection:
        """The lasting connection; or, where there can be none yet, one for a single read."""
        inode = self._inode_on_disk()
        if self._connection is not None and inode == self._inode:
            return self._connection
        self.close()  # another process may have set the file aside
        self._inode = inode
        if not writes and (inode is None or not self.path.stat().st_size):
            return connection.open_address(connection.MEMORY, self._patience)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._connection = connection.open_file(self.path, self._patience)
        except sqlite3.Error as error:
            if writes or primary_code(error) not in _CANNOT_WRITE:
                raise
            return connection.open_address(connection.frozen(self.path), self._patience)
        if inode is None:
            self._inode = self._inode_on_disk()
        return self._connection

    def _fails_check(self) -> bool:
        self.close()
        try:
            with closing(connection.open_file(self.path, self._patience)) as db:
                return bool(db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok")
        except UnicodeDecodeError:
            return True
        except sqlite3.Error as error:
            return primary_code(error) in {*_DAMAGE, sqlite3.SQLITE_ERROR}

    def _replace_damaged(self) -> None:
        self.close()
        # An empty database serves as a lock that works on every platform and ends with a kill.
        lock = connection.address(self.path.with_suffix(".lock"))
        with closing(connection.plain(lock, self._patience)) as turn:
            turn.execute("BEGIN EXCLUSIVE")
            if self._inode_on_disk() == self._inode:  # else another process got there first
                self.set_aside.append(replace_damaged(self.path, self._patience))

    def _inode_on_disk(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            return None


def _obstacle(error: Exception) -> Obstacle:
    if isinstance(error, TooNew):
        return Obstacle.NEWER_VERSION
    if primary_code(error) in _BUSY:
        return Obstacle.BUSY
    if isinstance(error, OSError):
        return Obstacle.FULL if error.errno in {errno.ENOSPC, errno.EDQUOT} else Obstacle.NO_ACCESS
    return (
        Obstacle.FULL if getattr(error, "sqlite_errorcode", 0) in _NO_ROOM else Obstacle.NO_ACCESS
    )
