"""A table's link, the address that a server listens on, and the ones that others can reach."""

import os
import re
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import ifaddr

from yahtzee_tui.engine import BadInput
from yahtzee_tui.play.table import CODE_LENGTH, CODE_LETTERS

DEFAULT_PORT = 5656
LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = ("0.0.0.0", "::")
NEW = "new"
"""In place of a code, this asks for a new table."""

_VARIABLE = "YAHTZEE_TUI_LISTEN"
_TABLE_PATH = re.compile(r"(?P<prefix>.*)/(?P<t>[tT])/(?P<code>[a-zA-Z0-9]+)[\W_]*")
_WRAPPED = re.compile(r"[\s(<\"'“‘«]*(?P<link>.*?)[\s.,;!?)>\"'”’»]*", re.DOTALL)
_HOST = re.compile(r"[\w.-]+|[0-9a-f:.]+(%\w+)?", re.ASCII)
_PATH = re.compile(r"[\w./~%-]*", re.ASCII)

# Routers hand out the first most often, containers favour the third, and the last is Tailscale's.
_PRIVATE = [*map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10"))]
_REAL = re.compile(r"^(en|eth|wl|br\d|bond)|ethernet|wi-?fi|wireless|802\.11")
_VIRTUAL = re.compile(
    r"^(lo\d*\b|br-|bridge|cni|lx[cd]|tap|u?tun|vir|wg|zt|ppp)|docker|hyper-v|incus|loopback|nord"
    r"|podman|tailscale|tunnel|vbox|veth|virtual|vmnet|vpn|wireguard|wsl|zerotier"
)


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Link(NamedTuple):
    server: str
    """Such as `http://192.168.1.5:5656` or `https://example.org/dice`."""
    code: str = NEW
    handover: str = ""
    """A one-time code that moves a seat, from after a `#`."""

    @classmethod
    def read(cls, text: str) -> "Link":
        """A table's link or a server's address, as a message may have left it. Raises BadInput."""
        bare = _WRAPPED.sub(r"\g<link>", text, count=1)
        if bare.startswith("[") and "://" in bare:
            bare = bare[1:]
        try:
            parts = urlsplit(bare if "://" in bare else f"http://{bare}")
            server, code = split_path(parts.path)
            well_formed = (
                parts.scheme in ("http", "https")
                and parts.port != 0
                and is_host(parts.hostname or "")
                and "@" not in parts.netloc
                and _PATH.fullmatch(server)
                and not bare.isalnum()  # more likely a code than a machine, and not to be looked up
            )
        except ValueError:
            well_formed = False
        if not well_formed:
            raise BadInput(
                "“{value}” is not a link such as http://HOST:PORT/t/CODE: check it.", value=text
            )
        handover = "".join(filter(str.isalnum, parts.fragment.lower()))
        return cls(f"{parts.scheme}://{parts.netloc.lower()}{server}", code or NEW, handover)

    @property
    def place(self) -> str:
        """The host and any port, to name in a message."""
        return urlsplit(self.server).netloc

    @property
    def socket_url(self) -> str:
        return "ws" + str(self).removeprefix("http")

    def __str__(self) -> str:
        return f"{self.server}/t/{self.code}"


def split_path(path: str) -> tuple[str, str | None]:
    """What comes before `/t/`, and the code: in any case, and whatever punctuation follows it."""
    before, slash, last = path.rstrip("/").rpartition("/")
    table = _TABLE_PATH.fullmatch(before + slash + unquote(last))
    if table is None:
        return path.rstrip("/"), None
    return table["prefix"].lower() if table["t"] == "T" else table["prefix"], table["code"].lower()


def outside_url(text: str) -> str:
    """The value of --url. Raises BadInput."""
    try:
        if (link := Link.read(text)).code == NEW and "://" in text:
            return link.server
    except BadInput:
        pass
    raise BadInput("--url takes an address such as https://example.org, not “{value}”.", value=text)


def chosen_address(option: str | None = None) -> Address | None:
    """From --listen, or else from the environment. Raises BadInput."""
    text = os.environ.get(_VARIABLE) or None if option is None else option
    if text is None:
        return None
    host, _, port = text.strip().lower().rpartition(":")
    host = host.removeprefix("[").removesuffix("]")
    if not (is_host(host) and re.fullmatch("[0-9]{1,5}", port) and int(port) < 2**16):
        raise BadInput(
            "{flag} takes HOST:PORT, such as 127.0.0.1:5656, not “{value}”.",
            flag=_VARIABLE if option is None else "--listen",
            value=text,
        )
    return Address(host, int(port))


def home_addresses() -> list[str]:
    """This machine's private addresses, the likeliest to be reached by a phone first."""
    found = sorted(
        (bool(_VIRTUAL.search(name)), not _REAL.search(name), rank, address.ip)
        for adapter in ifaddr.get_adapters()
        for name in [adapter.nice_name.lower()]
        for address in adapter.ips
        for rank, network in enumerate(_PRIVATE)
        if isinstance(address.ip, str) and IPv4Address(address.ip) in network
    )
    return list(dict.fromkeys(ip for *_order, ip in found))


def is_code(text: str) -> bool:
    return len(text) == CODE_LENGTH and set(text) <= set(CODE_LETTERS)


def is_host(text: str) -> bool:
    try:
        text.encode("idna")  # as the resolver will, which fails on an empty or overlong label
    except UnicodeError:
        return False
    return bool(_HOST.fullmatch(text))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
