"""Starting and reopening games at this keyboard."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from yahtzee_tui.engine import Game, Player, RuleSet, Series, Setup
from yahtzee_tui.engine.dice import fresh_seed
from yahtzee_tui.engine.record import Record, new_uid
from yahtzee_tui.play.autosave import Autosave
from yahtzee_tui.play.computers import Computers
from yahtzee_tui.play.controller import Controller, LocalController
from yahtzee_tui.play.daily import daily_record, today
from yahtzee_tui.play.solutions import Solutions
from yahtzee_tui.play.table import Table
from yahtzee_tui.storage.errors import DamagedGame, NoSuchGame, Unavailable
from yahtzee_tui.storage.games import GameStore, SavedGame
from yahtzee_tui.storage.settings import Pace


def new_record(
    rules: RuleSet,
    players: Sequence[Player],
    *,
    seed: int | None = None,
    real_dice: bool = False,
    best_of: int | None = None,
) -> Record:
    """Raises BadInput if they cannot be seated. One player has nobody to win a series from."""
    setup = Setup(rules, tuple(players), fresh_seed() if seed is None else seed, real_dice)
    series = Series(new_uid(), best_of) if best_of and len(players) > 1 else None
    return Record(Game.start(setup), seed_chosen=seed is not None, series=series)


class Games:
    """It holds on to each game that could not be stored, so that reopening one loses no move."""

    def __init__(self, store: GameStore, pace: Pace = Pace.NORMAL) -> None:
        self.store = store
        self.pace = pace
        self.solutions = Solutions()
        self.passed_over: DamagedGame | None = None
        """A later game that `to_continue` could not open."""
        self.computers = Computers(self.solutions, lambda: self.pace)
        self._tables: dict[Controller, Table] = {}
        """In the order in which they were last opened."""

    @property
    def save_error(self) -> Unavailable | None:
        return next((table.autosave.error for table in self._unsaved.values()), None)

    def new(self, record: Record) -> Controller:
        """It is first stored with its first move, so that an unplayed game leaves no litter."""
        return self._open(record)

    def by_id(self, game_id: int) -> Controller:
        self._retry_saving()
        return self._open(self.store.load(game_id))

    def daily(self, name: str, day: date | None = None) -> Controller:
        """The player's unfinished attempt at that day, by default today; or else a new one."""
        self._retry_saving()
        day = day or today()
        fresh = replace(daily_record(name, day), late=day < today())
        for controller in self._unsaved:
            view = controller.view
            same = (view.record.daily, view.game.players) == (day, fresh.game.players)
            if same and not view.game.finished:
                return controller
        with suppress(Unavailable, NoSuchGame):
            if (game_id := self.store.unfinished_daily(name, day)) is not None:
                return self.by_id(game_id)
        return self._open(fresh)

    def to_continue(self) -> Controller | None:
        """The unfinished game or series that was last played, of those that can be read.

        Raises Unavailable if some may be waiting, and none can be opened.
        """
        self._retry_saving()
        last_opened = list(self._tables)[-1:]
        not_begun = [controller for controller in last_opened if controller.view.game_id is None]
        for controller in [*not_begun, *reversed(self._unsaved)]:
            if not controller.view.game.finished:
                return controller
        stored = self._latest_stored()
        return self._open(stored) if stored else None

    def delete(self, game_id: int) -> None:
        self.store.delete(game_id)
        for controller in [each for each in self._tables if each.view.game_id == game_id]:
            self._tables.pop(controller).pause()

    def any_at_risk(self) -> bool:
        """Whether a game in progress is not stored, even after one more try."""
        self._retry_saving()
        return any(not controller.view.game.finished for controller in self._unsaved)

    def close(self) -> None:
        for table in self._tables.values():
            table.pause()
        self.solutions.close()

    @property
    def _unsaved(self) -> dict[Controller, Table]:
        return {each: table for each, table in self._tables.items() if table.autosave.error}

    def _open(self, game: Record | SavedGame) -> Controller:
        """A game has one table, which is replaced only when another window has changed the game."""
        autosave = Autosave(self.store, game)
        for controller, table in list(self._tables.items()):
            if table.record.uid == autosave.record.uid:
                del self._tables[controller]
                if table.autosave.error or table.autosave.saved == autosave.saved:
                    self._tables[controller] = table
                    return controller
                table.pause()
        table = Table(autosave, self.computers)
        controller = LocalController(table)
        self._tables[controller] = table
        return controller

    def _retry_saving(self) -> None:
        for table in self._unsaved.values():
            table.retry_saving()

    def _latest_stored(self) -> SavedGame | None:
        self.passed_over = None
        for offset in range(self.store.count(unfinished_only=True)):  # singly: thousands may wait
            for summary in self.store.summaries(unfinished_only=True, limit=1, offset=offset):
                try:
                    return self.store.load(summary.id)
                except DamagedGame as error:
                    self.passed_over = self.passed_over or error
                except NoSuchGame:
                    continue
        if self.passed_over:
            raise self.passed_over
        return None
