"""What a terminal program owes its terminal, where Textual does not see to it."""

import asyncio
import os
import select
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from types import FrameType

from textual.app import App

from yahtzee_tui.i18n.encoding import stream_encoding, terminal_encoding
from yahtzee_tui.ui.input_decoder import InputDecoder

_KILLED_BY = 128  # plus the signal's number, as shells report it
_HUNG_UP = _KILLED_BY + 1
_WHOLE_JOB = 0  # to `kill`, the caller's process group
_ENDING_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    if hasattr(signal, name)
]


def encoding() -> str:
    """Textual draws on standard error."""
    return terminal_encoding(sys.__stderr__)


def look_after(app: App[None]) -> None:
    """To be called on the running loop, before the app starts."""
    _leave_on_signals(lambda code: app.exit(return_code=code))
    if sys.platform != "win32":
        _use_our_decoder()
        _vanish_with_terminal()
        if app.driver_class is linux_driver.LinuxDriver:
            app.driver_class = _JobDriver


def _leave_on_signals(leave: Callable[[int], None]) -> None:
    loop = asyncio.get_running_loop()

    def on_signal(number: int, _frame: FrameType | None) -> None:
        if not os.isatty(sys.stdin.fileno()):
            _vanish()
        if not loop.is_closed():
            loop.call_soon_threadsafe(leave, _KILLED_BY + number)

    for number in _ENDING_SIGNALS:
        signal.signal(number, on_signal)


def _vanish() -> None:
    # Textual's shutdown would block on writing. Moves are saved as they are made, and no
    # terminal is left to restore.
    os._exit(_HUNG_UP)


if sys.platform != "win32":
    import termios

    from textual.drivers import linux_driver

    def _use_our_decoder() -> None:
        """The driver has no hook for this. The tests in a pty notice if the name changes."""
        decoder = partial(InputDecoder, stream_encoding(sys.__stderr__))
        vars(linux_driver)["getincrementaldecoder"] = lambda _utf8: decoder

    def _vanish_with_terminal() -> None:
        """End the process when its terminal goes, even where no SIGHUP tells of it."""

        def wait() -> None:
            watch = select.poll()
            watch.register(sys.stdin, select.POLLHUP)
            if any(events & select.POLLHUP for _file, events in watch.poll()):
                _vanish()

        if hasattr(select, "poll"):  # some builds for macOS lack it
            threading.Thread(target=wait, daemon=True).start()

    class _JobDriver(linux_driver.LinuxDriver):
        """Stops and continues as a shell's job should.

        Textual's own driver stops this process but not the script that started it, cannot be
        killed while stopped, and never exits after a SIGCONT that it did not expect.
        """

        _has_terminal = False

        def start_application_mode(self) -> None:
            self._loop.add_signal_handler(signal.SIGTSTP, self._start_again, self._stop_job)
            self._loop.add_signal_handler(signal.SIGCONT, self._start_again, lambda: None)
            with _default_signals(), suppress(termios.error):
                termios.tcdrain(self.fileno)  # in the background, this stops the job until `fg`
            super().start_application_mode()  # type: ignore[no-untyped-call]
            self._has_terminal = True

        def stop_application_mode(self) -> None:
            self._has_terminal = False
            super().stop_application_mode()

        def _start_again(self, meanwhile: Callable[[], None]) -> None:
            if self._has_terminal:
                self.suspend_application_mode()
                meanwhile()
                self.resume_application_mode()

        def _stop_job(self) -> None:
            in_foreground = False
            with suppress(OSError):  # it is not the controlling terminal
                in_foreground = os.tcgetpgrp(self.fileno) == os.getpgrp()
            with _default_signals():
                os.kill(_WHOLE_JOB if in_foreground else os.getpid(), signal.SIGSTOP)

    @contextmanager
    def _default_signals() -> Iterator[None]:
        """While the shell has the terminal there is nothing to restore, so a signal may kill."""
        numbers = [*_ENDING_SIGNALS, signal.SIGCONT]
        handlers = {number: signal.signal(number, signal.SIG_DFL) for number in numbers}
        try:
            yield
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
