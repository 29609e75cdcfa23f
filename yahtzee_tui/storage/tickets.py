"""The tokens with which this machine gets back to its seats, and where it hosted its own tables."""

import time
from collections.abc import Sequence
from sqlite3 import Connection

from yahtzee_tui.engine.players import name_key
from yahtzee_tui.storage.database import Database

_KEEP = "REPLACE INTO tickets (link, token, player, hosting, used) VALUES (?, ?, ?, ?, ?)"


class Tickets:
    """A token goes by link and name, so that two terminals of one machine can be two devices."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, link: str, token: str, name: str) -> None:
        """It is anybody's until it has been kept with a name."""
        named = "SELECT 1 FROM tickets WHERE token = ? AND player != ''"

        def change(db: Connection) -> None:
            db.execute("DELETE FROM tickets WHERE token = ? AND player = ''", (token,))
            if name or not db.execute(named, (token,)).fetchone():
                db.execute(_KEEP, (link, token, name_key(name), False, time.time()))

        self._database.write(change)

    def token_for(self, server: str, link: str, names: Sequence[str]) -> str | None:
        """The latest for that link, or else for that server; of those people, if any are named."""
        query = """SELECT CAST(token AS TEXT), player FROM tickets
                   WHERE NOT hosting AND instr(link, ?) = 1
                   ORDER BY link = ? DESC, player = ? DESC, player = '', used DESC"""
        players, first = {"", *map(name_key, names)}, name_key(names[0]) if names else None
        rows = self._database.rows(query, f"{server}/t/", link, first)
        return next((token for token, player in rows if player in players or not names), None)

    def keep_hosted(self, link: str) -> None:
        self._database.execute(_KEEP, link, "", "", True, time.time())

    def hosted_link(self, code: str) -> str | None:
        """Under which this keyboard last hosted the table with that code."""
        query = """SELECT CAST(link AS TEXT) FROM tickets WHERE hosting AND link LIKE '%/t/' || ?
                   ORDER BY used DESC LIMIT 1"""
        return next((link for (link,) in self._database.rows(query, code)), None)
