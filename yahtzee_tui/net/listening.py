"""Where a server listens, and the address that others are given for it."""

import errno
import os

from yahtzee_tui.i18n import _
from yahtzee_tui.net.interfaces import home_address
from yahtzee_tui.net.links import LOOPBACK, Address, BadAddress
from yahtzee_tui.net.server import Server

VARIABLE = "YAHTZEE_TUI_LISTEN"

_EVERY_INTERFACE = {"0.0.0.0": LOOPBACK, "::": "::1"}


class CannotListen(Exception):
    """Its one argument says why, in a sentence."""


def chosen_address(option: str | None = None) -> Address | None:
    """From --listen, or else from the environment, which the setup screen follows too."""
    text = os.environ.get(VARIABLE) or None if option is None else option
    try:
        return None if text is None else Address.read(text)
    except BadAddress:
        raise CannotListen(
            _(
                "{flag} takes HOST:PORT, such as 127.0.0.1:5656, not “{value}”.",
                flag=VARIABLE if option is None else "--listen",
                value=text,
            )
        ) from None


async def listen(server: Server, address: Address) -> Address:
    try:
        return await server.listen(address)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            text = _("Port {port} is in use: choose another with --listen.", port=address.port)
        elif error.errno == errno.EACCES:
            text = _("Port {port} is not allowed: choose another with --listen.", port=address.port)
        else:
            text = _("{host} is not an address of this machine.", host=address.host)
        raise CannotListen(text) from None


def url_for_others(address: Address) -> str:
    if address.host in _EVERY_INTERFACE:
        address = Address(home_address() or _EVERY_INTERFACE[address.host], address.port)
    return f"http://{address}"


def url_for_this_machine(address: Address) -> str:
    return f"http://{Address(_EVERY_INTERFACE.get(address.host, address.host), address.port)}"
