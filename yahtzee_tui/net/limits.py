"""How much a server puts up with. Each limit is well above what people do."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple

from yahtzee_tui.net.addresses import is_loopback

_MOST_ADDRESSES = 10_000
_OPEN_FILES = 8192


class Rate(NamedTuple):
    burst: float
    per_second: float


class Limits(NamedTuple):
    message_bytes: int = 16 * 1024
    messages: Rate = Rate(300, 50)
    open_queries: int = 8
    unread_bytes: int = 1024 * 1024
    """What may wait for a client that does not read."""
    connections: int = 5000
    connections_per_address: int = 100
    connections_per_device: int = 4
    strangers: int = 20
    """At one table: the connections of devices that have nobody there."""
    tables: int = 20_000
    quiet_tables: int = 500
    """In memory, with nobody there."""
    quiet_seconds: float = 1800
    new_tables: Rate = Rate(20, 1 / 60)
    wrong_codes: Rate = Rate(10, 1 / 6)
    table_seconds: Rate = Rate(2, 0.1)
    """Of the loop's time, for one table. Beyond that its requests wait."""
    thinking_seconds: Rate = Rate(3, 0.2)
    """Of work on one table's tips and reviews; and as much for the chances of all tables."""
    backups: Rate = Rate(5, 1 / 60)
    """After finished games. Each copies the whole database."""
    hello_seconds: float = 10
    ping_seconds: float = 10
    """The time between pings, and the time to answer one."""
    tick_seconds: float = 5


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left = rate.burst
        self._counted = time.monotonic()

    @property
    def left(self) -> float:
        now, rate = time.monotonic(), self._rate
        self._left = min(rate.burst, self._left + (now - self._counted) * rate.per_second)
        self._counted = now
        return self._left

    def take(self) -> bool:
        """One, if there is one."""
        if self.left < 1:
            return False
        self._left -= 1
        return True

    def spend(self, amount: float) -> None:
        """Even if that leaves a debt."""
        self._left = self.left - amount

    async def repaid(self) -> None:
        while (left := self.left) < 0:
            await asyncio.sleep(-left / self._rate.per_second)


def allowances(rate: Rate) -> Callable[[str], Allowance]:
    """One for each address, of those that were heard from last."""
    return lru_cache(_MOST_ADDRESSES)(lambda _address: Allowance(rate))


class OpenSockets:
    """Each counts against an address from before its first word, and takes one open file."""

    def __init__(self, limits: Limits) -> None:
        files = _open_files()
        # It takes the loop four rounds to refuse a connection, and those need files too.
        self.accepted_at_once = max(1, files // 32)
        self._most = min(limits.connections, files * 3 // 4 - 32)
        self._most_per_address = limits.connections_per_address
        self._addresses: dict[asyncio.Transport, str] = {}
        self._counts: Counter[str] = Counter()

    def admit(self, transport: asyncio.Transport, address: str) -> bool:
        """False if there is no room. To be called again once a proxy has named its client."""
        self.discard(transport)
        crowded = self._counts[address] >= self._most_per_address and not is_loopback(address)
        if crowded or len(self._addresses) >= self._most:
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


def household(peer: str) -> str:
    """The address that limits count against. With IPv6, one household has a whole /64."""
    try:
        address = ip_address(peer)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address) and not address.is_loopback:
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def _open_files() -> int:
    """How many this process may have, once it has asked for more: it often starts with 256."""
    wanted = _OPEN_FILES
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        if 0 <= allowed < wanted:
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
            except (OSError, ValueError):
                return allowed
    return wanted
