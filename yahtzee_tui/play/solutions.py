"""The coach's solutions, read or solved in the background when they are first needed."""

import asyncio
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import TYPE_CHECKING

from yahtzee_tui.engine import RuleSet

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution

_MOST_KEPT = 6
_THREADS = 2  # so that reading one rule set's cache need not wait for solving another


class _Load:
    """The reading or solving of one rule set's solution."""

    def __init__(self, rules: RuleSet, threads: ThreadPoolExecutor) -> None:
        self.rules = rules
        self.progress: float | None = None
        self._abandoned = False
        self.result = threads.submit(self._run)

    def abandon(self) -> None:
        self._abandoned = True
        self.result.cancel()

    def _run(self) -> "Solution":
        from yahtzee_tui.coach.cache import load_solution

        return load_solution(self.rules, progress=self._report)

    def _report(self, share: float) -> None:
        if self._abandoned:
            raise CancelledError
        self.progress = share


class Solutions:
    """To be used from one event loop. Nothing here imports NumPy on that loop's thread."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="solving")
        self._loads: dict[RuleSet, _Load] = {}
        """The most recently used last."""

    async def get(self, rules: RuleSet) -> "Solution":
        """Cancelling this leaves the solving to go on, as the next caller will want it too."""
        load = self._loads.pop(rules) if rules in self._loads else _Load(rules, self._threads)
        self._loads[rules] = load
        for old in list(self._loads.values())[:-_MOST_KEPT]:
            if old.result.done():
                del self._loads[old.rules]
        if load.result.done():
            return load.result.result()
        waiting = asyncio.wrap_future(load.result)
        # If every caller has gone by then, asyncio would log a fault that nobody asked for.
        waiting.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(waiting)

    def ready(self, rules: RuleSet) -> "Solution | None":
        """The solution, if an earlier `get` has brought it."""
        load = self._loads.get(rules)
        return load.result.result() if load and load.result.done() else None

    def progress(self, rules: RuleSet) -> float | None:
        """The share done while these rules are being solved. Reading the cache has none."""
        load = self._loads.get(rules)
        return load.progress if load and not load.result.done() else None

    def abandon(self, rules: RuleSet) -> None:
        """Stop solving rules that nobody is waiting for any more."""
        if (load := self._loads.get(rules)) and not load.result.done():
            self._loads.pop(rules).abandon()

    def close(self) -> None:
        """Stop all solving, which would otherwise delay the exit."""
        for rules in list(self._loads):
            self.abandon(rules)
