"""A server's shared tables. They are kept apart from the games of this machine's players."""

from typing import NamedTuple

from yahtzee_tui.storage.database import Database


class StoredRoom(NamedTuple):
    code: str
    expires: float
    """In seconds since 1970."""
    people: str
    step: int
    record: str | None
    """None in the lobby."""


class RoomStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, room: StoredRoom) -> None:
        upsert = """INSERT INTO rooms (code, expires, people, step, record) VALUES (?, ?, ?, ?, ?)
                    ON CONFLICT (code) DO UPDATE
                    SET (expires, people, step, record) = (?2, ?3, ?4, ?5)"""
        self._database.execute(upsert, *room)

    def load(self, code: str, now: float) -> StoredRoom | None:
        # Damage can leave any type in any column.
        query = """SELECT code, CAST(expires AS REAL), CAST(people AS TEXT), CAST(step AS INTEGER),
                   CAST(record AS TEXT) FROM rooms WHERE code = ? AND expires > ?"""
        rows = self._database.rows(query, code, now)
        return StoredRoom(*rows[0]) if rows else None

    def count(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM rooms")[0][0])

    def delete(self, code: str) -> None:
        self._database.execute("DELETE FROM rooms WHERE code = ?", code)

    def delete_expired(self, now: float) -> None:
        self._database.execute("DELETE FROM rooms WHERE expires <= ?", now)
