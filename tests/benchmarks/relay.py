"""The least that a server on `websockets` can do: pass each message on to the other seat."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed

tables = defaultdict(set)


async def relay(socket):
    seats = tables[socket.request.path]
    seats.add(socket)
    with suppress(ConnectionClosed):
        await socket.recv()
        await socket.send('{"type":"state"}')
        async for message in socket:
            broadcast(seats - {socket}, message)


async def main():
    async with serve(relay, "127.0.0.1", 0, compression=None) as server:
        print(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
