"""Rescuing what still reads from a damaged database."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from yahtzee_tui.storage import connection
from yahtzee_tui.storage.errors import BadRecord
from yahtzee_tui.storage.record_format import read_stored
from yahtzee_tui.storage.summaries import write_summaries

_GIVE_UP_AFTER = 1000  # unreadable rows in a row


def replace_damaged(path: Path, patience: float) -> Path:
    """Put what still reads in place of the file, and say where the file went.

    The rescue comes first, so that a full disk or a kill leaves it all to be tried again.
    """
    rescued = path.with_name(".games-rescued")
    _remove(rescued)
    try:
        with closing(connection.open_file(rescued, patience)) as db:
            with db:
                db.execute("BEGIN")
                _salvage(path, db)
            db.execute("PRAGMA wal_checkpoint")  # closing would hide a failure to do this
        aside = _set_aside(path)
        rescued.replace(path)
    finally:
        _remove(rescued)
    return aside


def _remove(database: Path) -> None:
    for part in database.parent.glob(f"{database.name}*"):
        part.unlink()


def _set_aside(path: Path) -> Path:
    stamp = f"{datetime.now():%Y%m%d-%H%M%S}"
    names = (path.with_name(f"games-damaged-{stamp}-{number}.sqlite3") for number in count(1))
    aside = next(name for name in names if not name.exists())
    for suffix in ("-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    try:
        os.link(path, aside)  # were the name free for a moment, another process could take it
    except OSError:
        path.rename(aside)
    return aside


def _salvage(damaged: Path, db: Connection) -> None:
    """Copy into `db` the daily attempts and the games that `damaged` still yields."""
    # Only the first way reads the log; only the second leaves no side files behind.
    way = "mode=ro" if connection.has_log(damaged) else "immutable=1"
    with closing(connection.plain(connection.address(damaged, way))) as source:
        source.execute("PRAGMA writable_schema = ON")  # also makes SQLite read a truncated file
        for _rowid, row in _readable_rows(source, "daily_attempts"):
            values = [row.get(column) for column in ("player", "day", "uid", "total")]
            db.execute("INSERT OR IGNORE INTO daily_attempts VALUES (?, ?, ?, ?)", values)
        for game_id, row in _readable_rows(source, "games"):
            with suppress(BadRecord):
                _copy_game(db, game_id, row.get("revision") or 1, str(row.get("record")))


def _copy_game(db: Connection, game_id: int, revision: int, text: str) -> None:
    record = read_stored(text)
    insert = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?)"
    if db.execute(insert, (game_id, record.uid, revision, text)).rowcount:
        write_summaries(db, game_id, record)


def _readable_rows(source: Connection, table: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """One query for each row, so that a bad page costs only the rows on it."""
    query = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
    last = failures = 0
    while failures < _GIVE_UP_AFTER:
        with suppress(sqlite3.Error, UnicodeDecodeError):
            row = source.execute(query, (last,)).fetchone()
            if row is None:
                return
            if row[0] > last:
                last, failures = row[0], 0
                yield last, dict(row)
                continue
        last, failures = last + 1, failures + 1
