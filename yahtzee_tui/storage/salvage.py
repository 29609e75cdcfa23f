"""Rescuing what still reads from a damaged database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from yahtzee_tui.storage.summaries import rebuild_summaries

_GIVE_UP_AFTER = 1000  # unreadable rows in a row


def salvage(damaged: Path, db: Connection) -> None:
    """Copy into `db` the games and daily attempts that `damaged` still yields."""
    with closing(sqlite3.connect(f"{damaged.as_uri()}?mode=ro", uri=True)) as source:
        source.execute("PRAGMA writable_schema = ON")  # also makes SQLite read a truncated file
        for table, columns in (
            ("games", "id, uid, revision, record"),
            ("daily_attempts", "player, day, uid, total"),
        ):
            db.executemany(
                f"INSERT OR IGNORE INTO {table} ({columns}) VALUES (?, ?, ?, ?)",
                _readable_rows(source, table, columns),
            )
    rebuild_summaries(db)


def _readable_rows(source: Connection, table: str, columns: str) -> Iterator[list[Any]]:
    """One query for each row, so that a bad page costs only the rows on it."""
    query = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
    last = failures = 0
    while failures < _GIVE_UP_AFTER:
        with suppress(sqlite3.Error):
            row = source.execute(query, (last,)).fetchone()
            if row is None or row[0] <= last:
                return
            last, failures = row[0], 0
            yield list(row[1:])
            continue
        last, failures = last + 1, failures + 1
