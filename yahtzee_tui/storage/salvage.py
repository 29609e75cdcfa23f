"""Reading whatever SQLite can still read of a damaged database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from yahtzee_tui.storage import connection, schema
from yahtzee_tui.storage.connection import PAGE_SIZE
from yahtzee_tui.storage.file_system import copy_with_log, primary_code

# From sqlite.org/fileformat.html. A page count of zero means that the file's size gives it.
_HEADER_SIZE = 100
_PAGE_COUNT = slice(28, 32)

_LONGEST_UNREADABLE_RUN = 5000  # rows; more than a lost interior page takes with it
_LARGEST_ROWID = 2**63 - 1


@contextmanager
def open_damaged(path: Path, workspace: Path) -> Iterator[Connection]:
    """A copy of the file. If that does not open, it gets a sound header, or a sound first page."""
    copy = workspace / path.name
    first_page = _sound_first_page(workspace)
    for patch in (b"", first_page[:_HEADER_SIZE], first_page):
        copy_with_log(path, copy)
        with copy.open("r+b") as file:
            file.write(patch)
        with closing(connection.connect(copy)) as db:
            if _finds_games(db) or patch is first_page:
                yield db
                return


def readable_rows(db: Connection, table: str) -> Iterator[dict[str, Any]]:
    """Each row with its rowid. One is asked for at a time, so a bad page costs only its own."""
    query = f'SELECT rowid AS rowid, * FROM "{table}" WHERE rowid >= ? ORDER BY rowid LIMIT 1'
    if _rows_or_none(db, query.replace("LIMIT 1", "LIMIT 0"), 0) is None:  # a table without rowids
        yield from _rows_or_none(db, f'SELECT * FROM "{table}"') or []
        return
    next_rowid, failures = 0, 0
    while failures < _LONGEST_UNREADABLE_RUN and next_rowid <= _LARGEST_ROWID:
        rows = _rows_or_none(db, query, next_rowid)
        if rows == []:
            return
        if rows and rows[0]["rowid"] >= next_rowid:
            yield rows[0]
            next_rowid, failures = rows[0]["rowid"] + 1, 0
        else:
            next_rowid, failures = next_rowid + 1, failures + 1


def _finds_games(db: Connection) -> bool:
    _rows_or_none(db, "PRAGMA locking_mode = EXCLUSIVE")  # so WAL needs no shared memory
    _rows_or_none(db, "PRAGMA writable_schema = ON")  # SQLite then opens a file that is cut short
    return _rows_or_none(db, "SELECT id, record FROM games LIMIT 0") is not None


def _rows_or_none(db: Connection, query: str, *values: int) -> list[dict[str, Any]] | None:
    try:
        return [dict(row) for row in db.execute(query, values)]
    except (UnicodeDecodeError, MemoryError):  # a garbled name, or a garbled length
        return None
    except sqlite3.Error as error:
        if primary_code(error) == sqlite3.SQLITE_FULL:
            raise
        return None


def _sound_first_page(workspace: Path) -> bytes:
    """The first schema's, whose tables begin on the same pages in every database of ours."""
    path = workspace / "first-schema"
    path.unlink(missing_ok=True)
    with closing(connection.connect(path)) as db:
        db.execute("PRAGMA synchronous = OFF")
        db.execute(f"PRAGMA page_size = {PAGE_SIZE}")
        connection.apply_steps(db, schema.MIGRATIONS[:1])
    page = bytearray(path.read_bytes()[:PAGE_SIZE])
    page[_PAGE_COUNT] = bytes(4)
    return bytes(page)
