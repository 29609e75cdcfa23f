"""The tokens with which this machine's players get back to their seats at shared tables."""

import time
from typing import NamedTuple

from yahtzee_tui.engine.players import name_key
from yahtzee_tui.storage.database import Database

_KEPT_SECONDS = 90 * 24 * 60 * 60


class Ticket(NamedTuple):
    link: str
    token: str


class Tickets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, ticket: Ticket, name: str, hosting: bool) -> None:
        now = time.time()
        insert = "REPLACE INTO tickets (link, token, player, hosting, used) VALUES (?, ?, ?, ?, ?)"
        self._database.execute(insert, *ticket, name_key(name), hosting, now)
        self._database.execute("DELETE FROM tickets WHERE used < ?", now - _KEPT_SECONDS)

    def for_link(self, link: str, name: str | None) -> Ticket | None:
        """That guest's; or without a name, that of the guest who used the link last."""
        if name is None:
            return self._latest("link = ? AND NOT hosting", link)
        return self._latest("link = ? AND NOT hosting AND player = ?", link, name_key(name))

    def last_hosted(self) -> Ticket | None:
        return self._latest("hosting")

    def _latest(self, condition: str, *values: str) -> Ticket | None:
        query = f"""SELECT CAST(link AS TEXT), CAST(token AS TEXT) FROM tickets
                    WHERE {condition} ORDER BY used DESC LIMIT 1"""
        rows = self._database.rows(query, *values)
        return Ticket(*rows[0]) if rows else None
