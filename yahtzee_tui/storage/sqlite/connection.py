"""Opening a database file: checking that it is ours, and bringing it up to date."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from sqlite3 import Connection
from urllib.parse import quote

from yahtzee_tui.storage.progress import ProgressBar, Task, no_progress_bar, tracked
from yahtzee_tui.storage.sqlite import file_system, schema
from yahtzee_tui.storage.sqlite.file_system import primary_code
from yahtzee_tui.storage.sqlite.summaries import rebuild_summaries

PAGE_SIZE = 4096

_RETRY_SECONDS = 0.002
_WRITE_VERSION_OFFSET = 18  # in the file's header: sqlite.org/fileformat.html
_HIGHEST_WRITE_VERSION = 2
_HIGHEST_PLAUSIBLE_SCHEMA = 9999


class Damaged(Exception):
    """The file is not, or no longer, a sound database of ours."""


class TooNew(Exception):
    """A later version of the program has migrated the file."""


FAULTS = (sqlite3.Error, OSError, Damaged, TooNew, UnicodeDecodeError)


def uri_of(path: Path, options: str) -> str:
    """Not `as_uri`: SQLite refuses what that makes of a Windows network path."""
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


def connect(path: Path | None, busy_timeout: float = 0, options: str = "") -> Connection:
    """A connection that has not looked at the file yet. Without a path, it is in memory."""
    uri = uri_of(path, options) if path else ":memory:"
    db = sqlite3.connect(uri, uri=True, timeout=busy_timeout, isolation_level=None)
    db.row_factory = sqlite3.Row
    db.text_factory = lambda text: text.decode(errors="replace")
    return db


def open_writable(path: Path, busy_timeout: float, progress_bar: ProgressBar) -> Connection:
    file_system.make_side_files_writable(path)
    _prepare_file(path, busy_timeout)
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(connect(path, busy_timeout)))
        _require_writable(db, path, busy_timeout)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA secure_delete = ON")  # a deleted game leaves no text in the file
        db.execute("PRAGMA temp_store = MEMORY")
        db.execute(f"PRAGMA page_size = {PAGE_SIZE}")
        if _in_wal(db) or (file_system.supports_wal(path.parent) and _enter_wal(db, busy_timeout)):
            db.execute("PRAGMA synchronous = NORMAL")
        _bring_up_to_date(db, progress_bar)
        on_failure.pop_all()
    return db


def open_read_only(path: Path, busy_timeout: float) -> Connection:
    """A connection that writes nothing, not even side files. The schema may be an old one."""
    options = "mode=ro&readonly_shm=1" if file_system.has_log(path) else "immutable=1"
    return connect(path, busy_timeout, options)


def open_in_memory(
    source: Connection | None = None, progress_bar: ProgressBar = no_progress_bar
) -> Connection:
    """An up-to-date copy of `source`, or an empty database."""
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(connect(None)))
        if source:
            source.backup(db)
        _bring_up_to_date(db, progress_bar)
        on_failure.pop_all()
    return db


@contextmanager
def maintenance_lock(path: Path, busy_timeout: float) -> Iterator[None]:
    """Lets one process at a time back up or rescue the database at `path`."""
    # An empty database serves as a lock that works on every platform and ends with a kill.
    with closing(connect(path.with_name(file_system.LOCK_NAME), busy_timeout)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def version_of(db: Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if not 0 <= version <= _HIGHEST_PLAUSIBLE_SCHEMA:
        raise Damaged
    if version > len(schema.MIGRATIONS):
        raise TooNew
    return version


def is_current(db: Connection) -> bool:
    """False if `db` needs migrating. Raises Damaged if its tables do not fit its version."""
    version, tables = version_of(db), columns_by_table(db)
    if version == 0 and tables:
        raise Damaged
    if not _expected_tables(schema.MIGRATIONS[:version]).items() <= tables.items():
        raise Damaged
    return version == len(schema.MIGRATIONS)


def is_sound(db: Connection) -> bool:
    """Whether `db` is a database of ours, of any version so far, that passes SQLite's check."""
    try:
        is_current(db)
        verdict = db.execute("PRAGMA integrity_check(1)").fetchone()[0]
        return verdict == "ok" and version_of(db) > 0
    except FAULTS as error:
        if means_damage(error) or primary_code(error) == sqlite3.SQLITE_ERROR:
            return False
        raise


def means_damage(error: Exception) -> bool:
    if isinstance(error, Damaged | UnicodeDecodeError):  # SQLite's message quotes a garbled schema
        return True
    return primary_code(error) in {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


def apply_steps(db: Connection, steps: schema.Steps) -> None:
    for step in steps:
        for statement in step:
            db.execute(statement)


def columns_by_table(db: Connection) -> dict[str, list[str]]:
    tables: dict[str, list[str]] = {}
    for table, column in db.execute(
        """SELECT entry.name, info.name FROM sqlite_master AS entry, pragma_table_info(entry.name)
           AS info WHERE entry.type = 'table' ORDER BY info.cid"""
    ):
        tables.setdefault(table, []).append(column)
    return tables


def _prepare_file(path: Path, busy_timeout: float) -> None:
    """Refuse a newer version's file, and take ours out of WAL if the folder cannot do that."""
    # Read-only if there is a log: closing would fold it into a file that may not be ours to touch.
    options = "mode=ro" if file_system.has_log(path) else ""
    try:
        with closing(connect(path, busy_timeout, options)) as db:
            version_of(db)
    except sqlite3.Error as error:
        no_shared_memory = primary_code(error) in {sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN}
        if no_shared_memory and not file_system.supports_wal(path.parent):
            with suppress(sqlite3.Error), closing(connect(path, busy_timeout)) as db:
                db.execute("PRAGMA locking_mode = EXCLUSIVE")  # so WAL needs no shared memory
                version_of(db)
                db.execute("PRAGMA journal_mode = DELETE")


def _require_writable(db: Connection, path: Path, busy_timeout: float) -> None:
    """SQLite opens a file read-only without a word if it must. Only a write tells."""
    version = version_of(db)
    db.execute("PRAGMA busy_timeout = 0")
    try:
        db.execute("BEGIN")
        db.execute(f"PRAGMA user_version = {version}")
    except sqlite3.Error as error:
        if primary_code(error) == sqlite3.SQLITE_READONLY and _header_forbids_writing(path):
            raise Damaged from error
        if primary_code(error) != sqlite3.SQLITE_BUSY:
            raise
    finally:
        db.rollback()
    db.execute(f"PRAGMA busy_timeout = {round(busy_timeout * 1000)}")


def _header_forbids_writing(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(_WRITE_VERSION_OFFSET)
        return int.from_bytes(file.read(1)) > _HIGHEST_WRITE_VERSION


def _in_wal(db: Connection) -> bool:
    return bool(db.execute("PRAGMA journal_mode").fetchone()[0] == "wal")


def _enter_wal(db: Connection, busy_timeout: float) -> bool:
    """SQLite does not wait here by itself, and two processes may be creating the file at once."""
    deadline = time.monotonic() + busy_timeout
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
        except sqlite3.Error as error:
            if primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(_RETRY_SECONDS)
        else:
            return _in_wal(db)


def _bring_up_to_date(db: Connection, progress_bar: ProgressBar) -> None:
    with db:
        db.execute("BEGIN")
        if is_current(db):
            return
    with db:
        db.execute("BEGIN IMMEDIATE")
        if is_current(db):  # another process was migrating it
            return
        apply_steps(db, schema.MIGRATIONS[version_of(db) :])
        db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
        game_ids = [row[0] for row in db.execute("SELECT id FROM games ORDER BY id")]
        with progress_bar(Task.UPGRADE) as show_share:
            rebuild_summaries(db, tracked(game_ids, show_share))


@cache
def _expected_tables(steps: schema.Steps) -> dict[str, list[str]]:
    with closing(connect(None)) as db:
        apply_steps(db, steps)
        return columns_by_table(db)
