"""The server's speed and memory, on loopback: `python -m tests.benchmarks.server`.

Each run starts a real `serve` on stored tables at all stages of their games, and times each move
until it arrives at the other seat. It needs Linux, takes about 100 s, and exits with 1 if a bound
is missed.
"""

import asyncio
import gc
import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.benchmarks.bounds import report
from tests.games import greedy
from yahtzee_tui import paths
from yahtzee_tui.coach.cache import load_solution
from yahtzee_tui.engine import DEFAULT_RULES, Keep, Level, Player
from yahtzee_tui.engine.dice import positions_of
from yahtzee_tui.net import protocol
from yahtzee_tui.net.links import Link, new_code
from yahtzee_tui.net.roster import Roster
from yahtzee_tui.net.transcript import Transcriber
from yahtzee_tui.play import effects, intents
from yahtzee_tui.play.games import new_record
from yahtzee_tui.storage.rooms import RoomStore, StoredRoom
from yahtzee_tui.storage.settings import Pace, remember
from yahtzee_tui.storage.sqlite.database import Database

SERVE = (sys.executable, "-m", "yahtzee_tui", "serve", "--listen", "127.0.0.1:0")
RELAY = (sys.executable, "-m", "tests.benchmarks.relay")
TABLES = 200
SECONDS = 10
SETTLING_SECONDS = 2
LONGEST_RUN = 120


class Run(NamedTuple):
    median: float
    p99: float
    megabytes: float
    cpu_share: float


class Stored(NamedTuple):
    code: str
    tokens: list
    moves: list
    """The seat and the intent of each move that is still to come."""


def script(seed):
    """A whole game: each step's record, and the intent that follows it."""
    players = [Player(f"Ann {seed}"), Player(f"Bob {seed}")]
    record, steps = new_record(DEFAULT_RULES, players, seed=seed), []
    while not (game := record.game).finished:
        choice = greedy(game.position) if game.dice else Keep(())
        wanted = [intents.Enter(choice)]
        if isinstance(choice, Keep):
            changes = record.draft.held ^ positions_of(game.dice, choice.faces)
            wanted = [*map(intents.ToggleHold, changes), intents.RollDice()]
        for intent in wanted:
            steps.append((record, intent))
            record = effects.applied(record, intent)
    return steps


def store_table(record, names, moves=()):
    roster = Roster()
    tokens = [roster.enrol(name)[1] for name in names]
    for member in roster.members:
        member.seated = True
    text = json.dumps(Transcriber().transcript(record) | {"seed": record.game.setup.seed})
    room = StoredRoom(new_code(), time.time() + 3600, roster.as_text(), 0, text)
    return room, Stored(room.code, tokens, list(moves))


def store_tables(scripts, count, champions):
    chance, made = random.Random(1), []
    for number in range(count):
        steps = scripts[number % len(scripts)]
        steps = steps[chance.randrange(len(steps) - SECONDS) :]
        moves = ((record.game.seat, intent) for record, intent in steps)
        record = steps[0][0]
        made.append(store_table(record, [player.name for player in record.game.players], moves))
    if champions:
        players = [Player(f"Champion {number}", Level.CHAMPION) for number in range(3)]
        record = new_record(DEFAULT_RULES, players, seed=1)
        made.append(store_table(record, ["Watcher"]))
    with closing(Database()) as database:
        database.write(lambda db: db.execute("DELETE FROM rooms"))
        for room, _table in made:
            RoomStore(database).save(room)
    return [table for _room, table in made]


@contextmanager
def running(command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.pid, process.stdout.readline().strip()
        finally:
            process.kill()


async def sit_down(link, token, page):
    socket = await connect(link.socket_url, proxy=None, compression=None, ping_interval=None)
    await socket.send(
        json.dumps(protocol.hello_message(protocol.Hello(("en",), None, token, page)))
    )
    while '"type":"state"' not in await socket.recv():
        pass
    return socket


class Players:
    """The two at one table. They parse nothing, so that the time is the server's."""

    def __init__(self, sockets, moves, delays):
        self.sockets, self.moves, self.delays = sockets, moves, delays
        self.awaited = None
        self.listening = [asyncio.create_task(self.listen(seat)) for seat in (0, 1)]

    async def play(self, start, interval):
        for step, (seat, intent) in enumerate(self.moves[: round(SECONDS / interval)]):
            await asyncio.sleep(start + step * interval - time.perf_counter())
            message = json.dumps(protocol.request_message(intent, step), separators=(",", ":"))
            arrived = asyncio.Event()
            self.awaited = 1 - seat, time.perf_counter(), arrived
            await self.sockets[seat].send(message)
            await arrived.wait()  # a move that was refused never arrives, and the run fails

    async def listen(self, own_seat):
        with suppress(ConnectionClosed):
            async for message in self.sockets[own_seat]:
                now = time.perf_counter()
                if self.awaited and self.awaited[0] == own_seat and '"step":' in message[:40]:
                    (_seat, sent, arrived), self.awaited = self.awaited, None
                    self.delays.append(now - sent)
                    arrived.set()


async def keep_champions_playing(socket):
    with suppress(ConnectionClosed):
        async for message in socket:
            if re.search(r'"seed":\d', message):  # the game is over
                await socket.send('{"type":"again"}')


async def play(pid, address, tables, interval, page):
    delays, everyone, sockets, watching = [], [], [], []
    for table in tables:
        seats = [await sit_down(Link(address, table.code), token, page) for token in table.tokens]
        sockets += seats
        if table.moves:
            everyone.append(Players(seats, table.moves, delays))
        else:
            watching.append(asyncio.create_task(keep_champions_playing(*seats)))
    gc.collect()
    await asyncio.sleep(SETTLING_SECONDS)
    chance, start, cpu_before = random.Random(2), time.perf_counter(), cpu_seconds(pid)
    await asyncio.gather(
        *(players.play(start + chance.random() * interval, interval) for players in everyone)
    )
    cpu_share = (cpu_seconds(pid) - cpu_before) / (time.perf_counter() - start)
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    for socket in sockets:
        socket.transport.abort()
    p99 = quantiles(delays, n=100)[-1]
    return Run(1000 * median(delays), 1000 * p99, int(peak[1]) * 1024 / 1e6, cpu_share)


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def measure(label, command, scripts, scale=1, page=False, champions=False):
    tables = store_tables(scripts, scale * TABLES, champions)
    with running(command) as (pid, address):
        run = asyncio.run(asyncio.wait_for(play(pid, address, tables, scale, page), LONGEST_RUN))
    print(f"{label:34}{run.median:8.2f}{run.p99:8.1f}{run.megabytes:6.0f}{run.cpu_share:6.0%}")
    return run


def main():
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    load_solution(DEFAULT_RULES)
    remember(pace=Pace.INSTANT)
    scripts = [script(seed) for seed in range(TABLES)]
    gc.disable()  # a collection here would count as the server's delay
    print(f"{'200 moves a second; times in ms':34}{'median':>8}{'p99':>8}{'MB':>6}{'CPU':>6}")
    relay = measure("200 tables, bare relay", RELAY, scripts)
    runs = {
        "terminals": measure("200 tables, terminals", SERVE, scripts),
        "pages": measure("200 tables, pages with chances", SERVE, scripts, page=True),
    }
    beside = measure("200 tables, beside champions", SERVE, scripts, champions=True)
    many = measure("2000 tables, terminals", SERVE, scripts, scale=10)
    few = runs["terminals"]
    print(
        f"\nTen times the tables: {many.median / few.median:.1f} times the median, "
        f"{1000 * (many.megabytes - few.megabytes) / (9 * TABLES):.0f} KB for each further table"
    )
    bounds = {}
    for name, run in runs.items():
        ratio = run.median / relay.median
        bounds[f"{name}: the median is {ratio:.1f} times the relay's (at most 5)"] = ratio <= 5
        bounds[f"{name}: {run.megabytes:.0f} MB (under 200)"] = run.megabytes < 200
    bounds[f"beside champions: the p99 is {beside.p99:.0f} ms (under 100)"] = beside.p99 < 100
    return report(bounds)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ[paths.HOME_VARIABLE] = home
        sys.exit(main())
