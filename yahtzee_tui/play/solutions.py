"""The coach's solutions, read or solved in the background when they are first needed.

Reading has a thread of its own, so solved rules never wait for unsolved ones. One rule set is
solved at a time: the quickest of those that someone waits for. Any other gives way, and starts
again later if it is still wanted.
"""

import asyncio
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, InvalidStateError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from yahtzee_tui.engine import Order, RuleSet

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution

_MOST_KEPT = 12
_MOST_BYTES = 64 << 20  # of their values; the built-in rule sets have 12 MB together


@dataclass(eq=False)
class _Load:
    """The reading or solving of one way to play, whatever its rule sets are called."""

    rules: RuleSet
    result: "Future[Solution]" = field(default_factory=Future)
    waiters: int = 0
    unsolved: bool = False
    progress: float | None = None


class Solutions:
    """To be used from one event loop. Nothing here imports NumPy on that loop's thread."""

    def __init__(self) -> None:
        self._reader = ThreadPoolExecutor(1, thread_name_prefix="reading")
        self._solver = ThreadPoolExecutor(1, thread_name_prefix="solving")
        self._loads: dict[str, _Load] = {}  # by fingerprint
        self._kept: dict[RuleSet, Solution] = {}  # the most recently used last

    async def get(self, rules: RuleSet) -> "Solution":
        """If the last caller cancels, a solve under way goes on until another is needed."""
        solution = self.ready(rules)
        if solution is None:
            alike = (
                kept for kept in self._kept.values() if kept.rules.fingerprint == rules.fingerprint
            )
            solution = next(alike, None) or await self._load(rules)
        if solution.rules != rules:
            solution = await asyncio.wrap_future(self._reader.submit(solution.under, rules))
        return self._keep(solution)

    def ready(self, rules: RuleSet) -> "Solution | None":
        """The solution, if an earlier `get` has brought it."""
        return self._kept.get(rules)

    def progress(self, rules: RuleSet) -> float | None:
        """The share done while these rules are being solved. Reading the cache has none."""
        load = self._loads.get(rules.fingerprint)
        return load.progress if load else None

    def abandon(self, rules: RuleSet) -> None:
        """Stop solving these rules now, unless someone is waiting for them."""
        if (load := self._loads.get(rules.fingerprint)) and not load.waiters:
            del self._loads[rules.fingerprint]

    def close(self) -> None:
        """Stop all solving, which would otherwise delay the exit."""
        while self._loads:
            self._loads.popitem()[1].result.cancel()

    async def _load(self, rules: RuleSet) -> "Solution":
        load = self._loads.get(rules.fingerprint)
        if load is None:
            load = self._loads[rules.fingerprint] = _Load(rules)
            self._reader.submit(self._read, load)
        waiting = asyncio.wrap_future(load.result)
        # If every caller has gone by then, asyncio would log a fault that nobody asked for.
        waiting.add_done_callback(lambda done: done.cancelled() or done.exception())
        load.waiters += 1
        try:
            return await asyncio.shield(waiting)
        finally:
            load.waiters -= 1
            for idle in [load for load in self._loads.values() if load.progress is None]:
                self.abandon(idle.rules)

    def _keep(self, solution: "Solution") -> "Solution":
        solution = self._kept.pop(solution.rules, solution)
        while self._kept and (
            len(self._kept) >= _MOST_KEPT
            or sum(kept.values.nbytes for kept in (*self._kept.values(), solution)) > _MOST_BYTES
        ):
            del self._kept[next(iter(self._kept))]
        self._kept[solution.rules] = solution
        return solution

    def _read(self, load: _Load) -> None:
        from yahtzee_tui.coach import cache

        with _failing(load):
            if solution := cache.read_solution(load.rules):
                load.result.set_result(solution)
            else:
                self._queue(load)

    def _queue(self, load: _Load) -> None:
        load.unsolved = True
        self._solver.submit(self._solve_most_urgent)

    def _most_urgent(self) -> _Load | None:
        unsolved = [load for load in list(self._loads.values()) if load.unsolved]
        return min(unsolved, key=lambda load: (not load.waiters, _effort(load.rules)), default=None)

    def _solve_most_urgent(self) -> None:
        from yahtzee_tui.coach import cache

        load = self._most_urgent()
        if load is None:
            return

        def report(share: float) -> None:
            if self._most_urgent() is not load:
                raise CancelledError
            load.progress = share

        with _failing(load):
            try:
                solution = cache.load_solution(load.rules, progress=report)
            except CancelledError:
                self._queue(load)
                return
            finally:
                load.progress = None
            load.unsolved = False
            load.result.set_result(solution)


@contextmanager
def _failing(load: _Load) -> Iterator[None]:
    """Hands a thread's fault to those who wait, unless `close` has sent them away."""
    try:
        yield
    except Exception as fault:
        load.unsolved = False
        with suppress(InvalidStateError):
            load.result.set_exception(fault)


def _effort(rules: RuleSet) -> int:
    """Roughly in proportion to the time that solving takes."""
    lower: int = 2 ** len(rules.lower) * (2 + (rules.yahtzee_bonus_limit or 0))
    upper = 1600 if rules.upper_bonus else 64
    return rules.rolls * (lower * upper if rules.order is Order.FREE else lower + upper)
