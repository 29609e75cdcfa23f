"""A table's code and link, and the address that a server listens on."""

import re
import secrets
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

DEFAULT_PORT = 5656
LOOPBACK = "127.0.0.1"
NEW = "new"
"""In place of a code, this asks for a new table."""

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
_CODE_LENGTH = 9  # 44 bits
_TABLE_PATH = re.compile(r"(?P<prefix>.*)/t/(?P<code>[^/]+)")
_HOST = re.compile(r"[\w.-]+|[0-9a-f:.]+(%\w+)?", re.ASCII)
_PATH = re.compile(r"[\w./~%-]*", re.ASCII)


class BadAddress(ValueError):
    """Text that is no link, or no HOST:PORT."""


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def is_code(text: str) -> bool:
    return len(text) == _CODE_LENGTH and set(text) <= set(_CODE_LETTERS)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    @classmethod
    def read(cls, text: str) -> "Address":
        """From HOST:PORT, with an IPv6 host in brackets."""
        host, _, port = text.strip().lower().rpartition(":")
        host = host.removeprefix("[").removesuffix("]")
        if not (_is_host(host) and re.fullmatch("[0-9]{1,5}", port) and int(port) < 2**16):
            raise BadAddress(text)
        return cls(host, int(port))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Link:
    server: str
    """Such as `http://192.168.1.5:5656` or `https://example.org/dice`."""
    code: str = NEW

    @classmethod
    def read(cls, text: str) -> "Link":
        """A table's link, or a server's address. `http://` may be left out."""
        text = text.strip()
        try:
            parts = urlsplit(text if "://" in text else f"http://{text}")
            well_formed = parts.port != 0 and _is_host(parts.hostname or "")
        except ValueError:
            raise BadAddress(text) from None
        well_formed = well_formed and "@" not in parts.netloc and bool(_PATH.fullmatch(parts.path))
        if not well_formed or parts.scheme not in ("http", "https"):
            raise BadAddress(text)
        origin, path = f"{parts.scheme}://{parts.netloc.lower()}", parts.path.rstrip("/")
        if table := _TABLE_PATH.fullmatch(path):
            return cls(origin + table["prefix"], table["code"].lower())
        return cls(origin + path)

    @property
    def place(self) -> str:
        """The host and any port, to name in a message."""
        return urlsplit(self.server).netloc

    @property
    def socket_url(self) -> str:
        return "ws" + str(self).removeprefix("http")

    def __str__(self) -> str:
        return f"{self.server}/t/{self.code}"


def _is_host(text: str) -> bool:
    try:
        text.encode("idna")  # as the resolver will, which fails on an empty or overlong label
    except UnicodeError:
        return False
    return bool(_HOST.fullmatch(text))
