"""After damage: the newest sound copy, and whatever else still reads."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection, Row

from yahtzee_tui.engine import BadInput, Phrase
from yahtzee_tui.paths import dated_path
from yahtzee_tui.storage import copies, schema
from yahtzee_tui.storage.copies import connect
from yahtzee_tui.storage.records import read_stored, stored
from yahtzee_tui.storage.schema import Track
from yahtzee_tui.storage.summaries import write_summaries

_PAGE = 4096
_PAGE_COUNT = slice(28, 32)  # in the header; with 0 there, SQLite goes by the size of the file
_PLAUSIBLE_IDS = range(10**6)
_GAME = """SELECT id, CAST(revision AS INTEGER), CAST(record AS TEXT) FROM games
           WHERE id = ? AND revision NOT NULL AND record NOT NULL"""


def restore(path: Path, track: Track) -> Phrase:
    """The new file is finished first, so that a full disk or Ctrl+C leaves all as it was."""
    with copies.draft_beside(path) as draft:
        with closing(connect(draft)) as db:
            unsound = _fill_from_copy(db, path)
            schema.migrate(db, track)
            for damaged in filter(Path.exists, (*reversed(unsound), path)):
                _take_what_reads(db, damaged, track)
            games = "SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM table_games)"
            (count,) = db.execute(games).fetchone()
        for copy in unsound:
            _set_aside(copy)
        aside = _set_aside(path)
        draft.replace(path)
    if aside is None:
        return Phrase("The file of saved games was gone. Games restored: {count}.", count=count)
    return Phrase(
        "The saved games were damaged. Games restored: {count}. The old file is kept as {path}",
        count=count,
        path=aside,
    )


def _fill_from_copy(db: Connection, path: Path) -> list[Path]:
    """Fill `db` from the newest sound copy, if there is one. Gives the copies newer than that."""
    unsound = []
    for copy in copies.copies_of(path):
        with closing(connect(copy, options="immutable=1")) as source:
            if copies.is_sound(source):
                source.backup(db)
                break
        unsound.append(copy)
    return unsound


def _take_what_reads(db: Connection, path: Path, track: Track) -> None:
    with copies.scratch_copy(path) as scratch:
        os.truncate(scratch, max(scratch.stat().st_size, _PAGE))  # or SQLite would drop its log
        if not _take_rows(db, scratch, track):
            with scratch.open("r+b") as file:
                file.write(_first_page())
            _take_rows(db, scratch, track)


def _first_page() -> bytes:
    """That of the first schema, whose tables begin on the same pages in every file of ours."""
    with closing(connect(None)) as db:
        db.executescript(";".join(map(str, schema.MIGRATIONS[0])))
        page = bytearray(db.serialize()[:_PAGE])
    page[_PAGE_COUNT] = bytes(4)
    return bytes(page)


def _take_rows(db: Connection, path: Path, track: Track) -> bool:
    """Whether the file still knows where its games are."""
    with closing(connect(path)) as damaged:
        _rows(damaged, "PRAGMA writable_schema = ON")  # SQLite then opens a file that is cut short
        with db:  # without foreign keys, by which a replaced table would take its games along
            db.executescript("PRAGMA foreign_keys = OFF; BEGIN")
            for table in set(schema.table_names(db)) - {"games", *schema.DERIVED}:
                columns = copies.columns_of(db, table)
                insert = f"REPLACE INTO {table} VALUES ({', '.join('?' * len(columns))})"
                for row in _rows(damaged, f"SELECT {', '.join(columns)} FROM {table}"):
                    with suppress(sqlite3.IntegrityError):
                        db.execute(insert, tuple(row))
        with db:
            db.executescript("PRAGMA foreign_keys = ON; BEGIN")
            db.execute("DELETE FROM games WHERE uid IN (SELECT uid FROM deleted_games)")
            known, last_id = _last_id(db), _last_id(damaged)
            for game_id in track(range(1, last_id + 1)):  # singly: a bad page costs only its own
                for row in _rows(damaged, _GAME, game_id):
                    with suppress(BadInput):
                        _take_game(db, row, is_new=game_id > known)
            # The number of a game that is lost must not come to mean another.
            db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (last_id,))
        return bool(_rows(damaged, "SELECT 1 FROM games LIMIT 1"))


def _take_game(db: Connection, row: Row, is_new: bool) -> None:
    """A deleted game comes back only if it was stored again, which gave it a new number."""
    game_id, revision, text = row
    if db.execute("SELECT 1 FROM games WHERE id = ? AND record = ?", (game_id, text)).fetchone():
        return
    record = read_stored(text)
    uid = (record.uid,)
    here = db.execute("SELECT id, revision FROM games WHERE uid = ?", uid).fetchone()
    deleted = db.execute("SELECT 1 FROM deleted_games WHERE uid = ?", uid).fetchone()
    if (deleted and not is_new) or (here and tuple(here) >= (game_id, revision)):
        return
    db.execute("DELETE FROM games WHERE uid = ?", uid)
    db.execute("DELETE FROM deleted_games WHERE uid = ?", uid)
    taken = db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone()
    values = None if taken else game_id, record.uid, revision, stored(record)
    new_id = db.execute("INSERT INTO games VALUES (?, ?, ?, ?)", values).lastrowid
    write_summaries(db, new_id or game_id, record)


def _rows(damaged: Connection, query: str, *values: int) -> list[Row]:
    """As far as they read."""
    rows = []
    with suppress(sqlite3.Error, UnicodeDecodeError, MemoryError):  # a garbled name or length
        for row in damaged.execute(query, values):
            rows.append(row)
    return rows


def _last_id(db: Connection) -> int:
    """It stands in two places, so that one lost page does not hide it."""
    rows = _rows(db, "SELECT max(id) FROM games") + _rows(db, "SELECT seq FROM sqlite_sequence")
    plausible = (last for (last,) in rows if type(last) is int and last in _PLAUSIBLE_IDS)
    return max(plausible, default=0)


def _set_aside(path: Path) -> Path | None:
    aside = dated_path(path, "damaged")
    for suffix in (*copies.LOGS, "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    return path.rename(aside) if path.exists() else None
