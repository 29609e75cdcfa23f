"""Why someone is not at a table, or no longer: each reason in one sentence."""

from enum import StrEnum

from yahtzee_tui.i18n import N_, _


class Reason(StrEnum):
    NO_TABLE = "no-table"
    NO_NEW_TABLES = "no-new-tables"
    NAME = "name"
    VERSION = "version"
    BAD_MESSAGE = "bad-message"
    GUESSING = "guessing"
    FULL = "full"
    BUSY = "busy"
    TOO_FAST = "too-fast"
    REMOVED = "removed"
    REPLACED = "replaced"
    CLOSED = "closed"


PASSING = frozenset({Reason.GUESSING, Reason.BUSY, Reason.TOO_FAST})
"""Someone who has a seat should try again after these."""

_SENTENCES = {
    Reason.NO_TABLE: N_("There is no table at this link: check it, or ask for a new one."),
    Reason.NO_NEW_TABLES: N_("This address needs the table's code: ask the host for the link."),
    Reason.NAME: N_("Give a name to join this table."),
    Reason.VERSION: N_("The table runs another version of yahtzee-tui: update the older one."),
    Reason.BAD_MESSAGE: N_("The other side sent something that this game does not understand."),
    Reason.GUESSING: N_("Too many wrong links were tried from here: wait a minute."),
    Reason.FULL: N_("This table has no room for more watchers."),
    Reason.BUSY: N_("The server cannot take more just now: try again later."),
    Reason.TOO_FAST: N_("That was too much at once: slow down."),
    Reason.REMOVED: N_("You are no longer at this table."),
    Reason.REPLACED: N_("You have this table open in too many other windows."),
    Reason.CLOSED: N_("This table has been closed."),
}


class Farewell(Exception):
    """It ends a connection. `sentence` may say more than the reason's own."""

    def __init__(self, reason: Reason, sentence: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self._sentence = sentence

    def __str__(self) -> str:
        return self._sentence or _(_SENTENCES[self.reason])
