"""Stored games: saving, loading, listing and deleting them, and renaming their players."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from sqlite3 import Connection, Row
from typing import NamedTuple

from yahtzee_tui.engine import BadInput
from yahtzee_tui.engine.players import checked_name, name_key
from yahtzee_tui.engine.record import Record
from yahtzee_tui.storage import codec, copies
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.drills import rename_drills
from yahtzee_tui.storage.errors import Behind, DamagedGame, NoSuchGame, Unavailable
from yahtzee_tui.storage.records import RecordForm, read_stored, stored
from yahtzee_tui.storage.summaries import (
    RECORD_TEXT,
    WAITING,
    GameSummary,
    is_replay,
    read_summaries,
    readable,
    rebuild,
    record_text,
    write_summaries,
)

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
        saved = self.database.write(lambda db: save_game(db, record, revision))
        if record.game.finished:
            self.database.back_up_soon()
        return saved

    def load(self, game_id: int) -> SavedGame:
        with suppress(DamagedGame):
            return self._load(game_id)
        self.database.inspect()  # the backup may have it whole
        return self._load(game_id)

    def _load(self, game_id: int) -> SavedGame:
        query = f"SELECT {_REVISION}, {RECORD_TEXT} FROM games WHERE id = ?"
        rows = self.database.rows(query, game_id) if abs(game_id) <= _LARGEST_ID else []
        if not rows:
            raise NoSuchGame("There is no game {id}: “yahtzee-tui history” lists them.", id=game_id)
        revision, text = rows[0]
        try:
            return SavedGame(game_id, revision, read_stored(text))
        except BadInput as error:
            raise DamagedGame(
                "Game {id} is damaged and cannot be opened. Records can delete it.", id=game_id
            ) from error

    def find(self, uid: str) -> SavedGame | None:
        row = self.database.read(lambda db: _stored_row(db, uid))
        return self.load(row["id"]) if row else None

    def delete(self, game_id: int) -> None:
        """Its uid stays behind, so that nothing brings it back unasked."""

        def change(db: Connection) -> list[Row]:
            uids = db.execute("SELECT uid FROM games WHERE id = ?", (game_id,)).fetchall()
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))
            db.executemany("REPLACE INTO deleted_games VALUES (?)", uids)
            return uids

        for (uid,) in self.database.write(change) if abs(game_id) <= _LARGEST_ID else ():
            copies.forget(self.database.path, uid)
            self.database.back_up_soon()

    def was_deleted(self, uid: str) -> bool:
        """Whether a game with this uid was deleted here, and has not been saved since."""
        return bool(self.database.rows("SELECT 1 FROM deleted_games WHERE uid = ?", uid))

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
                self.database.write(partial(rebuild, game_ids=damaged))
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
        name = checked_name(new_name)
        self.database.write(lambda db: _rename_person(db, old_name, name))


def save_game(db: Connection, record: Record, revision: int | None = None) -> SavedGame:
    """Within the caller's transaction, in place of `revision` of the game, or else of any.

    Raises Behind if there is a later one. Once a finished game is committed, ask for a backup.
    """
    game_id, latest = _stored_row(db, record.uid) or (0, 0)
    if revision is not None and latest > revision:
        raise Behind("Game {id} has been changed in another window.", id=game_id)
    revision = max(latest, revision or 0) + 1
    values = revision, stored(record), record.uid
    if game_id:
        _correct_later_games(db, game_id, record)
        db.execute("UPDATE games SET revision = ?, record = ? WHERE uid = ?", values)
    else:
        insert = "INSERT INTO games (revision, record, uid) VALUES (?, ?, ?)"
        game_id = db.execute(insert, values).lastrowid or 0
        db.execute("DELETE FROM deleted_games WHERE uid = ?", (record.uid,))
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
        with suppress(BadInput):
            mistaken = read_stored(record_text(db, game_id)).standing
            following = read_stored(record_text(db, next_id))
            series = following.series and following.series.corrected(mistaken, standing)
            if series != following.series:
                save_game(db, replace(following, series=series))


def _rename_person(db: Connection, old_name: str, name: str) -> None:
    """No move is replayed, so thousands of games are quick."""
    old, new = name_key(old_name), name_key(name)
    spelled_otherwise = "player IN (:old, :new) AND name != :name"
    values = {"old": old, "new": new, "name": name}
    seats = db.execute(f"SELECT game, seat FROM seat_summaries WHERE {spelled_otherwise}", values)
    for game_id, seat in seats.fetchall():
        _require_name_free(db, game_id, seat, name)
    # The later games of a series keep a tally for someone who has left.
    games = db.execute(
        f"""WITH played AS (SELECT game FROM seat_summaries WHERE {spelled_otherwise})
            SELECT game FROM played UNION SELECT game FROM game_summaries
            WHERE series IN (SELECT series FROM game_summaries JOIN played USING (game))""",
        values,
    )
    for (game_id,) in games.fetchall():
        _rename_in_game(db, game_id, {old, new}, name)
    update = f"UPDATE seat_summaries SET player = :new, name = :name WHERE {spelled_otherwise}"
    db.execute(update, values)
    if old != new:
        _merge_daily_attempts(db, old, new)
        rename_drills(db, old, new)
    db.execute("UPDATE daily_attempts SET name = ? WHERE player = ?", (name, new))


def _require_name_free(db: Connection, game_id: int, seat: int, name: str) -> None:
    others = "SELECT CAST(name AS TEXT) FROM seat_summaries WHERE game = ? AND seat != ?"
    if any(name_key(other) == name_key(name) for (other,) in db.execute(others, (game_id, seat))):
        raise BadInput("Both names played in game {id}, so they cannot be merged.", id=game_id)


def _rename_in_game(db: Connection, game_id: int, keys: set[str], name: str) -> None:
    with suppress(BadInput):  # a damaged game must not keep the others from being renamed
        form = codec.decode(record_text(db, game_id), RecordForm)
        players = [*form.players, *(move.join for move in form.moves if move.join)]
        people = keys - {name_key(player.name) for player in players if player.bot}
        for named in (*players, *(form.series.tallies if form.series else ())):
            if name_key(named.name) in people:
                named.id, named.name = named.id or name_key(named.name), name
        db.execute(
            """UPDATE games SET record = :text, revision = revision + 1
               WHERE id = :id AND record != :text""",
            {"text": codec.encode(form), "id": game_id},
        )


def _merge_daily_attempts(db: Connection, old: str, new: str) -> None:
    """Where both names played one day, the later attempt turns out to have been a replay."""
    replays = db.execute(
        """SELECT uid FROM daily_attempts AS later WHERE player IN (:old, :new) AND EXISTS (
               SELECT 1 FROM daily_attempts
               WHERE player IN (:old, :new) AND day = later.day AND rowid < later.rowid)""",
        {"old": old, "new": new},
    ).fetchall()
    db.executemany("DELETE FROM daily_attempts WHERE uid = ?", replays)
    db.executemany(
        "UPDATE seat_summaries SET ranked = 0 WHERE game IN (SELECT id FROM games WHERE uid = ?)",
        replays,
    )
    db.execute("UPDATE daily_attempts SET player = ? WHERE player = ?", (new, old))
