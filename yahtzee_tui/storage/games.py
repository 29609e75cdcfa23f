"""Stored games: saving, loading, listing and deleting them, and renaming their players."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from sqlite3 import Connection

from yahtzee_tui.engine.players import checked_name, name_key
from yahtzee_tui.storage import record_format
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.errors import (
    BadRecord,
    Behind,
    DamagedGame,
    NoSuchGame,
    Unavailable,
)
from yahtzee_tui.storage.listing import WAITING, GameSummary, read_summaries, readable
from yahtzee_tui.storage.record import Record
from yahtzee_tui.storage.renaming import rename_person
from yahtzee_tui.storage.summaries import (
    RECORD_TEXT,
    is_replay,
    rebuild_summaries,
    write_summaries,
)

_LARGEST_ID = 2**63 - 1
# Damage can leave any type in any column.
_REVISION = "coalesce(CAST(revision AS INTEGER), 0) AS revision"


@dataclass(frozen=True)
class SavedGame:
    id: int
    revision: int
    """Rises with each change, so that a process can tell when it has fallen behind."""
    record: Record


class GameStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def save(self, record: Record, revision: int) -> SavedGame:
        """Store `record` in place of `revision` of it. Raises Behind if there is a later one."""
        text = record_format.stored(record)

        def change(db: Connection) -> SavedGame:
            query = f"SELECT id, {_REVISION} FROM games WHERE uid = ?"
            row = db.execute(query, (record.uid,)).fetchone()
            if row is None:
                insert = "INSERT INTO games (uid, revision, record) VALUES (?, ?, ?)"
                game_id = db.execute(insert, (record.uid, revision + 1, text)).lastrowid or 0
            elif row["revision"] > revision:
                raise Behind(row["id"])
            else:
                game_id = row["id"]
                update = "UPDATE games SET revision = ?, record = ? WHERE id = ?"
                db.execute(update, (revision + 1, text, game_id))
            write_summaries(db, game_id, record)
            return SavedGame(game_id, revision + 1, record)

        saved = self.database.write(change)
        if record.game.finished:
            self.database.back_up_soon()
        return saved

    def load(self, game_id: int) -> SavedGame:
        query = f"SELECT {_REVISION}, {RECORD_TEXT} FROM games WHERE id = ?"
        if abs(game_id) > _LARGEST_ID or not (
            row := self.database.read(lambda db: db.execute(query, (game_id,)).fetchone())
        ):
            raise NoSuchGame(game_id)
        try:
            return SavedGame(game_id, row[0], record_format.read_stored(row[1]))
        except BadRecord as error:
            raise DamagedGame(game_id) from error

    def find(self, uid: str) -> SavedGame | None:
        query = "SELECT id FROM games WHERE uid = ?"
        row = self.database.read(lambda db: db.execute(query, (uid,)).fetchone())
        return self.load(row["id"]) if row else None

    def delete(self, game_id: int) -> None:
        if abs(game_id) <= _LARGEST_ID:
            self.database.write(lambda db: db.execute("DELETE FROM games WHERE id = ?", (game_id,)))

    def count(self, *, unfinished_only: bool = False) -> int:
        where = f"WHERE {WAITING}" if unfinished_only else ""
        query = f"SELECT count(*) FROM game_summaries {where}"
        return int(self.database.read(lambda db: db.execute(query).fetchone()[0]))

    def summaries(
        self, *, unfinished_only: bool = False, limit: int = -1, offset: int = 0
    ) -> list[GameSummary]:
        """All games, newest first; or unfinished games and series, last played first."""
        order = f"WHERE {WAITING} ORDER BY played" if unfinished_only else "ORDER BY game"
        selection = f"{order} DESC LIMIT ? OFFSET ?"
        read = partial(read_summaries, selection=selection, values=(limit, offset))
        games, damaged = self.database.read(read)
        if damaged:
            with suppress(Unavailable):
                self.database.write(partial(rebuild_summaries, game_ids=damaged))
                games, _beyond_repair = self.database.read(read)
        return games

    def unfinished_daily(self, name: str, day: date) -> int | None:
        """The id of this player's earliest unfinished game of that day."""
        query = """SELECT min(game) FROM game_summaries CROSS JOIN seat_summaries USING (game)
                   WHERE finished = 0 AND daily = ? AND player = ?"""
        values = (day.isoformat(), name_key(name))
        game_id: int | None = self.database.read(lambda db: db.execute(query, values).fetchone()[0])
        return game_id

    def daily_players(self) -> list[str]:
        """Those who have attempted a daily game, even a deleted one; the latest first."""
        query = """SELECT name, max(rowid) AS last FROM daily_attempts
                   GROUP BY player ORDER BY last DESC"""
        rows = self.database.read(lambda db: db.execute(query).fetchall())
        return readable(rows, lambda name, _last: checked_name(name))

    def is_replay(self, record: Record) -> bool:
        return self.database.read(lambda db: is_replay(db, record))

    def rename(self, old_name: str, new_name: str) -> None:
        """Rename a person in every game. A name that is taken merges the two players."""
        name = checked_name(new_name)
        self.database.write(lambda db: rename_person(db, old_name, name))
