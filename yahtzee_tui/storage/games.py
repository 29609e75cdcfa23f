"""Stored games: saving, loading, listing and deleting them, and renaming their players."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from sqlite3 import Connection, Row
from typing import NamedTuple

from yahtzee_tui.engine.players import checked_name, name_key
from yahtzee_tui.engine.record import Record
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.errors import BadRecord, Behind, DamagedGame, NoSuchGame, Unavailable
from yahtzee_tui.storage.listing import WAITING, GameSummary, read_summaries
from yahtzee_tui.storage.records import read_stored, stored
from yahtzee_tui.storage.sqlite.rows import RECORD_TEXT, readable, record_text
from yahtzee_tui.storage.sqlite.summaries import is_replay, rebuild_summaries, write_summaries

_LARGEST_ID = 2**63 - 1
# Damage can leave any type in any column.
_REVISION = "coalesce(CAST(revision AS INTEGER), 0) AS revision"


class SavedGame(NamedTuple):
    id: int
    revision: int
    """Rises with each change, so that a process can tell when it has fallen behind."""
    record: Record


class GameStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def save(self, record: Record, revision: int) -> SavedGame:
        """Store `record` in place of `revision` of it. Raises Behind if there is a later one."""

        def change(db: Connection) -> SavedGame:
            if row := _stored_row(db, record.uid):
                if row["revision"] > revision:
                    raise Behind(row["id"])
                _correct_later_games(db, row["id"], record)
            return _write(db, row["id"] if row else None, revision + 1, record)

        saved = self.database.write(change)
        if record.game.finished:
            self.database.back_up_soon()
        return saved

    def load(self, game_id: int) -> SavedGame:
        query = f"SELECT {_REVISION}, {RECORD_TEXT} FROM games WHERE id = ?"
        rows = self.database.rows(query, game_id) if abs(game_id) <= _LARGEST_ID else []
        if not rows:
            raise NoSuchGame(game_id)
        revision, text = rows[0]
        try:
            return SavedGame(game_id, revision, read_stored(text))
        except BadRecord as error:
            raise DamagedGame(game_id) from error

    def find(self, uid: str) -> SavedGame | None:
        row = self.database.read(lambda db: _stored_row(db, uid))
        return self.load(row["id"]) if row else None

    def delete(self, game_id: int) -> None:
        if abs(game_id) <= _LARGEST_ID:
            self.database.execute("DELETE FROM games WHERE id = ?", game_id)

    def count(self, *, unfinished_only: bool = False) -> int:
        where = f"WHERE {WAITING}" if unfinished_only else ""
        query = f"SELECT count(*) FROM game_summaries {where}"
        return int(self.database.rows(query)[0][0])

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
        game_id: int | None = self.database.rows(query, day.isoformat(), name_key(name))[0][0]
        return game_id

    def daily_players(self) -> list[str]:
        """Those who have attempted a daily game, even a deleted one; the latest first."""
        query = """SELECT name, max(rowid) AS last FROM daily_attempts
                   GROUP BY player ORDER BY last DESC"""
        return readable(self.database.rows(query), lambda name, _last: checked_name(name))

    def is_replay(self, record: Record) -> bool:
        return self.database.read(lambda db: is_replay(db, record))

    def rename(self, old_name: str, new_name: str) -> None:
        """Rename a person in every game. A name that is taken merges the two players."""
        from yahtzee_tui.storage.renaming import rename_person

        name = checked_name(new_name)
        self.database.write(lambda db: rename_person(db, old_name, name))


def write_game(db: Connection, record: Record) -> SavedGame:
    """In place of any game with its uid, as the next revision of that."""
    game_id, revision = _stored_row(db, record.uid) or (None, 0)
    return _write(db, game_id, revision + 1, record)


def _write(db: Connection, game_id: int | None, revision: int, record: Record) -> SavedGame:
    values = revision, stored(record), record.uid
    if game_id is None:
        insert = "INSERT INTO games (revision, record, uid) VALUES (?, ?, ?)"
        game_id = db.execute(insert, values).lastrowid
        assert game_id is not None
    else:
        db.execute("UPDATE games SET revision = ?, record = ? WHERE uid = ?", values)
    write_summaries(db, game_id, record)
    return SavedGame(game_id, revision, record)


def _stored_row(db: Connection, uid: str) -> Row | None:
    query = f"SELECT id, {_REVISION} FROM games WHERE uid = ?"
    row: Row | None = db.execute(query, (uid,)).fetchone()
    return row


def _correct_later_games(db: Connection, game_id: int, record: Record) -> None:
    """Each game of a series holds the standing before it, which a corrected cell changes."""
    if not record.game.finished:
        return
    standing = record.standing
    query = "SELECT game FROM game_summaries WHERE series = ? AND series_game = ?"
    for (next_id,) in db.execute(query, (standing.uid, standing.games + 1)).fetchall():
        with suppress(BadRecord):
            mistaken = read_stored(record_text(db, game_id)).standing
            following = read_stored(record_text(db, next_id))
            series = following.series and following.series.corrected(mistaken, standing)
            if series != following.series:
                following = replace(following, series=series)
                _correct_later_games(db, next_id, following)
                write_game(db, following)
