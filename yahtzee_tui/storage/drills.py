"""How far each player has come with each position of the drills."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from sqlite3 import Connection

from yahtzee_tui.storage.record import read_moment

_MERGE = """INSERT INTO drills VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (player, rules, position) DO UPDATE
            SET solved = excluded.solved, practised = excluded.practised
            WHERE excluded.practised > practised"""


def merge_drills(db: Connection, rows: Iterable[Sequence[object]]) -> None:
    """Take in rows of a `drills` table. Of two for one position, the later practice counts."""
    for row in rows:
        match tuple(row):
            case str(player), str(rules), str(position), int(solved), str(practised) if solved >= 0:
                with suppress(ValueError):
                    moment = read_moment(practised).isoformat(timespec="microseconds")
                    db.execute(_MERGE, (player, rules, position, solved, moment))


def rename_drills(db: Connection, old_key: str, new_key: str) -> None:
    query = "SELECT ?, rules, position, solved, practised FROM drills WHERE player = ?"
    rows = db.execute(query, (new_key, old_key)).fetchall()
    db.execute("DELETE FROM drills WHERE player = ?", (old_key,))
    merge_drills(db, rows)
