"""A server on loopback, and clients that speak its protocol by hand."""

import asyncio
import json
from contextlib import asynccontextmanager, closing
from operator import or_

from websockets.asyncio.client import connect

from yahtzee_tui.net.limits import Limits
from yahtzee_tui.net.links import Address, Link
from yahtzee_tui.net.protocol import VERSION
from yahtzee_tui.net.server import Server
from yahtzee_tui.net.snapshot import read_snapshot, updated
from yahtzee_tui.play.games import Games
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.settings import Pace

LONGEST_WAIT = 60  # seconds


@asynccontextmanager
async def serving(port=0, pace=Pace.INSTANT, url=None, opens_tables=True, **limits):
    with closing(Database()) as database, closing(Games(GameStore(database), pace)) as games:
        server = Server(
            database, games.computers, url=url, opens_tables=opens_tables, limits=Limits(**limits)
        )
        site = Site(server, await server.listen(Address("127.0.0.1", port)))
        try:
            yield site
        finally:
            for client in site.clients:
                client.socket.transport.abort()
            await server.close()


async def until(condition):
    async with asyncio.timeout(LONGEST_WAIT):
        while not condition():
            await asyncio.sleep(0.002)


class Site:
    def __init__(self, server, address):
        self.server, self.address, self.clients = server, address, []

    def link(self, code="new"):
        return Link(f"http://{self.address}", code)

    async def dial(self, code="new", **options):
        client = Client(await connect(self.link(code).socket_url, proxy=None, **options))
        self.clients.append(client)
        return client

    async def join(self, code="new", name=None, headers=None, **hello):
        """The client has been welcomed and shown the table, or else has its `bye`."""
        client = await self.dial(code, additional_headers=headers)
        await client.send({"type": "hello", "protocol": VERSION, "name": name, **hello})
        await client.read_until("state", "bye")
        return client

    async def table(self, *names, begun=True):
        host = await self.join(name=names[0])
        clients = [host, *[await self.join(host.code, name) for name in names[1:]]]
        if begun:
            assert await host.ask("start") is None
        for client in clients:
            await client.catch_up()
        return clients

    async def get(self, path):
        """The status, headers and body of a plain request."""
        reader, writer = await asyncio.open_connection(self.address.host, self.address.port)
        writer.write(f"GET {path} HTTP/1.1\r\nHost: {self.address}\r\n\r\n".encode())
        head, _, body = (await reader.read()).decode().partition("\r\n\r\n")
        writer.close()
        status, *lines = head.split("\r\n")
        return int(status.split()[1]), dict(line.split(": ", 1) for line in lines), body


class Client:
    def __init__(self, socket):
        self.socket, self.state, self.heard = socket, {}, []
        self.is_page = False
        self.code = self.token = self.bye = None

    @property
    def snapshot(self):
        return read_snapshot(self.state)

    @property
    def game(self):
        return self.snapshot.record.game

    async def send(self, message):
        await self.socket.send(json.dumps(message))

    async def read_until(self, *kinds):
        async with asyncio.timeout(LONGEST_WAIT):
            while True:
                self.heard.append(await self.socket.recv())
                message = json.loads(self.heard[-1])
                if message["type"] == "state":
                    self.state = (or_ if self.is_page else updated)(self.state, message)
                elif message["type"] == "labels":
                    self.is_page = True
                elif message["type"] == "welcome":
                    self.code, self.token = message["code"], message["token"]
                elif message["type"] == "bye":
                    self.bye = message
                if message["type"] in kinds:
                    return message

    async def ask(self, kind, **fields):
        """The words of the refusal, or None if it was done."""
        await self.send({"type": kind, "step": self.state["step"], **fields})
        return (await self.read_until("done", "refused", "bye")).get("text")

    async def catch_up(self):
        await self.ask("ping")

    async def wait_for(self, condition):
        while not condition(self.state):
            await self.read_until("state")

    async def take_turn(self):
        """Roll unless that is done, and take the first legal box."""
        await self.catch_up()
        if not self.game.dice:
            assert await self.ask("roll") is None
        game = self.game
        assert await self.ask("enter", box=next(iter(game.card.legal_points(game.dice)))) is None


async def play_out(*clients):
    """For clients in the order of their seats, with no computer among them."""
    while not clients[0].game.finished:
        await clients[clients[0].game.seat].take_turn()
        await clients[0].catch_up()
    for client in clients:
        await client.catch_up()
