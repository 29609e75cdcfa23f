"""Putting a shared table's games into a guest's own history."""

from dataclasses import replace
from datetime import datetime

from yahtzee_tui.engine import End, Record
from yahtzee_tui.net.limits import Allowance, Rate
from yahtzee_tui.storage.errors import DamagedGame, Unavailable
from yahtzee_tui.storage.games import GameStore

# A server could invent games without end. Time, and the player's own moves, earn room for more.
_NEW_GAMES = Rate(5, 1 / 600)
_ACTIONS_PER_GAME = 10


def as_kept(record: Record) -> Record:
    """Final. A series goes on only at its table, so an undecided one loses its set length."""
    if record.series and record.standing.undecided:
        record = replace(record, series=replace(record.series, best_of=None))
    return replace(record, final=True)


class GuestHistory:
    def __init__(self, store: GameStore) -> None:
        self.ids: dict[str, int] = {}
        """The numbers in the history, by uid."""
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
            if _supersedes(kept, found.record):
                self._store.save(kept, found.revision)
            self.ids[record.uid] = found.id
            return
        is_due = game.finished and game.turns and not self._store.was_deleted(kept.uid)
        if is_due and self._room.left >= 1:
            self.ids[record.uid] = self._store.save(kept, 0).id
            self._room.spend(1)


def _supersedes(new: Record, old: Record) -> bool:
    """Only a guest's copy of that very game is replaced. The seed comes last of all."""

    def kind(record: Record) -> object:
        setup = record.game.setup
        ids = [player.id for player in setup.players]
        return ids, setup.rules, setup.real_dice, record.daily, record.seed_chosen, record.final

    def lateness(record: Record) -> tuple[datetime, bool]:
        return record.changed, record.game.setup.seed is not None

    return kind(new) == kind(old) and lateness(new) > lateness(old)
