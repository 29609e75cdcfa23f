"""How far each player has come with each position of the drills."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from sqlite3 import Connection
from typing import NamedTuple

from yahtzee_tui.engine import Position, RuleSet
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.engine.record import moment_text, read_moment
from yahtzee_tui.storage.positions import position_text, read_position
from yahtzee_tui.storage.summaries import readable

_MERGE = """INSERT INTO drills VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (player, rules, position) DO UPDATE
            SET solved = excluded.solved, practised = excluded.practised
            WHERE excluded.practised > practised"""


class Practised(NamedTuple):
    position: Position
    solved: int
    """How many times in a row, up to the last. 0 if it was missed then."""
    last: datetime


def read_drills(db: Connection, name: str, rules: RuleSet) -> dict[str, Practised]:
    """By the text of the position, longest ago first."""

    def drill(text: str, solved: int, last: str) -> tuple[str, Practised]:
        return text, Practised(read_position(rules, text), int(solved), read_moment(last))

    query = """SELECT position, solved, practised FROM drills WHERE player = ? AND rules = ?
               ORDER BY practised"""
    return dict(readable(db.execute(query, (name_key(name), rules.fingerprint)), drill))


def write_drill(db: Connection, name: str, drill: Practised) -> None:
    key = name_key(name), drill.position.card.rules.fingerprint, position_text(drill.position)
    progress = drill.solved, moment_text(drill.last)
    db.execute("REPLACE INTO drills VALUES (?, ?, ?, ?, ?)", (*key, *progress))


def merge_drills(db: Connection, rows: Iterable[Sequence[object]]) -> None:
    """Take in rows of a `drills` table. Of two for one position, the later practice counts."""
    for row in rows:
        match tuple(row):
            case str(player), str(rules), str(position), int(solved), str(practised) if solved >= 0:
                with suppress(ValueError):
                    moment = moment_text(read_moment(practised))
                    db.execute(_MERGE, (player, rules, position, solved, moment))


def rename_drills(db: Connection, old_key: str, new_key: str) -> None:
    query = "SELECT ?, rules, position, solved, practised FROM drills WHERE player = ?"
    rows = db.execute(query, (new_key, old_key)).fetchall()
    db.execute("DELETE FROM drills WHERE player = ?", (old_key,))
    merge_drills(db, rows)
