"""A database as a file: opening it, checking it, and copying it."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from sqlite3 import Connection, Row
from tempfile import TemporaryDirectory
from urllib.parse import quote

from yahtzee_tui.engine import BadInput
from yahtzee_tui.storage import schema
from yahtzee_tui.storage.records import read_stored
from yahtzee_tui.storage.schema import Damaged, TooNew

FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError, Damaged, TooNew)
LOGS = ("-wal", "-journal")

_DATED_COPIES = 3
_PATIENCE = 5  # seconds

# SQLite's own check does not look inside a text, nor know which rows there should be.
_LOST_OR_ALTERED = """
    SELECT CAST(old.record AS TEXT) FROM last.games AS old LEFT JOIN main.games AS new USING (uid)
    WHERE (new.id IS NULL AND old.uid NOT IN (SELECT uid FROM main.deleted_games))
       OR ((new.id, new.revision) = (old.id, old.revision) AND new.record != old.record)"""
# An upgrade rewrites every record, and summarises those that read.
_NOT_UPGRADED = """
    SELECT CAST(old.record AS TEXT) FROM last.games AS old JOIN main.games AS new USING (uid)
    WHERE new.id NOT IN (SELECT game FROM main.game_summaries)"""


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
            return all(columns_of(model, table) == columns_of(db, table) for table in tables)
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
    with maintenance(path), draft_beside(path) as draft:
        _checkpoint(path)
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
        with suppress(*FAULTS):
            _checkpoint(path)
        for copy in copies_of(path):
            with suppress(*FAULTS), closing(connect(copy, options="mode=rw")) as db:
                db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
                db.execute("DELETE FROM games WHERE uid = ?", (uid,))
                db.execute("INSERT INTO deleted_games VALUES (?)", (uid,))


def columns_of(db: Connection, table: str) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))]


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    draft = path.with_name(".games-draft")
    draft.unlink(missing_ok=True)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def scratch_copy(path: Path) -> Iterator[Path]:
    """With its log. SQLite writes beside a database even to read it."""
    with TemporaryDirectory() as folder:
        copy = shutil.copyfile(path, Path(folder, path.name))
        for suffix in LOGS:
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path.resolve()}{suffix}", f"{copy}{suffix}")
        yield copy


def _checkpoint(path: Path) -> None:
    """Or a file that lost its log would be sound, and yet older than its own backup."""
    with closing(connect(path, _PATIENCE, "mode=rw")) as db:
        db.execute("PRAGMA wal_checkpoint(PASSIVE)")


def _falls_short(copy: Connection, last: Path) -> bool:
    """Whether the `last` copy has a game that this one has lost, or has in a better state."""
    if not last.exists():
        return False
    with suppress(sqlite3.Error, UnicodeDecodeError):  # a damaged copy proves nothing
        copy.execute("ATTACH ? AS last", (_uri(last, "immutable=1"),))
        upgraded = copy.execute("PRAGMA last.user_version").fetchone()[0] != schema.VERSION
        for (text,) in copy.execute(_NOT_UPGRADED if upgraded else _LOST_OR_ALTERED):
            with suppress(BadInput):
                return bool(read_stored(text))
    return False


def _uri(path: Path, options: str) -> str:
    """Not `as_uri`: SQLite refuses what that makes of a Windows network path."""
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"
