"""What the folder and its files allow, and what stands in the way when SQLite fails."""

import errno
import shutil
import sqlite3
import stat
import sys
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from yahtzee_tui.storage.errors import Obstacle

_LOG_SUFFIXES = ("-wal", "-journal")
SIDE_SUFFIXES = (*_LOG_SUFFIXES, "-shm")
LOCK_NAME = "games.lock"
DELETIONS_NAME = "games-deleted.txt"

_OLDEST_SQLITE = (3, 24)  # the first with UPSERT
_SMALLEST_PAGE = 512
_WRITE_RIGHTS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_BUSY = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL}
# A quota or a size limit shows as a failed write, not as a full disk.
_NO_ROOM = {
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR_SHMOPEN,
    sqlite3.SQLITE_IOERR_SHMSIZE,
    sqlite3.SQLITE_IOERR_WRITE,
}


def primary_code(error: Exception) -> int:
    """SQLite's result code without its details, or 0 if the error is not SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def obstacle_behind(error: Exception, folder: Path) -> Obstacle:
    if isinstance(error, OSError):
        return Obstacle.FULL if error.errno in {errno.ENOSPC, errno.EDQUOT} else Obstacle.NO_ACCESS
    if getattr(error, "sqlite_errorcode", 0) in _NO_ROOM:
        return Obstacle.FULL
    code = primary_code(error)
    if code in {*_BUSY, sqlite3.SQLITE_IOERR} and _lacks_locks(folder):
        return Obstacle.NO_LOCKS
    if code in _BUSY:
        return Obstacle.BUSY
    if code == sqlite3.SQLITE_ERROR and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        return Obstacle.OLD_SQLITE
    return Obstacle.NO_ACCESS


def _lacks_locks(folder: Path) -> bool:
    """SQLite cannot tell a lock that is not available from one that somebody holds."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError), TemporaryFile(dir=folder) as trial:
            try:
                fcntl.lockf(trial, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError:
                return True
    return False


def supports_wal(folder: Path) -> bool:
    """WAL needs shared memory, which network file systems may lack. Only a trial tells."""
    try:
        with (
            TemporaryDirectory(prefix=".trial-", dir=folder) as trial,
            closing(sqlite3.connect(Path(trial, "database"))) as db,
        ):
            db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL")
            db.execute("CREATE TABLE trial (value)")
            return bool(db.execute("PRAGMA journal_mode").fetchone()[0] == "wal")
    except (OSError, sqlite3.Error):
        return False


def has_log(path: Path) -> bool:
    """Whether a write-ahead log or a journal holds changes that belong to the database."""
    return any(_size(Path(f"{path}{suffix}")) for suffix in _LOG_SUFFIXES)


def copy_with_log(path: Path, copy: Path) -> None:
    """For reading a database that must not change: SQLite writes beside one even to read it."""
    shutil.copyfile(path, copy)
    for suffix in _LOG_SUFFIXES:
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path.resolve()}{suffix}", f"{copy}{suffix}")


def ends_in_mid_page(path: Path) -> bool:
    """SQLite would fill such a page with zeros, and say nothing."""
    return _size(path) % _SMALLEST_PAGE != 0 and not has_log(path)


def make_side_files_writable(path: Path) -> None:
    """SQLite gives them the database's mode, and they keep it when the database's changes."""
    names = (*(path.name + suffix for suffix in SIDE_SUFFIXES), LOCK_NAME, DELETIONS_NAME)
    for side_file in map(path.with_name, names):
        with suppress(OSError):
            mode = side_file.stat().st_mode
            missing_rights = path.stat().st_mode & _WRITE_RIGHTS & ~mode
            if missing_rights:
                side_file.chmod(mode | missing_rights)


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0
