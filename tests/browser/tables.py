"""The server's side of a test: guests without a browser, games further on, and a bad link."""

import asyncio
import dataclasses
from contextlib import asynccontextmanager, suppress
from unittest.mock import Mock

from msgspec.structs import replace

from yahtzee_tui.engine import Roll
from yahtzee_tui.play.actions import AddPerson, Start

LONG_NAMES = [
    "Κωνσταντίνος",
    "Κωνσταντίνα",
    "Χριστόφορος Παπαδάκη",
    "Χριστίνα",
    "Αικατερίνη",
    "Παναγιώτης",
]


class Backstage:
    """The table that a phone is at. Each guest has a device of their own name."""

    def __init__(self, site, phone):
        tables = site.tables.open.values()
        self.shared = next(each for each in tables if phone.code in each.codes)

    @property
    def table(self):
        return self.shared.live.table

    @property
    def game(self):
        return self.table.record.game

    def seat(self, *names):
        for name in names:
            self.shared.connect(Mock(device=name))
            self.do(name, AddPerson(name))

    def do(self, device, *actions):
        for action in actions:
            self.shared.live.act(device, action)

    def start(self, *settings):
        self.do(self.table.host, *settings, Start())

    def jump_to(self, game):
        record = dataclasses.replace(self.table.record, game=game)
        self.shared.live.change(replace(self.table, record=record))

    def roll(self, *faces):
        self.jump_to(self.game.apply(Roll(frozenset(), faces)))


class BadLink:
    """A proxy whose connections can be slow, or die without a word."""

    def __init__(self, port):
        self.port = None
        self.delay = 0
        self._target, self._pipes, self._dead = port, {}, set()

    def die(self, only_answers=False):
        self._dead |= {pipe for pipe, answers in self._pipes.items() if answers or not only_answers}

    async def _relay(self, reader, writer):
        answers, requests = await asyncio.open_connection("127.0.0.1", self._target)
        self._pipes |= {requests: False, writer: True}
        await asyncio.gather(self._pump(reader, requests), self._pump(answers, writer))

    async def _pump(self, reader, pipe):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                await asyncio.sleep(self.delay)
                if pipe not in self._dead:
                    pipe.write(data)
        if pipe not in self._dead:
            pipe.close()

    @asynccontextmanager
    async def listening(self):
        server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.port = server.sockets[0].getsockname()[1]
        try:
            yield self
        finally:
            server.close()
            for pipe in self._pipes:
                pipe.transport.abort()
