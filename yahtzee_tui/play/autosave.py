"""Keeping the stored copy of a table at this keyboard in step with the one that is being played."""

import dataclasses
import time

from msgspec.structs import replace

from yahtzee_tui.engine import Phrase, Record, Refusal
from yahtzee_tui.engine.record import new_uid
from yahtzee_tui.play.table import Table, is_begun, lasting
from yahtzee_tui.storage.errors import Behind, DamagedGame, Unavailable
from yahtzee_tui.storage.games import GameStore, SavedGame
from yahtzee_tui.storage.tables import StoredTable, TableStore


class Autosave:
    """When storing fails the game goes on, and `error` says why until a save succeeds."""

    def __init__(self, store: GameStore, saved: SavedGame | None = None) -> None:
        self.error: Unavailable | None = None
        self._store, self._tables = store, TableStore(store.database)
        self._games = [_GameSave(store, saved.record, saved)] if saved else []
        """The latest game, after any earlier ones that are still to be stored."""
        self._row: tuple[str, int] | None = None

    @property
    def saved(self) -> SavedGame | None:
        return self._games[-1].saved if self._games else None

    @property
    def game_id(self) -> int | None:
        return self.saved.id if self.saved else None

    def keep(self, table: Table) -> Table:
        """Store what has changed. If another window had played on, the table gets that game."""
        if record := table.record:
            if not self._games or self._games[-1].record.uid != record.uid:
                if self._games and table.shared:  # its guests are about to be given its seed
                    self._games[-1].change(dataclasses.replace(self._games[-1].record, final=True))
                # It is first stored with its first move, so that an unplayed game leaves no litter.
                self._games.append(_GameSave(self._store, record, None))
            self._games[-1].change(record, even_if_unplayed=table.shared)
        self.error = None
        try:
            while self._games:
                self._games[0].save()
                if len(self._games) == 1:
                    break
                self._games.pop(0).discard_if_unplayed()
            if self._games and self._games[-1].record is not record:
                table = table.with_record(self._games[-1].record)
            self._save_row(table)
        except Unavailable as error:
            self.error = error
        return replace(table, warning=self._warning())

    def forget(self) -> None:
        """Its latest game has been deleted, and must not be stored again."""
        self._games.clear()

    def record_of(self, uid: str) -> Record:
        """One of the table's games. Raises a Refusal."""
        held = next((each.record for each in self._games if each.record.uid == uid), None)
        if held:
            return held
        if saved := self._store.find(uid):
            return saved.record
        raise Refusal("That game has been deleted.")

    def _save_row(self, table: Table) -> None:
        """A table without a link is all in its latest game."""
        row = (lasting(table), table.lifetime) if table.shared else None
        if row == self._row:
            return
        if row and table.code:
            game = table.record.uid if table.record else ""
            expires = time.time() + table.lifetime
            self._tables.save([StoredTable(table.uid, table.code, expires, game, row[0])])
        else:
            self._tables.delete(table.uid)
        self._row = row

    def _warning(self) -> Phrase | None:
        if self.error:
            return self.error.not_saved
        if self._games and self._games[-1].forked:
            return Phrase("This game also went on in another window, so the two are kept apart.")
        return None


class _GameSave:
    def __init__(self, store: GameStore, record: Record, saved: SavedGame | None) -> None:
        self.record, self.saved = record, saved
        self.forked = False
        self._store = store
        self._shown = record
        self._due = False

    def change(self, record: Record, even_if_unplayed: bool = False) -> None:
        self._due |= record is not self.record or (even_if_unplayed and not self.saved)
        self._shown, self.record = self.record, record

    def save(self) -> None:
        """Raises Unavailable."""
        if self._due:
            try:
                self._write(self.saved.revision if self.saved else 0)
            except Behind:
                self._reconcile()
            self._due = False

    def discard_if_unplayed(self) -> None:
        if self.saved and not is_begun(self.record.game):
            self._store.delete(self.saved.id)

    def _write(self, revision: int) -> None:
        self.saved = self._store.save(self.record, revision)

    def _reconcile(self) -> None:
        """No move that either window has shown may be lost. Only the one just asked for can be."""
        try:
            theirs = self._store.find(self.record.uid)
        except DamagedGame:
            theirs = None
        all_stored = self.saved is not None and self._shown.game == self.saved.record.game
        if theirs and (all_stored or _leads_to(self._shown, theirs.record)):
            self.saved, self.record = theirs, theirs.record
        elif theirs and _leads_to(theirs.record, self.record):
            assisted = self.record.assisted | theirs.record.assisted
            self.record = dataclasses.replace(self.record, assisted=assisted)
            self._write(theirs.revision)
        else:
            apart = dataclasses.replace(self.record, uid=new_uid())
            self.saved = self._store.save(apart, 0)
            self.record, self.forked = apart, True


def _leads_to(earlier: Record, later: Record) -> bool:
    moves = earlier.game.moves
    return earlier.game.setup == later.game.setup and later.game.moves[: len(moves)] == moves
