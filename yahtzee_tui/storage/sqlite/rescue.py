"""Making a damaged database anew, from its backup and from what still reads of it."""

import os
import shutil
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Event, Thread

from yahtzee_tui.paths import dated_path
from yahtzee_tui.storage.news import Rescued
from yahtzee_tui.storage.progress import ProgressBar
from yahtzee_tui.storage.sqlite import connection
from yahtzee_tui.storage.sqlite.backup import backup_path
from yahtzee_tui.storage.sqlite.deletions import Deletions
from yahtzee_tui.storage.sqlite.file_system import SIDE_SUFFIXES
from yahtzee_tui.storage.sqlite.salvage import Salvager


def rescue(path: Path, progress_bar: ProgressBar) -> Rescued:
    """Replace the database at `path`, and keep the old file.

    The new one is finished first, so that a full disk or Ctrl+C leaves it all to be tried again.
    """
    backup, workspace = backup_path(path), path.with_name(".games-rescue")
    shutil.rmtree(workspace, ignore_errors=True)
    workspace.mkdir()
    try:
        new_file = workspace / "new"
        restored = _restore(backup, new_file)
        with closing(connection.open_writable(new_file, 0, progress_bar)) as db:
            salvager = Salvager(db, Deletions(path).lines(), workspace, progress_bar)
            with db:
                db.execute("BEGIN")
                salvager.remove_deleted_games()
                if not restored:
                    salvager.add(backup)
                from_damaged = salvager.add(path)
            from_backup = db.execute("SELECT count(*) FROM games").fetchone()[0] - from_damaged
            db.execute("PRAGMA wal_checkpoint")  # closing would hide a failure to do this
        damaged_file = _set_aside(path)
        new_file.replace(path)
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


def _restore(backup: Path, new_file: Path) -> bool:
    """Copy the backup to `new_file`, if there is one and it is sound."""
    if not backup.exists():
        return False
    with closing(connection.open_read_only(backup, 0)) as source:
        if not connection.is_sound(source):
            return False
        with closing(connection.connect(new_file)) as db:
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
