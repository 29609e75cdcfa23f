"""The backup: a checked copy of the database, refreshed on a thread of its own."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from threading import Event, Thread

from yahtzee_tui.paths import dated_path
from yahtzee_tui.storage.errors import BadRecord, Obstacle
from yahtzee_tui.storage.news import News, NotBackedUp, OldBackupKept
from yahtzee_tui.storage.records import read_stored
from yahtzee_tui.storage.sqlite import connection
from yahtzee_tui.storage.sqlite.connection import Damaged, TooNew
from yahtzee_tui.storage.sqlite.deletions import Deletions, deletion_line
from yahtzee_tui.storage.sqlite.file_system import obstacle_behind

_BUSY_TIMEOUT = 5
_SHORTEST_PAUSE = 5
_PAUSE_PER_SECOND_OF_WORK = 20  # so that a busy server spends a twentieth of its time here

# The games of the old backup that the new copy lacks, or has changed without a new revision.
_DIFFERENCES = """
    SELECT old.id, old.uid, new.id IS NULL AS missing, coalesce(CAST(new.record AS TEXT), '')
    FROM old_backup.games AS old LEFT JOIN main.games AS new USING (uid)
    WHERE new.id IS NULL OR (new.revision = old.revision AND new.record IS NOT old.record)"""


def backup_path(database_path: Path) -> Path:
    return database_path.with_stem("games-backup")


class Backup:
    def __init__(self, database_path: Path, tell: Callable[[News], None]) -> None:
        self.path = backup_path(database_path)
        self.outdated = False
        """Set by whoever changes the database."""
        self.found_damage = False
        """Set when the database proves unfit to copy, until somebody rescues it."""
        self._database_path = database_path
        self._tell = tell
        self._failure_told = False
        self._thread: Thread | None = None
        self._wanted = Event()
        self._stopping = Event()

    def refresh_soon(self) -> None:
        """Calls that come close together share one backup."""
        self._wanted.set()
        if self._thread is None:
            self._thread = Thread(target=self._refresh_when_wanted, name="backup", daemon=True)
            self._thread.start()

    def stop_thread(self) -> None:
        if self._thread is not None:
            self._stopping.set()
            self._wanted.set()
            self._thread.join()
            self._thread = None
            self._stopping.clear()

    def refresh(self) -> None:
        """Replace the backup if it is outdated. If that fails, the old one stays."""
        if not self.outdated:
            return
        self.outdated = False
        try:
            with connection.maintenance_lock(self._database_path, _BUSY_TIMEOUT):
                self._replace()
        except TooNew:
            pass  # a later version has taken the database over, and its backup too
        except connection.FAULTS as error:
            self.outdated = True
            self.found_damage = connection.means_damage(error)
            if not self.found_damage:
                self._report(obstacle_behind(error, self.path.parent))
        else:
            self._failure_told = False

    def _report(self, obstacle: Obstacle) -> None:
        """Once, until a backup succeeds. Another process that is in the way will soon be gone."""
        if obstacle is not Obstacle.BUSY and not self._failure_told:
            self._failure_told = True
            self._tell(NotBackedUp(self.path, obstacle))

    def _refresh_when_wanted(self) -> None:
        while self._wanted.wait():
            self._wanted.clear()
            if self._stopping.is_set():
                return
            started = time.monotonic()
            self.refresh()
            pause = (time.monotonic() - started) * _PAUSE_PER_SECOND_OF_WORK
            self._stopping.wait(max(pause, _SHORTEST_PAUSE))

    def _replace(self) -> None:
        new_file = self.path.with_name(".games-backup")
        new_file.unlink(missing_ok=True)
        try:
            with closing(connection.connect(new_file)) as copy:
                self._copy_into(copy)
                if not connection.is_sound(copy):
                    raise Damaged
                keep_old = self.path.exists() and not self._supersedes_old(copy)
            new_file.chmod(self._database_path.stat().st_mode)
            if keep_old:
                self._tell(OldBackupKept(self.path.rename(dated_path(self.path, "old"))))
            new_file.replace(self.path)
        finally:
            with suppress(OSError):
                new_file.unlink()

    def _copy_into(self, copy: Connection) -> None:
        with closing(connection.connect(self._database_path, _BUSY_TIMEOUT, "mode=ro")) as source:
            source.execute("BEGIN")
            connection.version_of(source)  # takes the lock, for which `backup` would wait for ever
            source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, which opens in any folder

    def _supersedes_old(self, copy: Connection) -> bool:
        """Whether `copy` has each game of the old backup that was not deleted on purpose."""
        try:
            copy.execute("ATTACH ? AS old_backup", (connection.uri_of(self.path, "immutable=1"),))
            differences = copy.execute(_DIFFERENCES).fetchall()
        except (sqlite3.Error, UnicodeDecodeError):
            return False
        deleted = Deletions(self._database_path).lines()
        lost = False
        for game_id, uid, missing, record in differences:
            if missing:
                lost = lost or deletion_line(game_id, uid) not in deleted
            else:
                _require_readable(record)
        return not lost


def _require_readable(record: str) -> None:
    """SQLite's own check does not look inside a text."""
    try:
        read_stored(record)
    except BadRecord as error:
        raise Damaged from error
