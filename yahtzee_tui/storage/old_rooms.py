"""The step of the migration that turns the `rooms` of schema 2 into tables.

A room knew people by name alone, as its games do, so their ids are the keys of their names.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from hashlib import sha256
from sqlite3 import Connection
from typing import Any

from msgspec import Struct

from yahtzee_tui.engine import BadInput, Level, Player, Record
from yahtzee_tui.engine.players import MAX_PLAYERS, name_key
from yahtzee_tui.engine.record import new_uid
from yahtzee_tui.engine.series import tallies_of
from yahtzee_tui.storage.codec import decode, encode
from yahtzee_tui.storage.records import read_stored, stored

_WEEK_TO_YEAR = timedelta(days=366 - 7).total_seconds()


class _Member(Struct):
    name: str
    token_hash: str
    seated: bool


class _Player(Struct):
    name: str
    bot: Level | None


class _Game(Struct):
    head: dict[str, Any]
    played: str
    moves: str
    draft: dict[str, Any]
    reviewed: bool
    seed: int


class _Room(Struct):
    members: list[_Member]
    """The first is the host."""
    players: list[_Player]
    rules: str | dict[str, Any]
    best_of: int | None
    last_game: _Game | None


def convert_rooms(db: Connection) -> None:
    hosting = db.execute("SELECT CAST(link AS TEXT) FROM tickets WHERE hosting")
    hosted = {link.rpartition("/")[-1] for (link,) in hosting}
    query = """SELECT CAST(code AS TEXT), CAST(expires AS REAL), CAST(people AS TEXT),
                      CAST(record AS TEXT) FROM rooms"""
    for code, expires, people, game in db.execute(query).fetchall():
        with suppress(BadInput):  # a damaged room did not open then either
            room = decode(people, _Room)
            games = [room.last_game, decode(game, _Game) if game else None]
            records = [_record(each) for each in games if each]
            if room.members:
                _convert(db, code, expires, room, records, code in hosted)
    db.execute("DROP TABLE rooms")


def _convert(
    db: Connection, code: str, expires: float, room: _Room, records: list[Record], hosted: bool
) -> None:
    if hosted:
        room.members[0].token_hash = "keyboard"
    uid, latest = new_uid(), records[-1] if records else None
    people = _people(room, records)
    if hosted and latest not in [each for each in records if _into_history(db, each)]:
        latest = None
    earlier = [each for each in records if each is not latest and each.game.turns]
    state = {
        "uid": uid,
        "code": code,
        "host": room.members[0].token_hash,
        "people": people,
        "best_of": room.best_of,
        "earlier": [
            {"uid": each.uid, "played": each.played, "tallies": tallies_of(each.game)}
            for each in earlier
        ],
        "rules": room.rules,
        "game": latest and latest.uid,
    }
    if any(each.game.finished for each in records):
        expires += _WEEK_TO_YEAR
    game = (state["game"] or "") if hosted else None
    db.execute(
        "INSERT INTO tables VALUES (?, ?, ?, ?, ?)", (uid, code, expires, game, encode(state))
    )
    for each in () if hosted else records:
        row = uid, "" if each is latest else each.uid, stored(each)
        db.execute("REPLACE INTO table_games VALUES (?, ?, ?)", row)


def _people(room: _Room, records: list[Record]) -> list[dict[str, object]]:
    """The players in their order, then the watchers, then those whom only the last game knows."""
    game = records[-1].game if records else None
    seats = {seat.player.id: seat for seat in game.seats} if game else {}
    members = {name_key(member.name): member for member in room.members}
    players = game.players if game else [Player(each.name, each.bot) for each in room.players]
    watchers = [Player(member.name) for member in room.members]
    everyone: dict[str, Player] = {}
    for player in (*players, *watchers, *(records[0].game.players if records else ())):
        everyone.setdefault(player.id, player)
    people: list[dict[str, object]] = []
    for number, player in enumerate(everyone.values()):
        seat, member = seats.get(player.id), members.get(player.id)
        in_play = player in players and not (seat and seat.dropped)
        if in_play and game and not (game.finished or member or player.bot):
            member = room.members[0]  # somebody has to play that card
        waits = bool(member and member.seated and not seat)
        here = bool(member or (player.bot and in_play))
        has_room = sum(bool(each["seated"]) for each in people) < MAX_PLAYERS
        people.append(
            {
                "id": player.id,
                "name": player.name,
                "colour": number % MAX_PLAYERS,
                "bot": player.bot,
                "device": member.token_hash if member else "",
                "seated": here and (in_play or waits) and has_room,
                "stand_in": seat.stand_in if seat and here else None,
                "gone": not here,
            }
        )
    return people


def _record(game: _Game) -> Record:
    fields = {
        "version": 2,
        "seed": game.seed,
        "played": game.played,
        "moves": [decode(line, dict[str, Any]) for line in game.moves.splitlines()],
        "state": {**game.draft, "reviewed": game.reviewed},
    }
    record = read_stored(encode(game.head | fields))
    series = record.series and replace(record.series, uid=_as_in_histories(record.series.uid))
    return replace(record, uid=_as_in_histories(record.uid), series=series)


def _as_in_histories(uid: str) -> str:
    """Each terminal, the host's too, stored a room's finished games under such uids."""
    return sha256(uid.encode()).hexdigest()[: len(uid)]


def _into_history(db: Connection, record: Record) -> bool:
    """False for a finished game that the host has deleted."""
    if not record.game.finished:
        insert = "INSERT OR IGNORE INTO games (uid, revision, record) VALUES (?, 1, ?)"
        db.execute(insert, (record.uid, stored(record)))
    update = "UPDATE games SET record = ? WHERE uid = ?"  # with its series as the table has it
    return db.execute(update, (stored(record), record.uid)).rowcount > 0
