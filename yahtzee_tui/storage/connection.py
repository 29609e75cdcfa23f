"""Opening a database file: checking that it is ours, and bringing it up to date."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from sqlite3 import Connection
from urllib.parse import quote

from yahtzee_tui.storage import schema
from yahtzee_tui.storage.pages import PAGE_SIZE
from yahtzee_tui.storage.summaries import rebuild_summaries

MEMORY = ":memory:"
_RETRY_SECONDS = 0.002


class Damaged(Exception):
    """The file is not, or no longer, a sound database of ours."""


class TooNew(Exception):
    """A later version of the program has migrated the file."""


def address(path: Path, options: str = "") -> str:
    """Not `as_uri`: SQLite refuses what that makes of a Windows network path."""
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


def has_log(path: Path) -> bool:
    """Whether the latest changes may be in the write-ahead log, and not yet in the file."""
    with suppress(FileNotFoundError):
        return Path(f"{path}-wal").stat().st_size > 0
    return False


def frozen(path: Path) -> str:
    """An address for reading that writes nothing, not even WAL's side files."""
    return address(path, "mode=ro&readonly_shm=1" if has_log(path) else "immutable=1")


def primary_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def open_file(path: Path, patience: float) -> Connection:
    if has_log(path):
        # Closing a writable connection folds the log into the file, which may not be ours to touch.
        with suppress(sqlite3.Error), closing(plain(address(path, "mode=ro"), patience)) as probe:
            version_of(probe)
    return open_address(address(path), patience)


def open_address(uri: str, patience: float) -> Connection:
    db = plain(uri, patience)
    try:
        outdated = version_of(db) < len(schema.MIGRATIONS)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute("PRAGMA secure_delete = ON")  # or a rescue would find deleted games
        if outdated:
            _migrate(db, patience)
        _require_tables(db, schema.MIGRATIONS)
    except BaseException:
        db.close()
        raise
    return db


def plain(uri: str, patience: float = 0) -> Connection:
    """A connection that has not looked at the file yet."""
    db = sqlite3.connect(uri, uri=True, timeout=patience, isolation_level=None)
    db.row_factory = sqlite3.Row
    db.text_factory = lambda text: text.decode(errors="replace")
    return db


def version_of(db: Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(schema.MIGRATIONS):
        raise TooNew
    return version


def _migrate(db: Connection, patience: float) -> None:
    db.execute(f"PRAGMA page_size = {PAGE_SIZE}")
    _switch_to_wal(db, patience)
    with db:
        db.execute("BEGIN IMMEDIATE")
        version = version_of(db)  # again, now that no other process can be migrating
        if version == len(schema.MIGRATIONS):
            return
        if version < 0 or (version == 0 and _tables(db)):
            raise Damaged
        _require_tables(db, schema.MIGRATIONS[:version])
        _apply(db, schema.MIGRATIONS[version:])
        db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
        rebuild_summaries(db)


def _switch_to_wal(db: Connection, patience: float) -> None:
    """SQLite does not wait here by itself, and two processes may be creating the file at once."""
    deadline = time.monotonic() + patience
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
        except sqlite3.Error as error:
            if primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(_RETRY_SECONDS)
        else:
            return


def _apply(db: Connection, steps: schema.Steps) -> None:
    for step in steps:
        for statement in step:
            db.execute(statement)


def _require_tables(db: Connection, steps: schema.Steps) -> None:
    if not _expected_tables(steps).items() <= _tables(db).items():
        raise Damaged


@cache
def _expected_tables(steps: schema.Steps) -> dict[str, list[str]]:
    with closing(plain(MEMORY)) as db:
        _apply(db, steps)
        return _tables(db)


def _tables(db: Connection) -> dict[str, list[str]]:
    """Each table's columns."""
    tables: dict[str, list[str]] = {}
    for table, column in db.execute(
        """SELECT entry.name, info.name FROM sqlite_master AS entry, pragma_table_info(entry.name)
           AS info WHERE entry.type = 'table' ORDER BY info.cid"""
    ):
        tables.setdefault(table, []).append(column)
    return tables
