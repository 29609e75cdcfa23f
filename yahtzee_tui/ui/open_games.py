"""The games of this run, so that one that could not be stored can still be continued."""

from contextlib import suppress

from yahtzee_tui.controller import CaughtUp, Controller
from yahtzee_tui.storage.errors import DamagedGame, NoSuchGame
from yahtzee_tui.storage.games import GameStore


class OpenGames:
    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._games: list[Controller] = []

    @property
    def current(self) -> Controller | None:
        return self._games[-1] if self._games else None

    def open(self, controller: Controller) -> None:
        others = (game for game in self._games if game.record.uid != controller.record.uid)
        self._games = [*(game for game in others if game.save_error), controller]

    def forget(self, game_id: int) -> None:
        self._games = [game for game in self._games if not game.saved or game.saved.id != game_id]

    def by_id(self, game_id: int) -> Controller:
        """A stored game; or this run's later state of it, if that could not be stored."""
        for game in self._games:
            if game.save_error and game.saved and game.saved.id == game_id:
                return game
        return Controller.resume(self._store, game_id)

    def to_continue(self) -> Controller | None:
        """The unfinished game that was last on screen, or else last played."""
        for game in reversed(self._games):
            with suppress(DamagedGame, NoSuchGame):
                latest = self.by_id(game.saved.id) if game.saved else game
                if not latest.game.finished:
                    return latest
        return Controller.latest(self._store)

    def any_at_risk(self) -> bool:
        """Whether a game in progress is not stored, even after one more try."""
        for game in self._games:
            with suppress(CaughtUp):
                game.retry_saving()
        return any(game.save_error and not game.game.finished for game in self._games)
