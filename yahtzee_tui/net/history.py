"""Putting a shared game into a player's own history."""

from dataclasses import replace
from hashlib import sha256

from yahtzee_tui.engine.record import Record
from yahtzee_tui.storage.errors import StorageError
from yahtzee_tui.storage.games import GameStore


def as_kept(record: Record) -> Record:
    """Final; and under uids that a server cannot choose, so that it touches no other game.

    A series goes on only at its table, so an undecided one is kept as if it had no set length.
    """
    series = record.series
    if series:
        best_of = None if record.standing.undecided else series.best_of
        series = replace(series, uid=_own_uid(series.uid), best_of=best_of)
    return replace(record, uid=_own_uid(record.uid), series=series, final=True)


def _own_uid(uid: str) -> str:
    return sha256(uid.encode()).hexdigest()[: len(uid)]


class History:
    """A game is there for as long as it is finished: an undo of the last entry takes it out."""

    def __init__(self, store: GameStore) -> None:
        self.game_id: int | None = None
        """That of the game which was followed last."""
        self.error: StorageError | None = None
        self._store = store
        self._followed: Record | str | None = None

    def follow(self, record: Record) -> None:
        state = as_kept(record) if record.game.finished else record.uid
        if state == self._followed:
            return
        try:
            self.game_id = self._store_or_delete(as_kept(record))
        except StorageError as error:
            self.game_id, self.error = None, error if record.game.finished else None
        else:
            self._followed, self.error = state, None

    def _store_or_delete(self, record: Record) -> int | None:
        found = self._store.find(record.uid)
        if not (record.game.finished and record.game.turns):
            if found:
                self._store.delete(found.id)
            return None
        if found and found.record.game.moves == record.game.moves:
            return found.id
        return self._store.save(record, found.revision if found else 0).id
