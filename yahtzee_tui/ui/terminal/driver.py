"""What a terminal program owes its terminal, where Textual does not see to it."""

import asyncio
import os
import select
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from textual.app import App

from yahtzee_tui.i18n.encoding import stream_encoding
from yahtzee_tui.ui.terminal.decoder import ESCAPE_WAIT, InputDecoder

_SIGNAL_EXIT_BASE = 128  # a shell reports death by a signal as this plus the signal's number
_HANGUP_EXIT_CODE = _SIGNAL_EXIT_BASE + 1
_OWN_PROCESS_GROUP = 0  # as `kill` names it
_READ_SIZE = 4096
_LAST_REPORTS_WAIT = 0.1  # seconds
_ENDING_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    if hasattr(signal, name)
]


def attach(app: App[None], before_hanging_up: Callable[[], object]) -> None:
    """Give `app` our handling of input, signals and hang-ups.

    Call it on the running loop, before the app starts.
    """
    hanging_up = threading.Lock()

    def hang_up() -> None:
        """Textual's shutdown would block on writing to the closed terminal."""
        hanging_up.acquire()  # both the signal and the watch lead here
        try:
            before_hanging_up()
        finally:
            os._exit(_HANGUP_EXIT_CODE)

    _exit_on_signals(app, hang_up)
    if sys.platform != "win32":
        _exit_on_hangup(hang_up)
        if app.driver_class is LinuxDriver:
            app.driver_class = _Driver


def _exit_on_signals(app: App[None], hang_up: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()

    def on_signal(number: int, _frame: FrameType | None) -> None:
        if not os.isatty(sys.stdin.fileno()):
            threading.Thread(target=hang_up).start()  # this may have come in the middle of a save
        elif not loop.is_closed():
            loop.call_soon_threadsafe(lambda: app.exit(return_code=_SIGNAL_EXIT_BASE + number))

    for number in _ENDING_SIGNALS:
        signal.signal(number, on_signal)


if sys.platform != "win32":
    import termios

    from textual.drivers.linux_driver import LinuxDriver

    def _exit_on_hangup(hang_up: Callable[[], None]) -> None:
        """End the process when its terminal is closed, even if no SIGHUP is sent."""

        def wait() -> None:
            watch = select.poll()
            watch.register(sys.stdin, select.POLLHUP)
            if any(events & select.POLLHUP for _file, events in watch.poll()):
                hang_up()

        if hasattr(select, "poll"):  # some builds for macOS lack it
            threading.Thread(target=wait, daemon=True).start()

    class _Driver(LinuxDriver):
        """Reads input through `InputDecoder`, and stops and continues as a shell's job should.

        On Ctrl+Z Textual's own driver stops this process but not the script that started it. It
        cannot be killed while stopped, and never exits after a SIGCONT that it did not expect.
        """

        _has_terminal = False

        def run_input_thread(self) -> None:
            decoder = InputDecoder(stream_encoding(sys.__stderr__))
            while not self.exit_event.is_set():
                ready, _, _ = select.select([self.fileno], [], [], ESCAPE_WAIT)
                data = os.read(self.fileno, _READ_SIZE) if ready else b""
                for message in decoder.decode(data, time.monotonic()):
                    self.process_message(message)
            # Textual discards unread input next. Mouse reports that are still on their way must
            # arrive before that, or the shell would get them.
            time.sleep(_LAST_REPORTS_WAIT)

        def start_application_mode(self) -> None:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTSTP, self._restart, self._stop_job)
            loop.add_signal_handler(signal.SIGCONT, self._restart, lambda: None)
            with _default_signals(), suppress(termios.error):
                termios.tcdrain(self.fileno)  # in the background, this stops the job until `fg`
            super().start_application_mode()  # type: ignore[no-untyped-call]
            self._has_terminal = True

        def stop_application_mode(self) -> None:
            self._has_terminal = False
            super().stop_application_mode()

        def _restart(self, meanwhile: Callable[[], None]) -> None:
            """Hand the terminal back, call `meanwhile`, and take the terminal again."""
            if self._has_terminal:
                self.suspend_application_mode()
                meanwhile()
                self.resume_application_mode()

        def _stop_job(self) -> None:
            in_foreground = False
            with suppress(OSError):  # it is not the controlling terminal
                in_foreground = os.tcgetpgrp(self.fileno) == os.getpgrp()
            with _default_signals():
                os.kill(_OWN_PROCESS_GROUP if in_foreground else os.getpid(), signal.SIGSTOP)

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
