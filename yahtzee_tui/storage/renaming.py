"""Renaming a person in all that is stored. No move is replayed, so thousands of games are quick."""

from contextlib import suppress
from sqlite3 import Connection

from yahtzee_tui.engine.players import name_key
from yahtzee_tui.storage.drills import rename_drills
from yahtzee_tui.storage.errors import BadRecord, PlayedTogether
from yahtzee_tui.storage.formats.record_json import series_from_json, series_to_json
from yahtzee_tui.storage.formats.strict_json import Document, as_str, compact, parsed, reading
from yahtzee_tui.storage.sqlite.rows import record_text


def rename_person(db: Connection, old_name: str, name: str) -> None:
    """A name that is taken merges the two players. Raises PlayedTogether."""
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
        raise PlayedTogether(game_id)


def _rename_in_game(db: Connection, game_id: int, keys: set[str], name: str) -> None:
    # A damaged game must not keep the others from being renamed.
    with suppress(BadRecord), reading("players"):
        document = parsed(record_text(db, game_id).encode())
        _rename_in_record(document, keys, name)
        db.execute(
            """UPDATE games SET record = :text, revision = revision + 1
               WHERE id = :id AND record != :text""",
            {"text": compact(document), "id": game_id},
        )


def _rename_in_record(document: Document, keys: set[str], name: str) -> None:
    joined = [move["join"] for move in document["moves"] if "join" in move]
    players = [*document["players"], *joined]
    people_keys = keys - {_key(player) for player in players if player["bot"]}
    for player in players:
        if _key(player) in people_keys:
            player["name"] = name
    if series := series_from_json(document.get("series")):
        for tally in series.tallies:
            if name_key(tally.name) in people_keys:
                series = series.renamed(tally.id, name)
        document["series"] = series_to_json(series)


def _key(named: Document) -> str:
    return name_key(as_str(named["name"]))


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
