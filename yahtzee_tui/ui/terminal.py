"""What a terminal program owes its terminal, where Textual does not see to it."""

import asyncio
import codecs
import os
import select
import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType

_KILLED_BY = 128  # plus the signal's number, as shells report it
_HUNG_UP = _KILLED_BY + 1


def encoding() -> str:
    return getattr(sys.__stderr__, "encoding", None) or "utf-8"


def forgive_stray_bytes() -> None:
    """Read keys in the terminal's own encoding. Textual takes UTF-8, and dies of anything else."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        decoder = codecs.getincrementaldecoder(encoding())
        vars(linux_driver)["getincrementaldecoder"] = lambda _utf8: lambda: decoder("ignore")


def leave_on_signals(leave: Callable[[int], None]) -> None:
    """Call `leave` with an exit code, on the running loop, when the process is told to end."""
    loop = asyncio.get_running_loop()

    def on_signal(number: int, _frame: FrameType | None) -> None:
        _vanish_if_hung_up()
        if not loop.is_closed():
            loop.call_soon_threadsafe(leave, _KILLED_BY + number)

    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), on_signal)


def vanish_with_terminal() -> None:
    """End the process when its terminal goes, even where no SIGHUP tells of it."""
    if sys.platform != "win32" and hasattr(select, "poll"):
        watch = select.poll()
        watch.register(sys.stdin, select.POLLHUP)

        def wait() -> None:
            watch.poll()
            _vanish_if_hung_up()

        threading.Thread(target=wait, daemon=True).start()


def _vanish_if_hung_up() -> None:
    # Textual's shutdown would block on writing. Every move is stored, and no terminal is left
    # to restore.
    if not os.isatty(sys.stdin.fileno()):
        os._exit(_HUNG_UP)
