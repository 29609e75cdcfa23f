"""How much a server puts up with. Each limit is well above what people do."""

import time
from dataclasses import dataclass

_DAY = 24 * 60 * 60
_MOST_ADDRESSES = 10_000


@dataclass(frozen=True)
class Rate:
    burst: int
    per_second: float


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 4096
    messages: Rate = Rate(300, 50)
    unread_bytes: int = 256 * 1024
    """What may wait for a client that does not read."""
    connections: int = 5000
    connections_per_address: int = 100
    connections_per_member: int = 4
    watchers: int = 20
    tables: int = 5000
    new_tables: Rate = Rate(20, 1 / 60)
    wrong_codes: Rate = Rate(10, 1 / 6)
    hello_seconds: float = 10
    ping_seconds: float = 10
    """The time between pings, and the time to answer one."""
    absent_host_seconds: float = 120
    """After this, the first player who is present may do what the host does."""
    lobby_seconds: float = _DAY
    game_seconds: float = 7 * _DAY


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left = float(rate.burst)
        self._counted = time.monotonic()

    @property
    def used_up(self) -> bool:
        now, rate = time.monotonic(), self._rate
        self._left = min(rate.burst, self._left + (now - self._counted) * rate.per_second)
        self._counted = now
        return self._left < 1

    def take(self) -> bool:
        if self.used_up:
            return False
        self._left -= 1
        return True


class Allowances:
    """One for each address, of those that were heard from last."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._by_address: dict[str, Allowance] = {}

    def of(self, address: str) -> Allowance:
        allowance = self._by_address.pop(address, None) or Allowance(self._rate)
        self._by_address[address] = allowance
        if len(self._by_address) > _MOST_ADDRESSES:
            del self._by_address[next(iter(self._by_address))]
        return allowance
