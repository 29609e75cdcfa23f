"""Keeping the stored copy of a game in step with the one that is being played."""

from dataclasses import replace
from typing import Protocol

from yahtzee_tui.engine.record import Record, new_uid
from yahtzee_tui.storage.errors import Behind, DamagedGame, NoSuchGame, Unavailable
from yahtzee_tui.storage.games import SavedGame


class Store(Protocol):
    def save(self, record: Record, revision: int) -> SavedGame: ...

    def load(self, game_id: int) -> SavedGame: ...


class Autosave:
    """When storing fails the game goes on, and `error` says why until a save succeeds."""

    def __init__(self, store: Store, game: Record | SavedGame) -> None:
        self._store = store
        self.saved = game if isinstance(game, SavedGame) else None
        self.record = game.record if isinstance(game, SavedGame) else game
        self.error: Unavailable | None = None
        self.forked = False
        self._unsaved_before: Autosave | None = None

    def change(self, record: Record) -> bool:
        """Store `record`. False if another window had played on: its game is then taken over."""
        shown, self.record = self.record, record
        self._retry_earlier_game()
        try:
            try:
                self._save(self.saved.revision if self.saved else 0)
            except Behind as behind:
                return self._reconcile(shown, behind.game_id)
        except Unavailable as error:
            self.error = error
        return True

    def followed_by(self, record: Record) -> "Autosave":
        """For the next game, whose saves also try again to store this one if need be."""
        following = Autosave(self._store, record)
        following._unsaved_before = self if self.error else self._unsaved_before
        return following

    def _save(self, revision: int) -> None:
        self.saved = self._store.save(self.record, revision)
        self.error = None

    def _retry_earlier_game(self) -> None:
        if earlier := self._unsaved_before:
            earlier.change(earlier.record)
            self._unsaved_before = earlier if earlier.error else earlier._unsaved_before

    def _reconcile(self, shown: Record, game_id: int) -> bool:
        """No move that either window has shown may be lost. Only the one just asked for can be."""
        try:
            theirs = self._store.load(game_id)
        except (DamagedGame, NoSuchGame):
            return self._fork()
        all_stored = self.saved is not None and shown.game == self.saved.record.game
        if all_stored or _leads_to(shown, theirs.record):
            self.saved, self.record, self.error = theirs, theirs.record, None
            return False
        if not _leads_to(theirs.record, self.record):
            return self._fork()
        assisted = self.record.assisted | theirs.record.assisted
        self.record = replace(self.record, assisted=assisted)
        self._save(theirs.revision)
        return True

    def _fork(self) -> bool:
        self.record, self.saved, self.forked = replace(self.record, uid=new_uid()), None, True
        self._save(0)
        return True


def _leads_to(earlier: Record, later: Record) -> bool:
    moves = earlier.game.moves
    return earlier.game.setup == later.game.setup and later.game.moves[: len(moves)] == moves
