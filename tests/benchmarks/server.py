"""The server's speed and memory, on loopback: `python -m tests.benchmarks.server [PART...]`.

Each part starts a real `serve` on stored tables, and times each move until it arrives at the other
seat. It needs Linux, takes about 80 s, and exits with 1 if a bound is missed.
"""

import asyncio
import gc
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.benchmarks.bounds import report
from tests.benchmarks.stored_tables import script, store_tables
from yahtzee_tui import paths
from yahtzee_tui.coach.cache import load_solution
from yahtzee_tui.engine import DEFAULT_RULES
from yahtzee_tui.net import protocol
from yahtzee_tui.net.links import Link
from yahtzee_tui.storage.formats.strict_json import compact
from yahtzee_tui.storage.settings import Pace, remember

SERVE = (sys.executable, "-m", "yahtzee_tui", "serve", "--listen", "127.0.0.1:0")
RELAY = (sys.executable, "-m", "tests.benchmarks.relay")
TABLES = 200
SECONDS = 10
SETTLING_SECONDS = 2
LONGEST_RUN = 120


class Part(NamedTuple):
    command: tuple = SERVE
    scale: int = 1
    """So many times the tables, each so many times slower."""
    pages: bool = False
    champions: bool = False
    """At one more table, three of them play without a pause."""


PARTS = {
    "relay": Part(RELAY),
    "terminals": Part(),
    "pages": Part(pages=True),
    "champions": Part(champions=True),
    "tenfold": Part(scale=10),
}


class Run(NamedTuple):
    median: float
    p99: float
    megabytes: float
    server_cpu: float
    own_cpu: float
    heard: "Heard"


class Heard:
    """What all the clients have heard."""

    def __init__(self):
        self.delays = []
        self.entries = self.chances = 0
        self.champions_steps = Counter()
        """By the second in which they were taken."""


@contextmanager
def running(command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.pid, process.stdout.readline().strip()
        finally:
            process.kill()


async def sit_down(link, token, page):
    socket = await connect(link.socket_url, proxy=None, compression=None, ping_interval=None)
    await socket.send(compact(protocol.hello_message(protocol.Hello(("en",), None, token, page))))
    while '"type":"state"' not in await socket.recv():
        pass
    return socket


class Players:
    """The two at one table. They parse nothing, so that the time is the server's."""

    def __init__(self, sockets, moves, heard):
        self.sockets, self.moves, self.heard = sockets, moves, heard
        self.awaited = None
        self.listening = [asyncio.create_task(self.listen(seat)) for seat in (0, 1)]

    async def play(self, start, interval):
        for step, (seat, intent) in enumerate(self.moves):
            message = compact(protocol.request_message(intent, step))
            arrival = asyncio.Future()
            await asyncio.sleep(start + step * interval - time.perf_counter())
            self.awaited, sent = (1 - seat, arrival), time.perf_counter()
            await self.sockets[seat].send(message)
            # A move that was refused never arrives, and the run fails.
            self.heard.delays.append(await arrival - sent)
            self.heard.entries += '"enter"' in message

    async def listen(self, own_seat):
        with suppress(ConnectionClosed):
            async for message in self.sockets[own_seat]:
                now = time.perf_counter()
                if self.awaited and self.awaited[0] == own_seat and '"step":' in message[:40]:
                    self.awaited[1].set_result(now)
                    self.awaited = None
                if own_seat == 0 and '"percent":' in message:
                    self.heard.chances += 1


async def keep_champions_playing(socket, heard):
    with suppress(ConnectionClosed):
        async for message in socket:
            if '"step":' in message[:40]:
                heard.champions_steps[int(time.perf_counter())] += 1
            if re.search(r'"seed":\d', message):  # the game is over
                await socket.send('{"type":"again"}')


async def play(pid, address, tables, part):
    heard, everyone, sockets, watching = Heard(), [], [], []
    for table in tables:
        link = Link(address, table.code)
        seats = [await sit_down(link, token, part.pages) for token in table.tokens]
        sockets += seats
        if table.moves:
            everyone.append(Players(seats, table.moves, heard))
        else:
            watching.append(asyncio.create_task(keep_champions_playing(*seats, heard)))
    gc.collect()
    await asyncio.sleep(SETTLING_SECONDS)
    heard.chances, heard.champions_steps = 0, Counter()
    chance, start = random.Random(2), time.perf_counter()
    server_cpu, own_cpu = cpu_seconds(pid), time.process_time()
    await asyncio.gather(
        *(players.play(start + chance.random() * part.scale, part.scale) for players in everyone)
    )
    seconds = time.perf_counter() - start
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    run = Run(
        1000 * median(heard.delays),
        1000 * quantiles(heard.delays, n=100)[-1],
        int(peak[1]) * 1024 / 1e6,
        (cpu_seconds(pid) - server_cpu) / seconds,
        (time.process_time() - own_cpu) / seconds,
        heard,
    )
    for socket in sockets:
        socket.transport.abort()
    return run


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def measure(name, scripts):
    part = PARTS[name]
    tables = store_tables(scripts, part.scale * TABLES, SECONDS // part.scale, part.champions)
    with running(part.command) as (pid, address):
        run = asyncio.run(asyncio.wait_for(play(pid, address, tables, part), LONGEST_RUN))
    print(
        f"{name:10}{part.scale * TABLES:7}{run.median:11.2f}{run.p99:8.1f}{run.megabytes:5.0f}"
        f"{run.server_cpu:12.0%}{run.own_cpu:13.0%}",
        flush=True,
    )
    return run


def bounds_of(runs):
    busiest = max(run.own_cpu for run in runs.values())
    bounds = {f"the clients take {busiest:.0%} of a core at most (under 50%)": busiest < 0.5}
    for name in [name for name in ("terminals", "pages") if name in runs]:
        run = runs[name]
        ratio = run.median / runs["relay"].median
        bounds[f"{name}: the median is {ratio:.1f} times the relay's (at most 5)"] = ratio <= 5
        bounds[f"{name}: {run.megabytes:.0f} MB (under 200)"] = run.megabytes < 200
    if run := runs.get("pages"):
        chances, entries = run.heard.chances, run.heard.entries
        text = f"pages: new chances {chances} times for {entries} entries (half or more)"
        bounds[text] = chances >= entries / 2
    if run := runs.get("champions"):
        steps = run.heard.champions_steps
        text = f"champions: {steps.total()} steps, in {len(steps)} seconds (all {SECONDS})"
        bounds[text] = len(steps) >= SECONDS
        bounds[f"champions: the others' p99 is {run.p99:.0f} ms (under 100)"] = run.p99 < 100
    return bounds


def main(names):
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    load_solution(DEFAULT_RULES)
    remember(pace=Pace.INSTANT)
    scripts = [script(seed) for seed in range(TABLES)]
    gc.disable()  # a collection here would count as the server's delay
    print(f"{TABLES} moves a second in all, each one saved")
    print("           tables  median ms  p99 ms   MB  server CPU  clients' CPU")
    runs = {name: measure(name, scripts) for name in dict.fromkeys(["relay", *names])}
    if (few := runs.get("terminals")) and (many := runs.get("tenfold")):
        print(
            f"\nTen times the tables: {many.median / few.median:.1f} times the median, "
            f"{1000 * (many.megabytes - few.megabytes) / (9 * TABLES):.0f} KB for each further one"
        )
    return report(bounds_of(runs))


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as home:
        os.environ[paths.HOME_VARIABLE] = home
        sys.exit(main(sys.argv[1:] or PARTS))
