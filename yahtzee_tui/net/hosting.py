"""A server inside the game, with one table, at which its host is a guest like any other."""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from yahtzee_tui.engine import DEFAULT_RULES, BadInput, Player, RuleSet
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.i18n.catalogue import current_language
from yahtzee_tui.net.guest import Guest, usual_name
from yahtzee_tui.net.interfaces import home_address
from yahtzee_tui.net.line import Line
from yahtzee_tui.net.links import DEFAULT_PORT, LOOPBACK, Address, BadAddress, Link
from yahtzee_tui.net.listening import CannotListen, listen, url_for_others, url_for_this_machine
from yahtzee_tui.net.protocol import Hello
from yahtzee_tui.net.server import Server
from yahtzee_tui.play.games import Games
from yahtzee_tui.storage.errors import StorageError
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.settings import Settings
from yahtzee_tui.storage.tickets import Tickets


@dataclass(frozen=True)
class Wishes:
    """What the host has asked for."""

    name: str | None = None
    rules: RuleSet | None = None
    address: Address | None = None
    url: str | None = None
    computers: Sequence[Player] = ()
    best_of: int | None = None


class Host(Guest):
    hosting = True

    def __init__(
        self, line: Line, store: GameStore, server: Server, address: Address, wishes: Wishes
    ) -> None:
        super().__init__(line, store)
        self.address = address
        self.link_to_share = Link(wishes.url or url_for_others(address), self.link.code)
        self._server = server
        self._wishes = wishes

    @property
    def command_to_return(self) -> str:
        """Without its options, it would listen elsewhere, and give another link."""
        words = ["yahtzee-tui", "host"]
        if self._wishes.address:
            words += ["--listen", str(self.address)]
        if self._wishes.url:
            words += ["--url", self._wishes.url]
        return shlex.join(words)

    @classmethod
    async def open(cls, games: Games, settings: Settings, wishes: Wishes) -> "Host":
        """The table that was left open at this port, or else a new one. Raises CannotListen."""
        server = Server(games.store.database, games.computers, url=wishes.url, opens_tables=False)
        try:
            earlier = _earlier_table(server, games, wishes)
            address = await _listen(server, wishes.address, earlier.port if earlier else None)
            if earlier and earlier.port == address.port:
                code, token = earlier.code, earlier.token
            else:
                code, token = _new_table(server, settings, wishes)
            own_link = Link(url_for_this_machine(address), code)
            line = await Line.open(own_link, Hello((current_language(),), token=token))
        except BaseException:
            await server.close()
            raise
        return cls(line, games.store, server, address, wishes)

    async def leave(self, close_table: bool = False) -> None:
        """Unless it is closed, the table waits for the next `open`."""
        await super().leave()
        if close_table:
            self._server.rooms.close(self.link.code)
        await self._server.close()


def _new_table(server: Server, settings: Settings, wishes: Wishes) -> tuple[str, str]:
    room, token = server.rooms.new(wishes.name or usual_name(settings))
    roster = room.seating.roster
    roster.rules, roster.best_of = wishes.rules or DEFAULT_RULES, wishes.best_of
    for computer in wishes.computers:
        with suppress(BadInput):
            room.seating.seat_computer(computer)
    return room.code, token


@dataclass(frozen=True)
class _Earlier:
    port: int | None
    code: str
    token: str


def _earlier_table(server: Server, games: Games, wishes: Wishes) -> _Earlier | None:
    """The one that was hosted last, if it is still open and nothing else is asked for."""
    with suppress(StorageError, BadAddress):
        ticket = Tickets(games.store.database).last_hosted()
        room = ticket and server.rooms.find(Link.read(ticket.link).code)
        if ticket and room and (host := room.seating.roster.holder_of(ticket.token)):
            same_host = name_key(wishes.name or host.name) == name_key(host.name)
            if same_host and wishes.rules in (None, room.seating.roster.rules):
                return _Earlier(urlsplit(ticket.link).port, room.code, ticket.token)
    return None


async def _listen(server: Server, chosen: Address | None, earlier_port: int | None) -> Address:
    if chosen and chosen.port:
        return await listen(server, chosen)
    host = chosen.host if chosen else home_address() or LOOPBACK
    address = await _first_free(server, host, [earlier_port, None if chosen else DEFAULT_PORT])
    if not chosen and host != LOOPBACK:
        with suppress(CannotListen):  # for a tunnel, which connects from this machine
            await listen(server, Address(LOOPBACK, address.port))
    return address


async def _first_free(server: Server, host: str, ports: Sequence[int | None]) -> Address:
    for port in filter(None, ports):
        with suppress(CannotListen):
            return await listen(server, Address(host, port))
    return await listen(server, Address(host, 0))
