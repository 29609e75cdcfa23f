"""The coach's solutions, read or solved in the background when they are first needed."""

import asyncio
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from yahtzee_tui.engine import RuleSet

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution

_MOST_KEPT = 6
_THREADS = 2  # so that reading one rule set's cache need not wait for solving another


class Solutions:
    """To be used from one event loop. Nothing here imports NumPy on that loop's thread."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="solving")
        self._loads: dict[RuleSet, Future[Solution]] = {}
        self._progress: dict[RuleSet, float] = {}
        self._closed = False

    async def get(self, rules: RuleSet) -> "Solution":
        load = self._loads.pop(rules, None) or self._threads.submit(self._load, rules)
        self._loads[rules] = load  # last, as the most recently used
        for old in list(self._loads)[:-_MOST_KEPT]:
            if self._loads[old].done():
                del self._loads[old]
        if load.done():
            return load.result()
        return await asyncio.shield(asyncio.wrap_future(load))  # others may be waiting too

    def ready(self, rules: RuleSet) -> "Solution | None":
        """The solution, if an earlier `get` has brought it."""
        load = self._loads.get(rules)
        return load.result() if load and load.done() else None

    def progress(self, rules: RuleSet) -> float | None:
        """The share done while these rules are being solved. Reading the cache has none."""
        return self._progress.get(rules)

    def close(self) -> None:
        """Stop solving, which would otherwise delay the exit."""
        self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _load(self, rules: RuleSet) -> "Solution":
        from yahtzee_tui.coach.cache import load_solution

        def report(share: float) -> None:
            if self._closed:
                raise CancelledError
            self._progress[rules] = share

        try:
            return load_solution(rules, progress=report)
        finally:
            self._progress.pop(rules, None)
