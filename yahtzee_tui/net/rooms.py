"""All the rooms of one server: in memory while someone is there, and else only stored."""

import time
from contextlib import suppress

from yahtzee_tui.engine.record import Record
from yahtzee_tui.net.farewells import Farewell, Reason
from yahtzee_tui.net.limits import Limits, RuleFiles
from yahtzee_tui.net.links import is_code, new_code
from yahtzee_tui.net.protocol import BadMessage
from yahtzee_tui.net.room import Room
from yahtzee_tui.net.roster import Roster
from yahtzee_tui.net.seating import Seating, TooManyRuleSets
from yahtzee_tui.net.transcript import read_transcript
from yahtzee_tui.play.computers import Computers
from yahtzee_tui.storage.errors import BadRecord, StorageError
from yahtzee_tui.storage.formats.strict_json import parsed
from yahtzee_tui.storage.rooms import RoomStore


class Rooms:
    def __init__(self, store: RoomStore, computers: Computers, limits: Limits) -> None:
        self._store = store
        self._computers = computers
        self._limits = limits
        self._rule_files = RuleFiles(limits)
        self._open: dict[str, Room] = {}

    @property
    def save_error(self) -> StorageError | None:
        return next((room.save_error for room in self._open.values() if room.save_error), None)

    def new(self, host_name: str) -> tuple[Room, str]:
        """A room, and its host's token. Raises Farewell."""
        count = len(self._open)
        with suppress(StorageError):
            count = max(count, self._store.count())
        if count >= self._limits.tables:
            raise Farewell(Reason.BUSY)
        seating = Seating(Roster(), None, self._computers, self._rule_files)
        room = Room(new_code(), seating, self._store, self._limits)
        host, token = room.enrol(host_name)
        seating.welcome(host, is_new=True)
        self._open[room.code] = room
        return room, token

    def find(self, code: str) -> Room | None:
        """Raises Farewell if the database cannot say, or the table cannot be opened just now."""
        if code not in self._open and is_code(code):
            try:
                self._load(code)
            except (BadMessage, BadRecord):
                return None
            except (StorageError, TooManyRuleSets):
                raise Farewell(Reason.BUSY) from None
        return self._open.get(code)

    def close(self, code: str) -> None:
        """For good."""
        if room := self._open.pop(code, None):
            room.close()
        with suppress(StorageError):
            self._store.delete(code)

    def tick(self) -> None:
        for room in list(self._open.values()):
            if room.expires <= time.time():
                self.close(room.code)
                continue
            room.tick()
            if room.record:
                self._rule_files.admit(room.record.game.rules)
            if not (room.visitors or room.save_error):
                self._open.pop(room.code).close()

    def delete_expired(self) -> None:
        with suppress(StorageError):
            self._store.delete_expired(time.time())

    def _load(self, code: str) -> None:
        if stored := self._store.load(code, time.time()):
            record = _read_record(stored.record) if stored.record else None
            roster = Roster.from_text(stored.people)
            seating = Seating(roster, record, self._computers, self._rule_files)
            room = Room(code, seating, self._store, self._limits, stored.step)
            room.expires = stored.expires
            self._open[code] = room


def _read_record(text: str) -> Record:
    record = read_transcript(parsed(text.encode()))
    if record.game.setup.seed is None:
        raise BadMessage
    return record
