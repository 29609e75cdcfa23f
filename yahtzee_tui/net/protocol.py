"""What a client and a server say: JSON objects, told apart by `type`, over a WebSocket at the link.

A client opens with `hello`, and gets `welcome` and the table; or `bye`. From then on a terminal is
sent a `state`, and a page a `view`, after each change. Each request is answered with `done` or
`refused`: actions in order, after the change has been sent; a query when its answer is ready.
"""

import secrets
from hashlib import sha256
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from yahtzee_tui.engine import Refusal
from yahtzee_tui.i18n import N_
from yahtzee_tui.play.actions import Action

VERSION = 2

T = TypeVar("T")


class _Message(Struct, frozen=True, tag=str.lower):
    pass


# From a client


class Hello(_Message, frozen=True):
    protocol: int
    token: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    """The client's own, stored before its first hello: however often it comes, it is one device."""
    languages: tuple[str, ...] = ()
    page: bool = False
    tables: Annotated[tuple[tuple[str, str], ...], Meta(max_length=8)] | None = None
    """The front page's codes and tokens. It joins no table, and a `done` tells it of these."""


class Act(_Message, frozen=True):
    id: int
    action: Action
    step: str
    """`Table.step` when it was first sent, so that a move which is sent again counts once."""


class Query(_Message, frozen=True):
    """A page's question. It changes nothing."""

    id: int
    query: dict[str, Any]


class Fetch(_Message, frozen=True):
    """A terminal asks for the record of one of the table's games."""

    id: int
    uid: str


class Ping(_Message, frozen=True):
    """A page cannot see the WebSocket's own pings, so it tests its link with this."""

    id: int


# From the server


class Labels(_Message, frozen=True):
    """A page's fixed words. They come first, even before a `bye`."""

    language: str
    labels: Any


class Welcome(_Message, frozen=True):
    protocol: int
    code: str
    """The end of the table's link, in place of `new` or of a link that has been changed."""
    key: str
    """For as long as this connection lasts, it opens the records of a locked table."""


class State(_Message, frozen=True):
    """The table as a terminal's device may see it. What has not changed is left out."""

    table: str | UnsetType = UNSET
    record: str | UnsetType | None = UNSET
    warning: str | UnsetType | None = UNSET


class View(_Message, frozen=True):
    step: str
    code: str
    """Empty while the device is not admitted."""
    parts: dict[str, Raw]
    """Those that have changed."""


class Done(_Message, frozen=True):
    id: int
    value: Any = None


class Refused(_Message, frozen=True):
    id: int
    text: str
    stale: bool = False
    """The move was made at an earlier step."""


class Bye(_Message, frozen=True):
    reason: str
    """`busy` passes, and is worth another try. `no-table`, `version` and `closed` do not."""
    text: str


class _AnyHello(Struct):
    protocol: int


Request = Act | Query | Fetch | Ping
Reply = Welcome | State | Done | Refused | Bye
"""All that a terminal is sent."""

encode = msgspec.json.Encoder().encode
HELLOS = msgspec.json.Decoder(Hello)
REQUESTS: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)
REPLIES: msgspec.json.Decoder[Reply] = msgspec.json.Decoder(Reply)
_ANY_HELLOS = msgspec.json.Decoder(_AnyHello)


class Closed(Refusal):
    """It ends a connection."""

    reason = "closed"


class Busy(Closed):
    reason = "busy"


class NoTable(Closed, ValueError):
    reason = "no-table"


class OtherVersion(Closed):
    reason = "version"

    def __init__(self) -> None:
        super().__init__(N_("The table runs another version of yahtzee-tui: update the older one."))


def no_table() -> NoTable:
    return NoTable("There is no table at this link: check it, or ask for a new one.")


def busy() -> Busy:
    return Busy("The server cannot take more just now: try again later.")


def nonsense() -> Closed:
    return Closed("The other side sent something that this game does not understand.")


def read(decoder: msgspec.json.Decoder[T], data: str | bytes) -> T:
    """Raises Closed."""
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise nonsense() from None


def read_hello(data: str | bytes) -> Hello:
    if read(_ANY_HELLOS, data).protocol != VERSION:
        raise OtherVersion
    return read(HELLOS, data)


def new_token() -> str:
    return secrets.token_hex(16)


def device_of(token: str) -> str:
    """Only this is stored and shown, so that neither a guest nor a database gives a seat away."""
    return sha256(token.encode()).hexdigest()
