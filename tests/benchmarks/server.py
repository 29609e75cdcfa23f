"""The server's speed and memory, on loopback: `python -m tests.benchmarks.server [PART...]`.

Each part starts a real `serve` on stored tables, and times each move until it arrives at the other
seat. It needs Linux, takes about three minutes, and exits with 1 if a bound is missed.
"""

import asyncio
import gc
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import cycle, pairwise
from pathlib import Path
from statistics import fmean, median, quantiles
from typing import NamedTuple

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.benchmarks.bounds import report
from tests.benchmarks.stored_tables import TOKENS, script, store_games_to_review, store_tables
from yahtzee_tui import paths
from yahtzee_tui.coach.cache import load_solution
from yahtzee_tui.engine import DEFAULT_RULES
from yahtzee_tui.net import protocol
from yahtzee_tui.net.addresses import Link

ARGUMENTS = ("serve", "--listen", "127.0.0.1:0")
SERVE = (sys.executable, "-m", "yahtzee_tui", *ARGUMENTS)
RELAY = (sys.executable, "-m", "tests.benchmarks.relay")
ON_A_SLOW_DISK = """
import runpy, time
from yahtzee_tui.storage.database import Database
write = Database.write
Database.write = lambda *arguments: time.sleep(0.01) or write(*arguments)
runpy.run_module("yahtzee_tui", run_name="__main__")
"""
TABLES = 200
SECONDS = 10
SETTLING_SECONDS = 2
LONGEST_RUN = 60


class Part(NamedTuple):
    command: tuple = SERVE
    stored: int = TABLES
    pages: bool = False
    reviews: bool = False
    """At one more table, a page asks for one after another."""


PARTS = {
    "relay": Part(RELAY),
    "terminals": Part(),
    "pages": Part(pages=True),
    "slow-disk": Part((sys.executable, "-c", ON_A_SLOW_DISK, *ARGUMENTS)),
    "5000-stored": Part(stored=5000),
    "reviews": Part(reviews=True),
}


class Run(NamedTuple):
    median: float
    p99: float
    megabytes: float
    server_cpu: float
    own_cpu: float
    answers: int
    """To pages that asked for the chances, or for a review."""


@contextmanager
def running(command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.pid, process.stdout.readline().strip()
        finally:
            process.kill()


def shows_table(message):
    return message.startswith(('{"type":"state"', '{"type":"view"'))


def query(kind, **fields):
    return protocol.encode(protocol.Query(1, {"type": kind, **fields})).decode()


async def sit_down(link, token, page):
    socket = await connect(link.socket_url, proxy=None, compression=None, ping_interval=None)
    await socket.send(protocol.encode(protocol.Hello(protocol.VERSION, token, (), page)).decode())
    while not shows_table(await socket.recv()):
        pass
    return socket


class Players:
    """The two at one table. They parse nothing, so that the time is the server's."""

    def __init__(self, sockets, moves):
        self.sockets, self.moves = sockets, moves
        self.delays, self.answers, self.awaited = [], 0, None
        self.listening = [asyncio.create_task(self.listen(seat)) for seat in (0, 1)]

    async def play(self, start):
        for second, (seat, message) in enumerate(self.moves):
            arrival = asyncio.Future()
            await asyncio.sleep(start + second - time.perf_counter())
            self.awaited, sent = (1 - seat, arrival), time.perf_counter()
            await self.sockets[seat].send(message)
            self.delays.append(await arrival - sent)  # a refused move never arrives

    async def listen(self, seat):
        with suppress(ConnectionClosed):
            async for message in self.sockets[seat]:
                if self.awaited and self.awaited[0] == seat and '"done"' not in message[:15]:
                    self.awaited[1].set_result(time.perf_counter())
                    self.awaited = None
                if re.search(r'"weighing":"[^"]', message):
                    await self.sockets[seat].send(query("chances"))
                self.answers += message.startswith('{"type":"done","id":1')


async def keep_reviewing(socket, uids, answers):
    for uid in cycle(uids):
        await socket.send(query("review", game=uid))
        answers.append((await socket.recv()).startswith('{"type":"done"'))


async def play(pid, address, tables, part, reviewed):
    everyone, reviews = [], []
    for table in tables:
        link = Link(address, table.code)
        sockets = [await sit_down(link, token, part.pages) for token in TOKENS]
        everyone.append(Players(sockets, table.moves))
    if reviewed:
        socket = await sit_down(Link(address, reviewed[0]), TOKENS[0], page=True)
        reviewing = asyncio.create_task(keep_reviewing(socket, reviewed[1], reviews))
    if part.pages:
        await sockets[0].send(query("chances"))
    gc.collect()
    await asyncio.sleep(SETTLING_SECONDS)
    while (part.pages or reviewed) and not (reviews or everyone[-1].answers):  # the coach loads
        await asyncio.sleep(SETTLING_SECONDS)
    reviews.clear()
    chance, start = random.Random(2), time.perf_counter()
    server_cpu, own_cpu = cpu_seconds(pid), time.process_time()
    await asyncio.gather(*(players.play(start + chance.random()) for players in everyone))
    seconds = time.perf_counter() - start
    if reviewed:
        reviewing.cancel()
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    delays = [1000 * delay for players in everyone for delay in players.delays]
    return Run(
        median(delays),
        quantiles(delays, n=100)[-1],
        int(peak[1]) * 1024 / 1e6,
        (cpu_seconds(pid) - server_cpu) / seconds,
        (time.process_time() - own_cpu) / seconds,
        sum(reviews) + sum(players.answers for players in everyone),
    )


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def sync_milliseconds():
    """What this disk takes for a small write, which no saved move can beat."""
    times = []
    with tempfile.TemporaryFile(buffering=0) as file:
        for _ in range(100):
            time.sleep(1 / TABLES)
            began = time.perf_counter()
            os.pwrite(file.fileno(), bytes(8192), 0)
            os.fdatasync(file.fileno())
            times.append(time.perf_counter() - began)
    return 1000 * median(times)


def measure(name, scripts):
    part = PARTS[name]
    tables = store_tables(scripts, part.stored, SECONDS)[:TABLES]
    reviewed = store_games_to_review(20) if part.reviews else None
    with running(part.command) as (pid, address):
        run = asyncio.run(asyncio.wait_for(play(pid, address, tables, part, reviewed), LONGEST_RUN))
    print(
        f"{name:12}{run.median:10.2f}{run.p99:8.1f}{run.megabytes:5.0f}"
        f"{run.server_cpu:12.0%}{run.own_cpu:14.0%}{run.answers:9}",
        flush=True,
    )
    return run


def bounds_of(runs, relays):
    busiest = max(run.own_cpu for run in runs.values())
    bounds = {f"the clients take {busiest:.0%} of a core at most (under 50%)": busiest < 0.5}
    for (name, run), around in zip(runs.items(), pairwise(relays), strict=True):
        if name != "slow-disk":
            ratio = run.median / fmean(relay.median for relay in around)
            bounds[f"{name}: the median is {ratio:.1f} times the relay's (at most 5)"] = ratio <= 5
            bounds[f"{name}: {run.megabytes:.0f} MB (under 200)"] = run.megabytes < 200
    if run := runs.get("reviews"):
        text = f"reviews: {run.answers} made, and the others' p99 is {run.p99:.0f} ms (under 100)"
        bounds[text] = run.answers > 0 and run.p99 < 100
    return bounds


def main(names):
    load_solution(DEFAULT_RULES)
    scripts = [script(seed) for seed in range(20)]
    gc.disable()  # a collection here would count as the server's delay
    print(f"{TABLES} tables of two, each with a move a second that is saved before it is shown")
    print(f"A bare write to the disk takes {sync_milliseconds():.2f} ms")
    print("             median ms  p99 ms   MB  server CPU  clients' CPU  answers")
    runs, relays = {}, [measure("relay", scripts)]
    for name in names:  # each between two runs of the relay, as a machine's speed drifts
        runs[name] = measure(name, scripts)
        relays.append(measure("relay", scripts))
    return report(bounds_of(runs, relays))


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as home:
        os.environ[paths.HOME_VARIABLE] = home
        sys.exit(main(sys.argv[1:] or list(PARTS)[1:]))
