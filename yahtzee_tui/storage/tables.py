"""The tables that have a link: those hosted at this keyboard, and those of a server.

A keyboard's games are in its history like any other. A server's are kept apart from that.
"""

import time
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from yahtzee_tui.engine import Record
from yahtzee_tui.storage.database import Database

_AN_EVENING = 20  # games

LATEST = ""
"""In place of its uid, for a served table's latest game: one that never began leaves no row."""

# Damage can leave any type in any column.
_COLUMNS = "uid, CAST(code AS TEXT), CAST(expires AS REAL), game, CAST(state AS TEXT)"


class StoredTable(NamedTuple):
    uid: str
    code: str
    expires: float
    """In seconds since 1970."""
    game: str | None
    """A keyboard's: the uid of its latest game, or empty before the first. None for a server's."""
    state: str


class ServedGame(NamedTuple):
    table_uid: str
    uid: str
    record: str


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, tables: Iterable[StoredTable], games: Iterable[ServedGame] = ()) -> None:
        """All in one transaction."""
        upsert = """INSERT INTO tables VALUES (?, ?, ?, ?, ?) ON CONFLICT (uid) DO UPDATE
                    SET (code, expires, game, state) = (?2, ?3, ?4, ?5)"""
        table_rows, game_rows = list(tables), list(games)

        def change(db: Connection) -> None:
            db.executemany(upsert, table_rows)
            db.executemany("REPLACE INTO table_games VALUES (?, ?, ?)", game_rows)

        self._database.write(change)

    def served(self, code: str) -> StoredTable | None:
        return next(iter(self._select("game IS NULL AND code = ?", code)), None)

    def served_game(self, table_uid: str, uid: str) -> str | None:
        query = "SELECT CAST(record AS TEXT) FROM table_games WHERE table_uid = ? AND uid = ?"
        return next((text for (text,) in self._database.rows(query, table_uid, uid)), None)

    def hosted(self) -> list[StoredTable]:
        """This keyboard's."""
        return self._select("game IS NOT NULL")

    def playing(self, game_uid: str) -> StoredTable | None:
        """The keyboard's table whose latest game this is."""
        return next(iter(self._select("game = ?", game_uid)), None)

    def games_before(self, record: Record) -> list[int]:
        """A table without a link is known by its series: the ids of its last few earlier games."""
        if record.series is None:
            return []
        query = """SELECT game FROM game_summaries
                   WHERE series = ? AND finished AND coalesce(series_game, 1) <= ?
                   ORDER BY played DESC LIMIT ?"""
        rows = self._database.rows(query, record.series.uid, record.series.games, _AN_EVENING)
        return [game_id for (game_id,) in reversed(rows)]

    def count(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM tables")[0][0])

    def delete(self, uid: str) -> None:
        self._database.execute("DELETE FROM tables WHERE uid = ?", uid)

    def delete_expired(self) -> None:
        self._database.execute("DELETE FROM tables WHERE expires <= ?", time.time())

    def _select(self, condition: str, *values: str) -> list[StoredTable]:
        query = f"SELECT {_COLUMNS} FROM tables WHERE {condition} AND expires > ?"
        return [StoredTable(*row) for row in self._database.rows(query, *values, time.time())]
