"""The database's file as this process has it open. Another process may replace it at any time."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection

from yahtzee_tui.storage.errors import Obstacle
from yahtzee_tui.storage.progress import ProgressBar
from yahtzee_tui.storage.sqlite import connection, file_system
from yahtzee_tui.storage.sqlite.backup import Backup
from yahtzee_tui.storage.sqlite.connection import Damaged
from yahtzee_tui.storage.sqlite.deletions import Deletions

_MAYBE_READABLE = {
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}


class GamesFile:
    def __init__(self, path: Path, busy_timeout: float, backup: Backup) -> None:
        self.deletions = Deletions(path)
        self._path = path
        self._busy_timeout = busy_timeout
        self._backup = backup
        self._connection: Connection | None = None
        self._inode: int | None = None
        self._upgraded_copy: tuple[int, Connection] | None = None
        """Of an old file that cannot be written, with the time at which that last changed."""

    @property
    def replaced(self) -> bool:
        """Whether another process has rescued it, or somebody removed it, since its last use."""
        return self._inode_on_disk() != self._inode

    @contextmanager
    def connected(self, writes: bool, progress_bar: ProgressBar) -> Iterator[Connection]:
        """The lasting connection; or, where there can be none yet, one for a single read."""
        status = self._status()
        self._follow(status.st_ino if status else None)
        if self._backup.found_damage:
            raise Damaged
        if status is None or status.st_size == 0:
            if self._backup.path.exists():  # so there were games
                raise Damaged
            self.disconnect()
            if not writes:
                with closing(connection.open_in_memory()) as empty:
                    yield empty
                return
        try:
            db = self._connection or self._connect(progress_bar)
        except sqlite3.Error as error:
            if writes or status is None or not self._may_still_read(error):
                raise
        else:
            yield db
            return
        with closing(connection.open_read_only(self._path, self._busy_timeout)) as db:
            current = connection.is_current(db)
            yield db if current else self._upgraded(db, status.st_mtime_ns, progress_bar)

    def is_sound(self) -> bool:
        if self._status() is None:
            return True
        with closing(connection.connect(self._path, self._busy_timeout, "mode=ro")) as db:
            db.execute("BEGIN")
            return connection.is_sound(db)

    def disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def close(self) -> None:
        self.disconnect()
        self._drop_upgraded_copy()

    def _follow(self, inode: int | None) -> None:
        """Forget all that was known of a file which is no longer the one at this path."""
        if inode != self._inode:
            self.disconnect()
            self._inode = inode
            self._backup.found_damage = False

    def _connect(self, progress_bar: ProgressBar) -> Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if not self._path.exists():
            self.deletions.path.unlink(missing_ok=True)  # its ids were another database's
        if file_system.ends_in_mid_page(self._path):
            raise Damaged
        try:
            db = connection.open_writable(self._path, self._busy_timeout, progress_bar)
        finally:
            self._inode = self._inode or self._inode_on_disk()  # opening may have created it
        self._connection = db
        self.deletions.watch(db)
        if db.total_changes or not self._backup.path.exists():
            self._backup.outdated = True
        return db

    def _may_still_read(self, error: sqlite3.Error) -> bool:
        if file_system.primary_code(error) in _MAYBE_READABLE:
            return True
        return file_system.obstacle_behind(error, self._path.parent) is Obstacle.NO_LOCKS

    def _upgraded(self, old: Connection, modified: int, progress_bar: ProgressBar) -> Connection:
        if self._upgraded_copy is None or self._upgraded_copy[0] != modified:
            self._drop_upgraded_copy()
            self._upgraded_copy = modified, connection.open_in_memory(old, progress_bar)
        return self._upgraded_copy[1]

    def _drop_upgraded_copy(self) -> None:
        if self._upgraded_copy is not None:
            self._upgraded_copy[1].close()
            self._upgraded_copy = None

    def _status(self) -> os.stat_result | None:
        try:
            return self._path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _inode_on_disk(self) -> int | None:
        status = self._status()
        return status.st_ino if status else None
