"""A server's open connections, each counted against an address from before its first word."""

import asyncio
from collections import Counter
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from websockets.asyncio.server import ServerConnection

from yahtzee_tui.net.limits import Limits
from yahtzee_tui.net.links import is_loopback


class Connections:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._addresses: dict[asyncio.Transport, str] = {}
        self._counts: Counter[str] = Counter()

    def admit(self, transport: asyncio.Transport, address: str) -> bool:
        """False if there is no room. To be called again once a proxy has named its client."""
        self.discard(transport)
        limits = self._limits
        crowded = self._counts[address] >= limits.connections_per_address
        if (crowded and not is_loopback(address)) or len(self._addresses) >= limits.connections:
            return False
        if not transport.is_closing():  # else its `discard` may have come and gone
            self._addresses[transport] = address
            self._counts[address] += 1
        return True

    def discard(self, transport: asyncio.Transport) -> None:
        if (address := self._addresses.pop(transport, None)) is not None:
            self._counts[address] -= 1
            if not self._counts[address]:
                del self._counts[address]

    def abort_all(self) -> None:
        for transport in list(self._addresses):
            transport.abort()


class CountedConnection(ServerConnection):
    def __init__(self, connections: Connections, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._connections = connections

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        if not self._connections.admit(self.transport, household(peer_of(transport))):
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.discard(self.transport)
        super().connection_lost(exc)


def peer_of(transport: asyncio.BaseTransport) -> str:
    return str((transport.get_extra_info("peername") or ["unknown"])[0])


def household(peer: str) -> str:
    """The address that limits count against. With IPv6, one household has a whole /64."""
    try:
        address = ip_address(peer)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address) and not address.is_loopback:
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
