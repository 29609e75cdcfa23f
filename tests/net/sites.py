"""A real server on loopback, with terminals and bare sockets at its tables."""

import asyncio
import json
from contextlib import asynccontextmanager, closing
from email import message_from_bytes

import msgspec
from websockets.asyncio.client import connect

from yahtzee_tui.net import protocol
from yahtzee_tui.net.addresses import Address, Link
from yahtzee_tui.net.client import RemoteController
from yahtzee_tui.net.limits import Limits
from yahtzee_tui.net.server import Server
from yahtzee_tui.net.serving import ServedTables
from yahtzee_tui.play.actions import Enter, RollDice, Start
from yahtzee_tui.play.controller import Refused
from yahtzee_tui.play.games import Games
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.settings import Pace

PATIENCE = 20


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.002)


async def refusals(controller, *actions):
    events = []
    unwatch = controller.watch(events.append)
    for action in actions:
        controller.send(action)
    await until(lambda: not getattr(controller, "_queue", None))
    unwatch()
    return [event.text for event in events if isinstance(event, Refused)]


async def do(controller, *actions):
    assert await refusals(controller, *actions) == []


async def in_step(*controllers):
    await until(lambda: len({each.table.step for each in controllers}) == 1)


async def play(*controllers, turns=999):
    """Each turn is one roll, and the first box that may have it."""
    await in_step(*controllers)
    while turns and (table := controllers[0].table).game:
        mover = next(each for each in controllers if each.device == table.awaited)
        if not table.game.dice:
            await do(mover, RollDice())
        await do(mover, Enter(next(iter(mover.table.game.position.legal_points))))
        await in_step(*controllers)
        turns -= 1


def machine(folder):
    """The history and the tokens of a computer of its own."""
    database = Database()
    database.path = database.path.parent.with_name(folder) / database.path.name
    return GameStore(database)


class Bare:
    """A socket that says what the test says."""

    def __init__(self, socket, token):
        self.socket, self.token, self.heard = socket, token, []

    async def send(self, message):
        await self.socket.send(msgspec.json.encode(message).decode())

    async def hear(self, *kinds):
        async with asyncio.timeout(PATIENCE):
            while True:
                self.heard.append(json.loads(await self.socket.recv()))
                if self.heard[-1]["type"] in kinds:
                    return self.heard[-1]

    async def act(self, action, step=""):
        await self.send(protocol.Act(len(self.heard), action, step))
        return await self.hear("done", "refused", "bye")

    @property
    def bye(self):
        return self.heard[-1].get("reason")


class Guests:
    """Those who come to the server at `address`."""

    def __init__(self, address):
        self.address = address
        self.url = f"http://{address}"
        self._terminals, self._sockets, self._machines = [], [], {}

    def store_of(self, name):
        return self._machines.setdefault(name, machine(name))

    async def join(self, code, *names, on=None, handover=""):
        link = Link(self.url, code, handover)
        terminal = await RemoteController.join(link, self.store_of(on or names[0]), names)
        self._terminals.append(terminal)
        return terminal

    async def table(self, *names, begun=True):
        host = await self.join("new", names[0])
        everyone = [host, *[await self.join(host.link.code, name) for name in names[1:]]]
        await do(host, *[Start()] * begun)
        await in_step(*everyone)
        return everyone

    async def dial(self, code="new", token=None, **options):
        socket = await connect(Link(self.url, code).socket_url, proxy=None, **options)
        self._sockets.append(socket)
        return Bare(socket, token or protocol.new_token())

    async def hello(self, code="new", token=None, page=False, languages=(), **options):
        bare = await self.dial(code, token, **options)
        await bare.send(protocol.Hello(protocol.VERSION, bare.token, languages, page))
        await bare.hear("state", "view", "bye")
        return bare

    async def get(self, path, method="GET", headers="", body=""):
        reader, writer = await asyncio.open_connection(*self.address)
        writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: {self.address}\r\n{headers}\r\n{body}".encode()
        )
        head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        status, _, fields = head.partition(b"\r\n")
        return int(status.split()[1]), message_from_bytes(fields), content.decode()

    async def leave(self):
        for terminal in self._terminals:
            await terminal.leave()
        for socket in self._sockets:
            socket.transport.abort()
        for store in self._machines.values():
            store.database.close()


@asynccontextmanager
async def serving(url=None, port=0, **limits):
    """Its database is that of the `store` fixture."""
    with closing(Database(0.01)) as database, closing(Games(GameStore(database))) as games:
        games.pace, reports = Pace.INSTANT, []
        tables = ServedTables(database, games.computers, Limits(**limits), reports.append)
        server = Server(tables, url)
        site = Guests(await server.listen(Address("127.0.0.1", port)))
        site.server, site.tables, site.reports = server, tables, reports
        try:
            yield site
        finally:
            await site.leave()
            await server.close()
            await tables.close()
