import asyncio
import gc
import threading

from yahtzee_tui.coach import cache
from yahtzee_tui.engine import RULE_SETS

YACHT = RULE_SETS["yacht"]


async def test_those_who_wait_together_share_one_solution_though_one_gives_up(games):
    first, second, third = (asyncio.create_task(games.solutions.get(YACHT)) for _ in range(3))
    await asyncio.sleep(0)
    first.cancel()
    assert await second is await third is games.solutions.ready(YACHT)


async def test_an_abandoned_solve_stops_quietly_and_can_be_asked_for_again(
    games, monkeypatch, caplog
):
    begun, go_on, load_solution = threading.Event(), threading.Event(), cache.load_solution

    def solve_slowly(rules, progress):
        progress(0.25)
        begun.set()
        go_on.wait(60)
        return load_solution(rules, progress=progress)

    monkeypatch.setattr(cache, "load_solution", solve_slowly)
    waiter = asyncio.create_task(games.solutions.get(YACHT))
    await asyncio.to_thread(begun.wait, 60)
    assert games.solutions.progress(YACHT) == 0.25
    waiter.cancel()
    games.solutions.abandon(YACHT)
    go_on.set()
    assert games.solutions.progress(YACHT) is None
    assert round((await games.solutions.get(YACHT)).expected) == 167
    gc.collect()
    assert not caplog.records
