import asyncio
import gc
import threading
import weakref
from dataclasses import replace

import pytest

from tests.games import new_game
from tests.rule_sets import custom
from yahtzee_tui.coach import cache
from yahtzee_tui.coach.bots import choose
from yahtzee_tui.engine import RULE_SETS, Level
from yahtzee_tui.play import solutions as module

YACHT = RULE_SETS["yacht"]
COSTLY = [custom("yatzy", upper_bonus=bonus, rolls=5) for bonus in range(1, 9)]


@pytest.fixture
def service():
    service = module.Solutions()
    yield service
    service.close()


@pytest.fixture
def solves(monkeypatch):
    """The rules whose solve began, in order. A costly one only ends by giving way."""
    begun, load_solution = [], cache.load_solution

    def solve(rules, progress=None):
        if not progress:  # a fixture
            return load_solution(rules)
        progress(0.25)
        begun.append(rules)
        while rules in COSTLY:
            threading.Event().wait(0.001)
            progress(0.25)
        return load_solution(rules, progress=progress)

    monkeypatch.setattr(cache, "load_solution", solve)
    return begun


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.001)


async def test_those_who_wait_together_share_one_solution_though_one_gives_up(service):
    first, second, third = (asyncio.create_task(service.get(YACHT)) for _ in range(3))
    await asyncio.sleep(0)
    first.cancel()
    assert await second is await third is service.ready(YACHT)


async def test_rules_that_play_alike_are_solved_once_and_keep_their_own_words(service, solves):
    twins = [custom("yacht", f"Twin {number}") for number in range(8)]
    twins.append(replace(twins[0], lower=YACHT.lower[::-1]))
    found = [*await asyncio.gather(*map(service.get, twins)), await service.get(YACHT)]
    assert solves == twins[:1]
    assert [solution.rules for solution in found] == [*twins, YACHT]
    assert all(solution.values is found[0].values for solution in found)


@pytest.mark.parametrize("is_cached", [True, False])
async def test_costly_rules_hold_up_no_others(service, solves, cached_solutions, is_cached):
    if is_cached:
        cached_solutions("yacht")
    waiters = [asyncio.create_task(service.get(rules)) for rules in COSTLY]
    await until(lambda: solves)
    assert round((await service.get(YACHT)).expected) == 167
    assert (YACHT in solves) != is_cached
    await until(lambda: service.progress(COSTLY[0]) == 0.25)
    for waiter in waiters:
        waiter.cancel()


async def test_a_solve_that_nobody_waits_for_gives_way_and_is_dropped(service, solves, caplog):
    waiters = [asyncio.create_task(service.get(rules)) for rules in COSTLY[:-1]]
    await until(lambda: solves)
    for waiter in waiters:
        waiter.cancel()
    await asyncio.wait(waiters)
    assert service.progress(COSTLY[0]) == 0.25
    wanted = asyncio.create_task(service.get(COSTLY[-1]))
    await until(lambda: COSTLY[-1] in solves)
    wanted.cancel()
    await asyncio.wait([wanted])
    service.abandon(COSTLY[-1])
    await service.get(YACHT)
    assert solves == [COSTLY[0], COSTLY[-1], YACHT]
    assert not any(map(service.progress, COSTLY))
    gc.collect()
    assert not caplog.records


async def test_a_fault_reaches_the_caller_and_the_next_one_tries_again(service, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(cache, "load_solution", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            await service.get(YACHT)
    assert round((await service.get(YACHT)).expected) == 167


@pytest.mark.parametrize(("limit", "most"), [("_MOST_KEPT", 2), ("_MOST_BYTES", 40_000)])
async def test_the_least_recently_used_solution_leaves_memory(service, monkeypatch, limit, most):
    monkeypatch.setattr(module, limit, most)
    first, second, third = (custom("yacht", points={"chance": points}) for points in (1, 2, 3))
    await service.get(first)
    gone = weakref.ref(await service.get(second))
    choose(Level.CHAMPION, new_game(second, "A,B").roll().position, gone())
    await service.get(first)
    await service.get(third)
    assert service.ready(first)
    await until(lambda: gc.collect() is None or gone() is None)
