"""The games of this run, so that moves that could not be stored are not dropped."""

from contextlib import suppress

from yahtzee_tui.play.controller import CaughtUp, Controller
from yahtzee_tui.storage.errors import DamagedGame, NoSuchGame, StorageError
from yahtzee_tui.storage.games import GameStore


class OpenGames:
    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._games: list[Controller] = []

    @property
    def current(self) -> Controller | None:
        return self._games[-1] if self._games else None

    @property
    def save_error(self) -> StorageError | None:
        return next((game.save_error for game in self._unsaved), None)

    def open(self, controller: Controller) -> None:
        others = (game for game in self._unsaved if game.record.uid != controller.record.uid)
        self._games = [*others, controller]

    def forget(self, game_id: int) -> None:
        self._games = [game for game in self._games if not game.saved or game.saved.id != game_id]

    def by_id(self, game_id: int) -> Controller:
        """A stored game; or this run's later state of it, if that could not be stored."""
        return self._newest(Controller.resume(self._store, game_id))

    def daily(self, name: str) -> Controller:
        self._retry_saving()
        stored = self._newest(Controller.daily(self._store, name))
        for game in self._unsaved:
            same = (game.record.daily, game.game.players) == (
                stored.record.daily,
                stored.game.players,
            )
            if same and not game.game.finished:
                return game
        return stored

    def to_continue(self) -> Controller | None:
        """The unfinished game that was last on screen, or else last played.

        One that has not begun comes after all others: a stray Enter must not hide them.
        """
        self._retry_saving()
        not_begun = None
        for game in reversed(self._games):
            with suppress(DamagedGame, NoSuchGame):
                latest = self.by_id(game.saved.id) if game.saved and not game.save_error else game
                if not (latest.saved or latest.save_error):
                    not_begun = latest
                elif not latest.game.finished:
                    return latest
        try:
            stored = Controller.latest(self._store)
        except StorageError:
            if not_begun:
                return not_begun
            raise
        return self._newest(stored) if stored else not_begun

    def any_at_risk(self) -> bool:
        """Whether a game in progress is not stored, even after one more try."""
        self._retry_saving()
        return any(not game.game.finished for game in self._unsaved)

    @property
    def _unsaved(self) -> list[Controller]:
        return [game for game in self._games if game.save_error]

    def _newest(self, stored: Controller) -> Controller:
        return next(
            (game for game in self._unsaved if game.record.uid == stored.record.uid), stored
        )

    def _retry_saving(self) -> None:
        for game in self._unsaved:
            with suppress(CaughtUp):
                game.retry_saving()
