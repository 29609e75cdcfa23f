"""Saving whatever SQLite can still read of a damaged database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from yahtzee_tui.storage.errors import BadRecord
from yahtzee_tui.storage.progress import ProgressBar, Task, tracked
from yahtzee_tui.storage.records import read_stored
from yahtzee_tui.storage.sqlite import connection, schema
from yahtzee_tui.storage.sqlite.connection import PAGE_SIZE
from yahtzee_tui.storage.sqlite.deletions import deletion_line
from yahtzee_tui.storage.sqlite.file_system import copy_with_log, primary_code
from yahtzee_tui.storage.sqlite.summaries import write_summaries

# From sqlite.org/fileformat.html. A page count of zero means that the file's size gives it.
_HEADER_SIZE = 100
_PAGE_COUNT = slice(28, 32)

_LONGEST_UNREADABLE_RUN = 5000  # rows; more than a lost interior page takes with it
_LARGEST_ROWID = 2**63 - 1
_LARGEST_NUMBER = 2**32  # a larger id or revision is damage too


class Salvager:
    """Adds the readable rows of damaged files to a sound database."""

    def __init__(
        self, db: Connection, deleted: set[str], workspace: Path, progress_bar: ProgressBar
    ) -> None:
        self._db = db
        self._deleted = deleted
        self._workspace = workspace
        self._progress_bar = progress_bar

    def remove_deleted_games(self) -> None:
        for game_id, uid in self._db.execute("SELECT id, uid FROM games").fetchall():
            if deletion_line(game_id, uid) in self._deleted:
                self._db.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def add(self, path: Path) -> int:
        """Returns how many games the file at `path` added or brought further."""
        if not path.exists():
            return 0
        with (
            self._progress_bar(Task.RESCUE) as show_share,
            _open_damaged(path, self._workspace) as damaged,
        ):
            show_share(0)
            for table, columns in self._original_tables().items():
                for row in _readable_rows(damaged, table):
                    self._add_row(table, columns, row)
            games = list(_readable_rows(damaged, "games"))
            added = sum(self._add_game(row) for row in tracked(games, show_share))
            for row in _readable_rows(damaged, "sqlite_sequence"):
                self._reserve_ids(row.get("name"), row.get("seq"))
        return added

    def _original_tables(self) -> dict[str, list[str]]:
        """Those besides the games. A table that refers to the games is derived from them."""
        refers_to_games = "SELECT 1 FROM pragma_foreign_key_list(?) WHERE [table] = 'games'"
        return {
            table: columns
            for table, columns in connection.columns_by_table(self._db).items()
            if table != "games"
            and not table.startswith("sqlite_")
            and not self._db.execute(refers_to_games, (table,)).fetchall()
        }

    def _add_row(self, table: str, columns: list[str], row: dict[str, Any]) -> None:
        shared = [column for column in ("rowid", *columns) if column in row]
        names = ", ".join(f"[{column}]" for column in shared)
        marks = ", ".join("?" for _ in shared)
        # A row that was read under an earlier schema must not replace a fuller one.
        on_conflict = "REPLACE" if all(column in row for column in columns) else "IGNORE"
        with suppress(sqlite3.IntegrityError):
            insert = f"INSERT OR {on_conflict} INTO [{table}] ({names}) VALUES ({marks})"
            self._db.execute(insert, [row[column] for column in shared])

    def _add_game(self, row: dict[str, Any]) -> bool:
        game_id, revision, text = row["rowid"], row.get("revision"), row.get("record")
        if not _is_plausible(revision):
            revision = 1
        if not isinstance(text, str) or self._exists("id = ? AND record = ?", game_id, text):
            return False
        try:
            record = read_stored(text)
        except BadRecord:
            return False
        if deletion_line(game_id, record.uid) in self._deleted:
            return False
        if self._exists("uid = ? AND revision >= ?", record.uid, revision):
            return False
        self._db.execute("DELETE FROM games WHERE uid = ?", (record.uid,))
        if not _is_plausible(game_id) or self._exists("id = ?", game_id):
            game_id = None
        insert = "INSERT INTO games (id, uid, revision, record) VALUES (?, ?, ?, ?)"
        game_id = self._db.execute(insert, (game_id, record.uid, revision, text)).lastrowid
        write_summaries(self._db, game_id or 0, record)
        return True

    def _exists(self, condition: str, *values: object) -> bool:
        return bool(self._db.execute(f"SELECT 1 FROM games WHERE {condition}", values).fetchall())

    def _reserve_ids(self, table: object, last_id: object) -> None:
        """The id of a game that is lost must not come to mean another."""
        if _is_plausible(last_id):
            update = "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?"
            if not self._db.execute(update, (last_id, table)).rowcount:
                self._db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last_id))


def _is_plausible(number: object) -> bool:
    return isinstance(number, int) and 0 < number < _LARGEST_NUMBER


@contextmanager
def _open_damaged(path: Path, workspace: Path) -> Iterator[Connection]:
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


def _readable_rows(db: Connection, table: str) -> Iterator[dict[str, Any]]:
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
