"""Who is let in: by where a request comes from, by its code, and by its token or name."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from yahtzee_tui.net.connections import Connections, household
from yahtzee_tui.net.farewells import Farewell, Reason
from yahtzee_tui.net.limits import Allowances, Limits
from yahtzee_tui.net.links import NEW, is_loopback
from yahtzee_tui.net.protocol import Hello
from yahtzee_tui.net.room import Room
from yahtzee_tui.net.rooms import Rooms
from yahtzee_tui.net.roster import Member

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


class Door:
    def __init__(self, rooms: Rooms, limits: Limits, url: str | None, opens_tables: bool) -> None:
        self._rooms = rooms
        self._limits = limits
        self._url = url
        self._opens_tables = opens_tables
        self._wrong_codes = Allowances(limits.wrong_codes)
        self._new_tables = Allowances(limits.new_tables)
        self.connections = Connections(limits)

    def address_of(self, peer: str, headers: Headers) -> str:
        """Whom to count against. Only a proxy on this machine is believed about its client."""
        if self._url and is_loopback(peer):
            peer = ",".join([peer, *headers.get_all("X-Forwarded-For")]).split(",")[-1].strip()
        return household(peer)

    def allows_origin(self, headers: Headers) -> bool:
        """Only our own page may connect from a browser. A terminal sends no origin."""
        own = [self._url] if self._url else []
        own += [f"http://{host}" for host in headers.get_all("Host") if _is_local_name(host)]
        return {*headers.get_all("Origin")} <= {*map(_origin, own)}

    def find(self, code: str, address: str, token: str | None = None) -> Room:
        """Raises Farewell. After too many wrong codes, a right one is refused like any other.

        A token still opens, so that a guesser next door cannot lock a player out.
        """
        room, guesses = self._rooms.find(code), self._wrong_codes.of(address)
        if room and room.seating.roster.holder_of(token):
            return room
        if guesses.used_up:
            raise Farewell(Reason.GUESSING)
        if room is None:
            guesses.take()
            raise Farewell(Reason.NO_TABLE)
        return room

    def admit(self, code: str, hello: Hello, address: str) -> tuple[Room, Member, str]:
        """The room, who this is there, and their token. Raises Farewell."""
        if code == NEW:
            return self._open_table(hello.name, address)
        room = self.find(code, address, hello.token)
        if hello.token and (member := room.seating.roster.holder_of(hello.token)):
            return room, member, hello.token
        if hello.name is None:
            raise Farewell(Reason.REMOVED if hello.token else Reason.NAME)
        return room, *room.enrol(hello.name)

    def _open_table(self, name: str | None, address: str) -> tuple[Room, Member, str]:
        if not self._opens_tables:
            raise Farewell(Reason.NO_NEW_TABLES)
        if name is None:
            raise Farewell(Reason.NAME)
        if not (is_loopback(address) or self._new_tables.of(address).take()):
            raise Farewell(Reason.BUSY)
        room, token = self._rooms.new(name)
        return room, room.seating.roster.members[0], token


def _origin(url: str) -> str:
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc.removesuffix(_DEFAULT_PORTS[parts.scheme])}"


def _is_local_name(host: str) -> bool:
    """Any web site can point its own domain at this machine, so a domain must be given as --url."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return "." not in name or name.endswith(".local") or bool(ip_address(name))
    except ValueError:
        return False
