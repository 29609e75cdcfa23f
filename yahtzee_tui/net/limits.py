"""How much a server puts up with. Each limit is well above what people do."""

import time
from dataclasses import dataclass

from yahtzee_tui.engine import RULE_SETS, RuleSet

_DAY = 24 * 60 * 60
_MOST_ADDRESSES = 10_000


@dataclass(frozen=True)
class Rate:
    burst: float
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
    rule_files: int = 8
    """Different ones in play, each of which has to be solved. The disk cache keeps as many."""
    rule_file_seconds: float = 600
    """For so long after its last use, a rule file counts as in play."""
    figure_seconds: Rate = Rate(1, 0.2)
    """Of work on chances and reviews, during which each move has to share the interpreter."""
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
        self._left = rate.burst
        self._counted = time.monotonic()

    @property
    def used_up(self) -> bool:
        self._refill()
        return self._left < 1

    def take(self) -> bool:
        if self.used_up:
            return False
        self._left -= 1
        return True

    def overdraw(self, amount: float) -> None:
        self._refill()
        self._left -= amount

    @property
    def seconds_in_debt(self) -> float:
        """How long it takes until what was overdrawn is paid back."""
        self._refill()
        return max(0, -self._left) / self._rate.per_second

    def _refill(self) -> None:
        now, rate = time.monotonic(), self._rate
        self._left = min(rate.burst, self._left + (now - self._counted) * rate.per_second)
        self._counted = now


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


class RuleFiles:
    """The users' own rule sets that are in play, so that strangers cannot keep a server solving."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._last_used: dict[RuleSet, float] = {}

    def admit(self, rules: RuleSet) -> bool:
        """Whether there is room for `rules`, which then count as used just now."""
        if rules.key in RULE_SETS:
            return True
        now, limits = time.monotonic(), self._limits
        since = now - limits.rule_file_seconds
        self._last_used = {each: used for each, used in self._last_used.items() if used > since}
        if rules not in self._last_used and len(self._last_used) >= limits.rule_files:
            return False
        self._last_used[rules] = now
        return True
