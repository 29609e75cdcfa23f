"""The coach's tables, fetched in the background when a screen first asks for one."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from textual.app import App
from textual.message import Message
from textual.worker import get_current_worker

from yahtzee_tui.engine import RuleSet

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution

_PROGRESS_STEP = 0.02


class _Cancelled(Exception):
    """The app is closing."""


class Tables:
    class Progressed(Message):
        """A table has come nearer, or has arrived."""

    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._ready: dict[str, Solution] = {}
        self._progress: dict[str, float] = {}

    def get(self, rules: RuleSet) -> "Solution | None":
        """The table if it is here. Otherwise it is on its way, and the app will hear of it."""
        if rules.key not in self._progress:
            self._app.call_after_refresh(self._start, rules)  # no frame is to wait for NumPy
        return self._ready.get(rules.key)

    def progress(self, rules: RuleSet) -> float:
        """The share solved so far. It stays 0 for a table that is only being read."""
        return self._progress.get(rules.key, 0.0)

    def _start(self, rules: RuleSet) -> None:
        if rules.key not in self._progress:
            self._progress[rules.key] = 0.0
            self._app.run_worker(partial(self._load, rules), thread=True)

    def _load(self, rules: RuleSet) -> None:
        from yahtzee_tui.coach.cache import load_solution

        worker = get_current_worker()

        def report(share: float) -> None:
            if worker.is_cancelled:
                raise _Cancelled
            if share - self._progress[rules.key] >= _PROGRESS_STEP:
                self._progress[rules.key] = share
                self._app.post_message(self.Progressed())

        with suppress(_Cancelled):
            self._ready[rules.key] = load_solution(rules, progress=report)
            self._app.post_message(self.Progressed())
