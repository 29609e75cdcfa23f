"""Rescuing what still reads from a damaged database."""

import os
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from sqlite3 import Connection

from yahtzee_tui.storage import connection
from yahtzee_tui.storage.errors import BadRecord
from yahtzee_tui.storage.pages import readable_rows
from yahtzee_tui.storage.record_format import read_stored
from yahtzee_tui.storage.summaries import write_summaries

_MOST_GAMES = 2**32  # a larger count is damage too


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
    """Copy into `db` the daily attempts and the games. Each kind of row is known by its shape."""
    games: list[tuple[int, int, str]] = []
    last_id = 0
    for row_id, values in sorted(readable_rows(damaged), key=lambda row: row[0]):
        match values:
            case [None, str(), *rest, str(text)] if text.startswith("{"):
                revision = next((value for value in rest if isinstance(value, int)), 1)
                games.append((revision, row_id, text))
            case [str(), str(), str(), int() | None, str(), *_]:
                insert = "INSERT OR IGNORE INTO daily_attempts VALUES (?, ?, ?, ?, ?)"
                db.execute(insert, values[:5])
            case ["games", int(sequence)] if sequence < _MOST_GAMES:
                last_id = sequence
    # The id of a game that is lost must not come to mean another.
    db.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (last_id,))
    for revision, game_id, text in games:
        with suppress(BadRecord):
            _copy_game(db, game_id, revision, text)


def _copy_game(db: Connection, game_id: int, revision: int, text: str) -> None:
    record = read_stored(text)
    insert = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?)"
    if db.execute(insert, (game_id, record.uid, revision, text)).rowcount:
        write_summaries(db, game_id, record)
