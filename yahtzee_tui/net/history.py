"""Putting a shared table's games into a guest's own history."""

from dataclasses import replace
from hashlib import sha256

from yahtzee_tui.engine import End, Record
from yahtzee_tui.net.limits import Allowance, Rate
from yahtzee_tui.storage.errors import DamagedGame, Unavailable
from yahtzee_tui.storage.games import GameStore

# A server could invent games without end. Time, and the player's own moves, earn room for more.
_NEW_GAMES = Rate(5, 1 / 600)
_ACTIONS_PER_GAME = 10


def as_kept(record: Record) -> Record:
    """Final; and under uids that a server cannot choose, so that it touches no other game.

    A series goes on only at its table, so an undecided one is kept as if it had no set length.
    """
    series = record.series
    if series:
        best_of = None if record.standing.undecided else series.best_of
        series = replace(series, uid=_own_uid(series.uid), best_of=best_of)
    return replace(record, uid=_own_uid(record.uid), series=series, final=True)


class History:
    def __init__(self, store: GameStore) -> None:
        self.ids: dict[str, int] = {}
        """The numbers in the history, by the uids at the table."""
        self.error: Unavailable | None = None
        self._store = store
        self._room = Allowance(_NEW_GAMES)
        self._unsaved: dict[str, Record] = {}

    def count_action(self) -> None:
        self._room.spend(-1 / _ACTIONS_PER_GAME)

    def follow(self, record: Record) -> None:
        """A game goes in when it is over. If it is opened again, it stands as ended early."""
        if record.game.finished or record.amended:
            self._unsaved[record.uid] = record
            if len(self._unsaved) > _NEW_GAMES.burst:
                del self._unsaved[next(iter(self._unsaved))]
            self.save()

    def save(self) -> None:
        """Whatever is still to be stored. If that fails, `error` says why."""
        self.error = None
        for uid, record in list(self._unsaved.items()):
            try:
                self._save(record)
            except DamagedGame:
                pass
            except Unavailable as error:
                self.error = error
                return
            del self._unsaved[uid]

    def _save(self, record: Record) -> None:
        game = record.game
        kept = as_kept(record if game.finished else replace(record, game=game.apply(End())))
        if found := self._store.find(kept.uid):
            if _lateness(kept) > _lateness(found.record):
                self._store.save(kept, found.revision)
            self.ids[record.uid] = found.id
            return
        is_due = game.finished and game.turns and not self._store.was_deleted(kept.uid)
        if is_due and self._room.left >= 1:
            self.ids[record.uid] = self._store.save(kept, 0).id
            self._room.spend(1)


def _lateness(record: Record) -> tuple[float, bool]:
    """The seed comes last, when the game is final."""
    return record.changed.timestamp(), record.game.setup.seed is not None


def _own_uid(uid: str) -> str:
    return sha256(uid.encode()).hexdigest()[:16]
