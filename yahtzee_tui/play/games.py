"""Opening tables at this keyboard: for a new game, the daily one, or one that is stored."""

import dataclasses
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from operator import itemgetter

from msgspec.structs import replace

from yahtzee_tui.engine import Record, Refusal, RuleSet
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.play import actions
from yahtzee_tui.play.autosave import Autosave
from yahtzee_tui.play.controller import LocalController
from yahtzee_tui.play.daily import daily_record, today
from yahtzee_tui.play.live import Computers
from yahtzee_tui.play.seating import tidied, with_players
from yahtzee_tui.play.solutions import Solutions
from yahtzee_tui.play.table import KEYBOARD, Table, decoded, table_for
from yahtzee_tui.storage.errors import DamagedGame, NoSuchGame, Unavailable
from yahtzee_tui.storage.games import GameStore, SavedGame
from yahtzee_tui.storage.settings import Pace, Settings
from yahtzee_tui.storage.tables import StoredTable, TableStore


def lobby_for(settings: Settings) -> Table:
    """A table before its first game. Raises BadInput if the players cannot be seated."""
    table = Table(rules=settings.rules, real_dice=settings.real_dice, best_of=settings.best_of)
    return with_players(table, settings.players)


class Games:
    """It holds on to each table that could not be stored, so that reopening one loses no move."""

    def __init__(self, store: GameStore, pace: Pace = Pace.NORMAL) -> None:
        self.store = store
        self.pace = pace
        self.solutions = Solutions()
        self.passed_over: DamagedGame | None = None
        """Why `to_continue` could not open a later game."""
        self.computers = Computers(self.solutions, lambda: self.pace)
        self._tables = TableStore(store.database)
        self._open: dict[LocalController, Autosave] = {}
        """In the order in which they were last opened."""

    def open(self, table: Table, saved: SavedGame | None = None) -> LocalController:
        autosave = Autosave(self.store, saved)
        controller = LocalController(table, self.computers, autosave)
        self._open[controller] = autosave
        if table.shared or not saved:
            controller.live.change(table)
        return controller

    def by_id(self, game_id: int) -> LocalController:
        """At the table where it was left: with its link and its guests, if it had any."""
        self.unsaved()
        return self._reopen(self.store.load(game_id))

    def daily(self, name: str, day: date | None = None) -> LocalController:
        """The player's unfinished attempt at that day, by default today; or else a new one."""
        day = day or today()
        fresh = dataclasses.replace(daily_record(name, day), late=day < today())
        for controller in self._at_risk():
            record = controller.table.record
            same = record and (record.daily, record.game.players) == (day, fresh.game.players)
            if same and controller.table.game:
                return controller
        with suppress(Refusal):
            if (game_id := self.store.unfinished_daily(name, day)) is not None:
                return self.by_id(game_id)
        return self.open(table_for(fresh))

    def to_continue(self) -> LocalController | None:
        """The unfinished game or series that was last played, of those that can be read.

        Raises a Refusal if some may be waiting, and none can be opened.
        """
        for controller in reversed(self._at_risk()):
            if controller.table.game:
                return controller
        self.passed_over = None
        for offset in range(self.store.count(unfinished_only=True)):  # singly: thousands may wait
            for summary in self.store.summaries(unfinished_only=True, limit=1, offset=offset):
                try:
                    return self._reopen(self.store.load(summary.id))
                except DamagedGame as damage:
                    self.passed_over = self.passed_over or damage
                except NoSuchGame:
                    continue
        if self.passed_over:
            raise self.passed_over
        return None

    def to_host(
        self, lobby: Table, any_host: bool = False, rules: RuleSet | None = None
    ) -> LocalController:
        """The table that these people hosted last, so that its link lasts; or else `lobby`.

        With `any_host` it may be anyone's. With `rules`, its game has to be under those.
        """
        with suppress(Refusal):
            for _used, table, saved in sorted(self._hosted(), key=itemgetter(0), reverse=True):
                game = saved and saved.record.game
                other_rules = game and not game.finished and rules not in (None, game.rules)
                if (any_host or _hosts(table) & _hosts(lobby)) and not other_rules:
                    controller = self._reopen_hosted(table, saved, lobby)
                    if not (any_host or controller.table.game):
                        _add_missing(controller, lobby)
                    return controller
        return self.open(lobby)

    def _hosted(self) -> Iterator[tuple[float, Table, SavedGame | None]]:
        """Each with the time of its last use, and its latest game."""
        for row in self._tables.hosted():
            if table := _table_in(row):
                saved = self.store.find(row.game) if row.game else None
                used = saved.record.changed.timestamp() if saved else row.expires - table.lifetime
                yield used, table, saved

    def _reopen_hosted(
        self, table: Table, saved: SavedGame | None, lobby: Table
    ) -> LocalController:
        if saved:
            return self._reopen(saved)
        for controller in self._open:
            if controller.table.uid == table.uid:
                return controller
        unused = not table.earlier and {each.device for each in table.people} <= {"", KEYBOARD}
        return self.open(replace(lobby, uid=table.uid, code=table.code) if unused else table)

    def delete(self, game_id: int) -> None:
        """A table with a link goes on without it, since guests may be there."""
        self.store.delete(game_id)
        for controller in [each for each in self._open if each.game_id == game_id]:
            if controller.table.shared:
                self._open[controller].forget()
                controller.live.change(tidied(replace(controller.live.table, record=None)))
            else:
                self._close(controller)

    def unsaved(self) -> Unavailable | None:
        """Why any game, finished or not, is not stored even after one more try."""
        return next((self._open[controller].error for controller in self._at_risk()), None)

    def close(self) -> None:
        for controller in list(self._open):
            self._close(controller)
        self.solutions.close()

    def _at_risk(self) -> list[LocalController]:
        for controller, autosave in list(self._open.items()):
            if autosave.error:
                controller.live.refresh()
        return [controller for controller, autosave in self._open.items() if autosave.error]

    def _reopen(self, saved: SavedGame) -> LocalController:
        """A game has one table, which is replaced only when another window has changed the game."""
        for controller, autosave in list(self._open.items()):
            if autosave.game_id == saved.id:
                if autosave.error or (autosave.saved and autosave.saved.revision == saved.revision):
                    self._open[controller] = self._open.pop(controller)
                    return controller
                self._close(controller)
        row = self._tables.playing(saved.record.uid)
        hosted = _table_in(row) if row else None
        return self.open(
            _with_game(hosted, saved) if hosted else self._table_for(saved.record), saved
        )

    def _table_for(self, record: Record) -> Table:
        earlier = []
        for game_id in self._tables.games_before(record):
            with suppress(DamagedGame, NoSuchGame):
                earlier.append(self.store.load(game_id).record)
        return table_for(record, earlier)

    def _close(self, controller: LocalController) -> None:
        del self._open[controller]
        controller.live.stop()


def _add_missing(controller: LocalController, lobby: Table) -> None:
    here = controller.table.here
    levels = Counter(each.bot for each in lobby.people) - Counter(each.bot for each in here)
    for person in lobby.people_of(KEYBOARD):
        controller.send(actions.AddPerson(person.name))
    for level in filter(None, levels.elements()):
        controller.send(actions.AddComputer(level))


def _hosts(table: Table) -> set[str]:
    return {name_key(person.name) for person in table.people_of(KEYBOARD)}


def _with_game(table: Table, saved: SavedGame) -> Table:
    """Names that were changed after the game was over stand."""
    played_on = table.with_record(saved.record)
    return played_on if played_on.game else replace(table, record=saved.record)


def _table_in(row: StoredTable) -> Table | None:
    """A damaged one costs only its link: its games are in the history."""
    try:
        return decoded(row.state)[0]
    except Refusal:
        return None
