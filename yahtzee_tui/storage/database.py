"""The SQLite file: opening it, migrating it, and telling a busy one from a damaged one."""

import errno
import sqlite3
from collections.abc import Callable
from datetime import datetime
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from yahtzee_tui.paths import data_folder
from yahtzee_tui.storage import schema
from yahtzee_tui.storage.errors import Obstacle, Unavailable
from yahtzee_tui.storage.salvage import salvage
from yahtzee_tui.storage.summaries import rebuild_summaries

T = TypeVar("T")

_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_NO_ACCESS = {sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN}
_OBSTACLES = {
    sqlite3.SQLITE_BUSY: Obstacle.BUSY,
    sqlite3.SQLITE_LOCKED: Obstacle.BUSY,
    sqlite3.SQLITE_PROTOCOL: Obstacle.BUSY,
    sqlite3.SQLITE_FULL: Obstacle.FULL,
}


class _Damaged(Exception):
    """The file is not, or no longer, a sound database of ours."""


class Database:
    """Opened at first use, and created by the first write. Faults come out as Unavailable.

    `patience` is how many seconds to wait for another process; it is short, because the
    screen waits too, and the next move saves the whole game anyway.
    """

    def __init__(self, patience: float = 0.25) -> None:
        self.path = data_folder().absolute() / "games.sqlite3"
        self.set_aside: list[Path] = []
        """Where damaged files went, for the caller to tell the player and clear."""
        self._patience = patience
        self._connection: Connection | None = None
        self._inode: int | None = None

    def read(self, query: Callable[[Connection], T]) -> T:
        return self._run(query, writes=False)

    def write(self, change: Callable[[Connection], T]) -> T:
        """Run `change` in one transaction: all of it is stored, or none."""
        return self._run(change, writes=True)

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _run(self, work: Callable[[Connection], T], writes: bool) -> T:
        try:
            try:
                return self._transact(work, writes)
            except _Damaged:
                self._replace_damaged()
                return self._transact(work, writes)
        except (sqlite3.Error, OSError, _Damaged) as error:
            self.close()
            raise Unavailable(_obstacle(error), self.path) from error

    def _transact(self, work: Callable[[Connection], T], writes: bool) -> T:
        try:
            db = self._connect(writes)
            try:
                with db:
                    db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                    self._version(db)  # a newer program may have migrated it meanwhile
                    return work(db)
            finally:
                if db is not self._connection:
                    db.close()
        except sqlite3.Error as error:
            if _code(error) in _DAMAGE:
                raise _Damaged from error
            raise

    def _connect(self, writes: bool) -> Connection:
        """The lasting connection; or, where there can be none yet, one for a single read."""
        inode = self._inode_on_disk()
        if self._connection is not None and inode == self._inode:
            return self._connection
        self.close()  # another process may have set the file aside
        self._inode = inode
        if inode is None and not writes:
            return self._open(":memory:")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = self._open(self.path.as_uri())
        except sqlite3.Error as error:
            if writes or _code(error) not in _NO_ACCESS:
                raise
            # A read-only folder has no room for WAL's side files; this way needs none.
            return self._open(f"{self.path.as_uri()}?immutable=1")
        self._inode = self._inode_on_disk()
        return self._connection

    def _open(self, uri: str) -> Connection:
        db = sqlite3.connect(uri, uri=True, timeout=self._patience, isolation_level=None)
        try:
            db.row_factory = sqlite3.Row
            db.text_factory = lambda text: text.decode(errors="replace")
            outdated = self._version(db) < len(schema.MIGRATIONS)
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA synchronous = NORMAL")
            if outdated:
                self._migrate(db)
            if not schema.TABLES.issubset(_tables(db)):
                raise _Damaged
        except BaseException:
            db.close()
            raise
        return db

    def _version(self, db: Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(schema.MIGRATIONS):
            raise Unavailable(Obstacle.NEWER_VERSION, self.path)
        return version

    def _migrate(self, db: Connection) -> None:
        db.execute("PRAGMA journal_mode = WAL")
        with db:
            db.execute("BEGIN IMMEDIATE")
            version = self._version(db)  # again, now that no other process can be migrating
            if version < 0 or (version == 0 and _tables(db)):
                raise _Damaged
            for step in schema.MIGRATIONS[version:]:
                for statement in step:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
            rebuild_summaries(db)

    def _replace_damaged(self) -> None:
        self.close()
        if self._inode_on_disk() != self._inode:
            return  # another process got there first
        stamp = f"{datetime.now():%Y%m%d-%H%M%S}"
        names = (self.path.with_name(f"games-damaged-{stamp}-{n}.sqlite3") for n in count(1))
        aside = next(name for name in names if not name.exists())
        for suffix in ("-wal", "-shm", ""):
            if (part := Path(f"{self.path}{suffix}")).exists():
                part.rename(f"{aside}{suffix}")
        self.set_aside.append(aside)
        self._transact(lambda db: salvage(aside, db), writes=True)

    def _inode_on_disk(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            return None


def _tables(db: Connection) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]


def _code(error: Exception) -> int:
    """SQLite's primary result code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _obstacle(error: Exception) -> Obstacle:
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return Obstacle.FULL
    return _OBSTACLES.get(_code(error), Obstacle.NO_ACCESS)
