"""One connection, on a terminal's side. Nothing that the server sends is taken on trust."""

import asyncio
import logging
import re
from contextlib import suppress
from ssl import SSLCertVerificationError

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from yahtzee_tui.engine.players import clean_name
from yahtzee_tui.engine.record import Record
from yahtzee_tui.i18n import _
from yahtzee_tui.net import protocol
from yahtzee_tui.net.farewells import Farewell, Reason
from yahtzee_tui.net.links import NEW, Link, is_code
from yahtzee_tui.net.protocol import BadMessage, Hello, Message
from yahtzee_tui.net.snapshot import Snapshot, read_snapshot, updated
from yahtzee_tui.net.transcript import read_transcript
from yahtzee_tui.storage.formats.strict_json import as_str, compact, maybe

_OPEN_SECONDS = 8
_PING_SECONDS = 5
_CLOSE_SECONDS = 0.5
_MESSAGE_BYTES = 256 * 1024
_LONGEST_SENTENCE = 300

_logger = logging.getLogger(__name__)
_logger.disabled = True  # a log line would be printed over the board


class Unreachable(Exception):
    """Its one argument says why, in a sentence."""


class _DirectConnect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        return exc  # only the address that the player gave is contacted


class Line:
    """Made by `open`, which also gets the first snapshot."""

    link: Link
    token: str
    last_game: Record | None
    snapshot: Snapshot

    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._parts: Message = {}

    @classmethod
    async def open(cls, link: Link, hello: Hello) -> "Line":
        """Raises Unreachable or Farewell."""
        try:
            async with asyncio.timeout(_OPEN_SECONDS):
                line = cls(await _connect(link))
                try:
                    await line._greet(link, hello)
                except BaseException:
                    line._socket.transport.abort()
                    raise
                return line
        except protocol.OtherVersion:
            raise Farewell(Reason.VERSION) from None
        except BadMessage:
            raise Farewell(Reason.BAD_MESSAGE) from None
        except (OSError, EOFError, WebSocketException) as error:
            raise Unreachable(_unreachable_text(link, error)) from None

    async def send(self, message: Message) -> None:
        with suppress(ConnectionClosed):  # `receive` will tell
            await self._socket.send(compact(message))

    async def receive(self) -> Message:
        """A state goes into `snapshot` too. Raises ConnectionClosed, Farewell or BadMessage."""
        message = protocol.decode(await self._socket.recv())
        if message["type"] == "bye":
            with protocol.reading():
                raise Farewell(Reason(message["reason"]), sentence_in(message))
        if message["type"] == "state":
            self._parts = updated(self._parts, message)
            self.snapshot = read_snapshot(self._parts)
        return message

    async def close(self) -> None:
        await self._socket.close()

    async def _greet(self, link: Link, hello: Hello) -> None:
        await self.send(protocol.hello_message(hello))
        welcome = await self.receive()
        protocol.check_version(welcome, "welcome")
        with protocol.reading():
            code, self.token = as_str(welcome["code"]), as_str(welcome["token"])
            self.last_game = maybe(read_transcript, welcome["last_game"])
        sound = (
            is_code(code) and link.code in (code, NEW) and re.fullmatch("[0-9a-f]{32}", self.token)
        )
        if not sound or (await self.receive())["type"] != "state":
            raise BadMessage
        self.link = Link(link.server, code)


def sentence_in(message: Message) -> str:
    """The server's words, without anything that a terminal would obey."""
    with protocol.reading():
        return clean_name(as_str(message["text"]))[:_LONGEST_SENTENCE]


async def _connect(link: Link) -> ClientConnection:
    return await _DirectConnect(
        link.socket_url,
        proxy=None,
        compression=None,
        user_agent_header=None,
        max_size=_MESSAGE_BYTES,
        ping_interval=_PING_SECONDS,
        ping_timeout=2 * _PING_SECONDS,
        close_timeout=_CLOSE_SECONDS,
        logger=_logger,
    )


def _unreachable_text(link: Link, error: Exception) -> str:
    if isinstance(error, SSLCertVerificationError):
        return _("The certificate of {place} is not trusted on this machine.", place=link.place)
    if isinstance(error, InvalidStatus) and error.response.status_code < 500:
        return _("{place} answers, but has no table at this link: check it.", place=link.place)
    return _(
        "{place} cannot be reached: check the link, the network, and that the host is running.",
        place=link.place,
    )
