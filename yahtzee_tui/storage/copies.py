"""The database's files: opening one, keeping copies of it, and restoring it after damage."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from sqlite3 import Connection, Row
from urllib.parse import quote

from yahtzee_tui.engine import BadInput, Phrase
from yahtzee_tui.paths import dated_path
from yahtzee_tui.storage import schema
from yahtzee_tui.storage.records import read_stored, stored
from yahtzee_tui.storage.schema import Damaged, TooNew, Track
from yahtzee_tui.storage.summaries import write_summaries

FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError, Damaged, TooNew)
LOGS = ("-wal", "-journal")

_DATED_COPIES = 3
_PATIENCE = 5  # seconds
_PLAUSIBLE_IDS = range(10**6)

# SQLite's own check does not look inside a text, nor know which rows there should be.
_LOST_OR_ALTERED = """
    SELECT CAST(old.record AS TEXT) FROM last.games AS old LEFT JOIN main.games AS new USING (uid)
    WHERE (new.id IS NULL AND old.uid NOT IN (SELECT uid FROM main.deleted_games))
       OR ((new.id, new.revision) = (old.id, old.revision) AND new.record != old.record)"""


def connect(path: Path | None, timeout: float = 0, options: str = "") -> Connection:
    """A connection that has not looked at the file yet. Without a path, it is in memory."""
    db = sqlite3.connect(
        _uri(path, options) if path else ":memory:",
        uri=True,
        timeout=timeout,
        isolation_level=None,
        check_same_thread=False,
    )
    db.row_factory = Row
    db.text_factory = lambda text: text.decode(errors="replace")
    return db


def primary_code(error: Exception) -> int:
    """SQLite's result code without its details, or 0 if the error is not SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def means_damage(error: Exception) -> bool:
    if isinstance(error, Damaged | UnicodeDecodeError):  # SQLite's message quotes a garbled schema
        return True
    return primary_code(error) in {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


def is_sound(db: Connection) -> bool:
    """Whether `db` passes SQLite's check, and has the columns that its version should."""
    try:
        version = schema.version_of(db)
        if not version or db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            return False
        if version < schema.VERSION:
            return "games" in schema.table_names(db)
        with closing(connect(None)) as model:
            schema.migrate(model)
            tables = schema.table_names(model)
            return all(_columns(model, table) == _columns(db, table) for table in tables)
    except FAULTS as error:
        if means_damage(error) or primary_code(error) == sqlite3.SQLITE_ERROR:
            return False
        raise


def latest_copy(path: Path) -> Path:
    return path.with_stem("games-backup")


def copies_of(path: Path) -> list[Path]:
    """The newest first."""
    dated = sorted(path.parent.glob("games-backup-????-??-??.sqlite3"), reverse=True)
    return [copy for copy in (latest_copy(path), *dated) if copy.exists()]


@contextmanager
def maintenance(path: Path) -> Iterator[None]:
    """Lets one process at a time copy or restore the database at `path`."""
    # An empty database serves as a lock that works on every platform and ends with a kill.
    with closing(connect(path.with_name("games.lock"), _PATIENCE)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def back_up(path: Path) -> None:
    """The last copy becomes today's dated one. Raises Damaged if the new one would be worse."""
    latest = latest_copy(path)
    with maintenance(path), _draft_beside(path) as draft:
        with closing(connect(draft)) as copy:
            with closing(connect(path, _PATIENCE, "mode=ro")) as source:
                source.execute("BEGIN")
                schema.version_of(source)  # takes the lock, for which `backup` would wait for ever
                source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, which opens in any folder
            if not is_sound(copy) or _falls_short(copy, latest):
                raise Damaged
        shutil.copymode(path, draft)
        dated = latest.with_stem(f"{latest.stem}-{date.today()}")
        if latest.exists():
            dated.unlink(missing_ok=True)
            shutil.copy(latest, dated)  # not moved, so that there is never a moment without it
        draft.replace(latest)
        for old in copies_of(path)[1 + _DATED_COPIES :]:
            old.unlink()


def forget(path: Path, uid: str) -> None:
    """Take a deleted game out of every copy, so that none can bring it back."""
    with suppress(*FAULTS), maintenance(path):
        for copy in copies_of(path):
            with suppress(*FAULTS), closing(connect(copy, options="mode=rw")) as db:
                db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
                db.execute("DELETE FROM games WHERE uid = ?", (uid,))
                db.execute("INSERT INTO deleted_games VALUES (?)", (uid,))


def restore(path: Path, track: Track) -> Phrase:
    """Put the newest sound copy, and whatever else still reads, in the place of `path`.

    The new file is finished first, so that a full disk or Ctrl+C leaves it all to be tried again.
    """
    with _draft_beside(path) as draft:
        with closing(connect(draft)) as db:
            unsound = _fill_from_copy(db, path)
            schema.migrate(db, track)
            with db:
                db.execute("BEGIN")
                for damaged in (*reversed(unsound), path):
                    _take_what_reads(db, damaged, track)
            count = db.execute("SELECT count(*) FROM games").fetchone()[0]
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


def _uri(path: Path, options: str) -> str:
    """Not `as_uri`: SQLite refuses what that makes of a Windows network path."""
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


def _columns(db: Connection, table: str) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))]


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    draft = path.with_name(".games-draft")
    draft.unlink(missing_ok=True)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _falls_short(copy: Connection, last: Path) -> bool:
    """Whether the `last` copy has a game that this one has lost, or has in a better state."""
    if not last.exists():
        return False
    with suppress(sqlite3.Error, UnicodeDecodeError):  # a damaged copy proves nothing
        copy.execute("ATTACH ? AS last", (_uri(last, "immutable=1"),))
        if copy.execute("PRAGMA last.user_version").fetchone()[0] != schema.VERSION:
            return False  # the migration has rewritten every record
        for (text,) in copy.execute(_LOST_OR_ALTERED):
            with suppress(BadInput):
                return bool(read_stored(text))
    return False


def _fill_from_copy(db: Connection, path: Path) -> list[Path]:
    """Fill `db` from the newest sound copy, if there is one. Gives the copies newer than that."""
    unsound = []
    for copy in copies_of(path):
        with closing(connect(copy, options="immutable=1")) as source:
            if is_sound(source):
                source.backup(db)
                break
        unsound.append(copy)
    return unsound


def _take_what_reads(db: Connection, path: Path, track: Track) -> None:
    if not path.exists():
        return
    with closing(connect(path, options="mode=ro")) as damaged:
        _rows(damaged, "PRAGMA writable_schema = ON")  # SQLite then opens a file that is cut short
        for table in set(schema.table_names(db)) - {"games", *schema.DERIVED}:
            columns = _columns(db, table)
            insert = f"REPLACE INTO {table} VALUES ({', '.join('?' * len(columns))})"
            for row in _rows(damaged, f"SELECT {', '.join(columns)} FROM {table}"):
                with suppress(sqlite3.IntegrityError):
                    db.execute(insert, tuple(row))
        for (uid,) in _rows(damaged, "SELECT uid FROM deleted_games"):
            _remove(db, uid)
        query = """SELECT id, CAST(revision AS INTEGER), CAST(record AS TEXT) FROM games
                   WHERE id = ? AND revision NOT NULL AND record NOT NULL"""
        last_id = _last_id(damaged)
        for game_id in track(range(1, last_id + 1)):  # singly, so a bad page costs only its own
            for row in _rows(damaged, query, game_id):
                with suppress(BadInput):
                    _take_game(db, *row)
        # The number of a game that is lost must not come to mean another.
        db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (last_id,))


def _rows(damaged: Connection, query: str, *values: int) -> list[Row]:
    """As far as they read."""
    rows = []
    with suppress(sqlite3.Error, UnicodeDecodeError, MemoryError):  # a garbled name or length
        for row in damaged.execute(query, values):
            rows.append(row)
    return rows


def _last_id(damaged: Connection) -> int:
    """It stands in two places, so that one lost page does not hide it."""
    rows = _rows(damaged, "SELECT max(id) FROM games")
    rows += _rows(damaged, "SELECT seq FROM sqlite_sequence")
    return max(
        (last for (last,) in rows if type(last) is int and last in _PLAUSIBLE_IDS), default=0
    )


def _take_game(db: Connection, game_id: int, revision: int, text: str) -> None:
    if db.execute("SELECT 1 FROM games WHERE id = ? AND record = ?", (game_id, text)).fetchone():
        return
    record = read_stored(text)
    here = db.execute("SELECT id, revision FROM games WHERE uid = ?", (record.uid,)).fetchone()
    if here and here["id"] == game_id and here["revision"] >= revision:
        return
    _remove(db, record.uid)
    taken = db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone()
    values = None if taken else game_id, record.uid, revision, stored(record)
    new_id = db.execute("INSERT INTO games VALUES (?, ?, ?, ?)", values).lastrowid
    db.execute("DELETE FROM deleted_games WHERE uid = ?", (record.uid,))
    write_summaries(db, new_id or game_id, record)


def _remove(db: Connection, uid: str) -> None:
    """By hand: with foreign keys on, replacing a table's row would take its games with it."""
    for (game_id,) in db.execute("SELECT id FROM games WHERE uid = ?", (uid,)).fetchall():
        db.execute("DELETE FROM games WHERE id = ?", (game_id,))
        for table in ("game_summaries", "seat_summaries", "analyses"):
            db.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))


def _set_aside(path: Path) -> Path | None:
    aside = dated_path(path, "damaged")
    for suffix in (*LOGS, "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    return path.rename(aside) if path.exists() else None
