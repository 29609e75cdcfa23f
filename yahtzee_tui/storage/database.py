"""Transactions on the SQLite file, with a backup behind them and a rescue when it is damaged."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection, Row
from typing import TypeVar

from yahtzee_tui.paths import DATABASE_NAME, data_folder, unused_folders_with_games
from yahtzee_tui.storage.errors import Obstacle, Unavailable
from yahtzee_tui.storage.news import GamesElsewhere, News
from yahtzee_tui.storage.progress import ProgressBar, no_progress_bar
from yahtzee_tui.storage.sqlite import connection
from yahtzee_tui.storage.sqlite.backup import Backup
from yahtzee_tui.storage.sqlite.connection import Damaged, TooNew
from yahtzee_tui.storage.sqlite.file_system import obstacle_behind, primary_code
from yahtzee_tui.storage.sqlite.games_file import GamesFile
from yahtzee_tui.storage.sqlite.rescue import BackgroundRescue, rescue

T = TypeVar("T")

# Damage gives these too, but so does a mistake in a query.
_MAYBE_DAMAGE = {sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_ERROR}


class Database:
    """Opened at first use, and created by the first write. Faults come out as Unavailable.

    `busy_timeout` is how many seconds to wait for another process; it is short, because the
    screen waits too, and the next move saves the whole game anyway.
    """

    def __init__(self, busy_timeout: float = 0.25) -> None:
        self.path = data_folder().absolute() / DATABASE_NAME
        self.progress_bar: ProgressBar = no_progress_bar
        """Shows an upgrade or a rescue that the caller has to wait for."""
        self.news: list[News] = [GamesElsewhere(folder) for folder in unused_folders_with_games()]
        self._busy_timeout = busy_timeout
        self._backup = Backup(self.path, self.news.append)
        self._file = GamesFile(self.path, busy_timeout, self._backup)
        self._playing = False
        self._background_rescue: BackgroundRescue | None = None

    def read(self, query: Callable[[Connection], T]) -> T:
        return self._run(query, writes=False)

    def write(self, change: Callable[[Connection], T]) -> T:
        """Run `change` in one transaction: all of it is stored, or none."""
        return self._run(change, writes=True)

    def rows(self, query: str, *values: object) -> list[Row]:
        """A `read` of one query."""
        return self.read(lambda db: db.execute(query, values).fetchall())

    def execute(self, statement: str, *values: object) -> None:
        """A `write` of one statement."""
        self.write(lambda db: db.execute(statement, values))

    def open_for_play(self) -> None:
        """Do any upgrade or rescue now. From here until `close`, a rescue holds up no caller."""
        with suppress(Unavailable):  # the first save will meet the obstacle again, and tell of it
            self.read(connection.version_of)
        self._playing = True

    def back_up_soon(self) -> None:
        """Returns at once. A command, which soon ends, leaves the backup to `close`."""
        if self._playing:
            self._backup.refresh_soon()

    def take_news(self) -> list[News]:
        """What the player has not been told yet."""
        # One by one, since the backup's thread may be adding to the list.
        return [self.news.pop(0) for _ in range(len(self.news))]

    def close(self) -> None:
        """Back up what has changed, and let go of the file. The next use opens it again."""
        self._playing = False
        try:
            if self._background_rescue is not None:
                self._background_rescue.cancel()
                self._background_rescue = None
            self._backup.stop_thread()
            self._backup.refresh()
            if self._backup.found_damage:
                with suppress(*connection.FAULTS):
                    self._rescue()
                    self._backup.refresh()
        finally:
            self._file.close()

    def _run(self, work: Callable[[Connection], T], writes: bool) -> T:
        try:
            self._await_background_rescue(0)
            try:
                return self._transact(work, writes)
            except Damaged:
                self._rescue()
                return self._transact(work, writes)
        except connection.FAULTS as error:
            self._file.disconnect()
            if isinstance(error, TooNew):
                raise Unavailable(Obstacle.NEWER_VERSION, self.path) from error
            raise Unavailable(obstacle_behind(error, self.path.parent), self.path) from error

    def _transact(self, work: Callable[[Connection], T], writes: bool) -> T:
        progress_bar = no_progress_bar if self._playing else self.progress_bar
        try:
            with self._file.connected(writes, progress_bar) as db:
                changes_before = db.total_changes
                self._file.deletions.begin()
                with db:
                    db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                    connection.version_of(db)  # a newer program may have migrated it meanwhile
                    result = work(db)
                if db.total_changes != changes_before:
                    self._file.deletions.commit()
                    self._backup.outdated = True
                return result
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if connection.means_damage(error):
                raise Damaged from error
            if primary_code(error) in _MAYBE_DAMAGE and not self._file.is_sound():
                raise Damaged from error
            raise

    def _rescue(self) -> None:
        self._file.disconnect()
        if self._playing:
            self._background_rescue = BackgroundRescue(self._replace_file)
            self._await_background_rescue(self._busy_timeout)
        else:
            self._replace_file(self.progress_bar)

    def _replace_file(self, progress_bar: ProgressBar) -> None:
        with connection.maintenance_lock(self.path, self._busy_timeout):
            # Cleared first, or `close` would begin an interrupted rescue all over again.
            self._backup.outdated = self._backup.found_damage = False
            if not self._file.replaced:  # else another process got there first
                self.news.append(rescue(self.path, progress_bar))
                self._backup.outdated = True

    def _await_background_rescue(self, timeout: float) -> None:
        if (running := self._background_rescue) is None:
            return
        running.join(timeout)
        if running.is_alive():
            raise Unavailable(Obstacle.REPAIRING, self.path)
        self._background_rescue = None
        if running.error:
            raise running.error
