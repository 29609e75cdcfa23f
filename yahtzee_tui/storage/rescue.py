"""Making a damaged database anew, from its backup and from what still reads of it."""

import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Connection
from threading import Event, Thread
from typing import Any

from yahtzee_tui.paths import dated_path
from yahtzee_tui.storage import connection
from yahtzee_tui.storage.backup import backup_path
from yahtzee_tui.storage.deletions import Deletions, deletion_line
from yahtzee_tui.storage.errors import BadRecord
from yahtzee_tui.storage.file_system import SIDE_SUFFIXES
from yahtzee_tui.storage.news import Rescued
from yahtzee_tui.storage.progress import ProgressBar, Task, tracked
from yahtzee_tui.storage.record_format import read_stored
from yahtzee_tui.storage.salvage import open_damaged, readable_rows
from yahtzee_tui.storage.summaries import write_summaries

_LARGEST_NUMBER = 2**32  # a larger id or revision is damage too


def rescue(path: Path, progress_bar: ProgressBar) -> Rescued:
    """Replace the database at `path`, and keep the old file.

    The new one is finished first, so that a full disk or Ctrl+C leaves it all to be tried again.
    """
    backup, workspace = backup_path(path), path.with_name(".games-rescue")
    shutil.rmtree(workspace, ignore_errors=True)
    workspace.mkdir()
    try:
        draft = workspace / "draft"
        restored = _restore(backup, draft)
        with closing(connection.open_writable(draft, 0, progress_bar)) as db:
            salvager = _Salvager(db, Deletions(path).lines(), workspace, progress_bar)
            with db:
                db.execute("BEGIN")
                salvager.remove_deleted_games()
                if not restored:
                    salvager.add(backup)
                from_damaged = salvager.add(path)
            from_backup = db.execute("SELECT count(*) FROM games").fetchone()[0] - from_damaged
            db.execute("PRAGMA wal_checkpoint")  # closing would hide a failure to do this
        damaged_file = _set_aside(path)
        draft.replace(path)
    finally:
        shutil.rmtree(workspace, ignore_errors=True)
    backup_time = datetime.fromtimestamp(backup.stat().st_mtime, UTC) if backup.exists() else None
    return Rescued(from_backup, from_damaged, backup_time, damaged_file)


class BackgroundRescue(Thread):
    """Runs a rescue while the game goes on. A cancelled one has changed nothing."""

    def __init__(self, replace_file: Callable[[ProgressBar], None]) -> None:
        super().__init__(name="rescue", daemon=True)
        self.error: Exception | None = None
        self._replace_file = replace_file
        self._cancelled = Event()
        self.start()

    def run(self) -> None:
        try:
            self._replace_file(lambda task: nullcontext(self._stop_if_cancelled))
        except connection.FAULTS as error:
            self.error = error

    def cancel(self) -> None:
        self._cancelled.set()
        self.join()

    def _stop_if_cancelled(self, share: float) -> None:
        if self._cancelled.is_set():
            raise InterruptedError


def _restore(backup: Path, draft: Path) -> bool:
    """Copy the backup to `draft`, if there is one and it is sound."""
    if not backup.exists():
        return False
    with closing(connection.open_read_only(backup, 0)) as source:
        if not connection.is_sound(source):
            return False
        with closing(connection.connect(draft)) as db:
            source.backup(db)
    return True


def _set_aside(path: Path) -> Path | None:
    aside = dated_path(path, "damaged")
    for suffix in SIDE_SUFFIXES:
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    if not path.exists():
        return None
    try:
        os.link(path, aside)  # were the name free for a moment, another process could take it
    except OSError:
        path.rename(aside)
    return aside


class _Salvager:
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
            open_damaged(path, self._workspace) as damaged,
        ):
            show_share(0)
            for table, columns in self._original_tables().items():
                for row in readable_rows(damaged, table):
                    self._add_row(table, columns, row)
            games = list(readable_rows(damaged, "games"))
            added = sum(self._add_game(row) for row in tracked(games, show_share))
            for row in readable_rows(damaged, "sqlite_sequence"):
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
