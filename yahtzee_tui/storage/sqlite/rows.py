"""Reading rows in which damage can have left a value of any type, or none."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from sqlite3 import Connection, Row
from typing import TypeVar

from yahtzee_tui.storage.formats.strict_json import WRONG_SHAPE

T = TypeVar("T")

DAMAGED_VALUE = (*WRONG_SHAPE, AttributeError)
RECORD_TEXT = "coalesce(CAST(record AS TEXT), '')"


def readable(rows: Iterable[Row], read: Callable[..., T]) -> list[T]:
    """What `read` makes of each row's values. A damaged row is left out, and hides no other."""
    results = []
    for row in rows:
        with suppress(*DAMAGED_VALUE):
            results.append(read(*row))
    return results


def record_text(db: Connection, game_id: int) -> str:
    """Empty if there is no such game."""
    row = db.execute(f"SELECT {RECORD_TEXT} FROM games WHERE id = ?", (game_id,)).fetchone()
    return str(row[0]) if row else ""
