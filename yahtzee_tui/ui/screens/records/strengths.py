"""Playing strengths for a chart. A game is analysed once, and its strengths are then stored."""

from contextlib import suppress

from yahtzee_tui.storage.errors import StorageError
from yahtzee_tui.storage.statistics import RatedSeat
from yahtzee_tui.ui.screens.page import Page

_PAUSE_SECONDS = 0.01  # between two games, for keys to be answered


class Strengths:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._seats: list[RatedSeat] = []
        self._analysed: dict[int, list[float]] = {}  # by game; empty for one that does not load
        self._scheduled = False

    def follow(self, seats: list[RatedSeat]) -> None:
        self._seats = seats

    @property
    def done(self) -> bool:
        return not self._missing

    @property
    def progress(self) -> float:
        """Half for the table, and half for the games."""
        games = 1 - len(self._missing) / len(self._seats)
        return (self._page.app.tables.progress(self._page.rules) + games) / 2

    @property
    def values(self) -> list[float]:
        return [
            self._analysed[seat.game_id][seat.seat] if seat.strength is None else seat.strength
            for seat in self._seats
            if seat.strength is not None or self._analysed.get(seat.game_id)
        ]

    def schedule(self) -> None:
        if self._missing and not self._scheduled and self._page.app.tables.get(self._page.rules):
            self._scheduled = True
            self._page.set_timer(_PAUSE_SECONDS, self._analyse_one)

    @property
    def _missing(self) -> list[int]:
        unrated = (seat.game_id for seat in self._seats if seat.strength is None)
        return [game_id for game_id in unrated if game_id not in self._analysed]

    def _analyse_one(self) -> None:
        from yahtzee_tui.coach.review import review

        app, self._scheduled = self._page.app, False
        if app.page is not self._page or self.done:
            return
        game_id = self._missing[0]
        with self._page.acting(), suppress(StorageError):
            self._analysed[game_id] = []
            saved = app.store.load(game_id)
            game = saved.record.game
            if not (table := app.tables.get(game.rules)):
                del self._analysed[game_id]
            elif game.finished:
                self._analysed[game_id] = [seat.strength for seat in review(table, game)]
                app.statistics.keep_strengths(saved, self._analysed[game_id])
