"""A terminal window for a real process: a pty, with pyte to show what is written to it."""

import codecs
import os
import re
import select
import subprocess
import sys
import termios
from functools import partial
from pathlib import Path
from time import monotonic

import pyte

from yahtzee_tui.paths import HOME_VARIABLE

COMMAND = str(Path(sys.executable).with_name("yahtzee-tui"))
ALTERED = (sys.executable, str(Path(__file__).with_name("altered.py")))
TIMEOUT = 60  # seconds; only a test that fails waits this long

# With synchronised output, as on a modern terminal, no half of a frame is ever shown.
_CAN_YOU_SYNCHRONISE, _YES = b"\x1b[?2026$p", b"\x1b[?2026;2$y"
FRAME_START, FRAME_END = b"\x1b[?2026h", b"\x1b[?2026l"

LINE_WRAP, CURSOR, MOUSE, ALTERNATE_SCREEN, MID_FRAME = 7, 25, 1003, 1049, 2026
_MODE = re.compile(rb"\x1b\[\?(\d+)([hl])")
_KITTY_KEYS = re.compile(rb"\x1b\[([<>])\d*u")
_ON_AT_FIRST = {LINE_WRAP, CURSOR}


def environment(home):
    """Nothing is inherited that could change the game, or keep Python from caching bytecode."""
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        HOME_VARIABLE: str(home),
        "YAHTZEE_TUI_LISTEN": "127.0.0.1:0",
        "LC_ALL": "C.UTF-8",
        "TERM": "xterm-256color",
    }


class _Screen(pyte.Screen):
    """pyte has no alternate screen. A blank one at each change shows whether the game repaints."""

    def set_mode(self, *modes, **options):
        super().set_mode(*modes, **options)
        if ALTERNATE_SCREEN in modes:
            self.erase_in_display(2)

    def reset_mode(self, *modes, **options):
        super().reset_mode(*modes, **options)
        if ALTERNATE_SCREEN in modes:
            self.erase_in_display(2)


class Terminal:
    def __init__(self, command, env, size=(80, 24), encoding="utf-8", controlling=True):
        self.output = bytearray()
        self._screen = _Screen(*size)
        self._stream = pyte.Stream(self._screen)
        self._decoder = codecs.getincrementaldecoder(encoding)()
        self._encoding = encoding
        self._lines = []
        self._shown = self._answered = 0
        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, size[::-1])
        self._settings_at_first = termios.tcgetattr(slave)
        self.process = subprocess.Popen(
            command,
            env=env,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            preexec_fn=partial(os.login_tty, 0) if controlling else os.setsid,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.hang_up()
        self.process.kill()
        self.process.wait()

    @property
    def lines(self):
        start, end = self.output.rfind(FRAME_START), self.output.rfind(FRAME_END)
        whole = start if start > end else len(self.output)
        if whole > self._shown:
            fresh = _KITTY_KEYS.sub(b"", self.output[self._shown : whole])  # pyte prints these
            self._stream.feed(self._decoder.decode(fresh))
            self._shown = whole
        if self._screen.dirty:
            self._screen.dirty.clear()
            rows, columns = range(self._screen.lines), range(self._screen.columns)
            cells = self._screen.buffer  # `display` is several times as slow
            self._lines = ["".join([cells[y][x].data for x in columns]) for y in rows]
        return self._lines

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def changes(self):
        """What a shell would find otherwise than it left it: DEC modes by number, and the rest."""
        modes = {int(mode): state == b"h" for mode, state in _MODE.findall(self.output)}
        changes = {mode for mode, on in modes.items() if on != (mode in _ON_AT_FIRST)}
        kitty = _KITTY_KEYS.findall(self.output)
        if kitty.count(b">") != kitty.count(b"<"):
            changes.add("kitty keys")
        if termios.tcgetattr(self._master) != self._settings_at_first:
            changes.add("termios")
        return changes

    @property
    def printed_on_exit(self):
        """What was printed after the alternate screen was left."""
        printed = self.output.rpartition(b"\x1b[?1049l")[2].decode(self._encoding)
        return re.sub(r"\x1b\[[\d;?]*[a-z]", "", printed).strip()

    def send(self, keys):
        os.write(self._master, keys if isinstance(keys, bytes) else keys.encode(self._encoding))

    def place_of(self, text):
        """The column and row where `text` begins, counted from 1."""
        self.wait_for(text)
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        return line.index(text) + 1, y + 1

    def click_on(self, text):
        """What the mouse sends when it goes to `text`, and clicks."""
        place = "{};{}".format(*self.place_of(text))
        return f"\x1b[<35;{place}M\x1b[<0;{place}M\x1b[<0;{place}m"

    def resize(self, columns, rows):
        self._screen.resize(rows, columns)
        termios.tcsetwinsize(self._master, (rows, columns))

    def read(self, seconds):
        """Take in what comes first within that time. False once the program has let go."""
        if not select.select([self._master], [], [], seconds)[0]:
            return True
        try:
            chunk = os.read(self._master, 1 << 16)
        except OSError:  # Linux's way of saying that nobody is left to write
            return False
        self.output += chunk
        if (asked := self.output.find(_CAN_YOU_SYNCHRONISE, self._answered)) >= 0:
            self._answered = asked + 1
            self.send(_YES)
        return bool(chunk)

    def wait_until(self, condition):
        deadline = monotonic() + TIMEOUT
        while not condition():
            running = self.read(0.02)  # a condition may be about something other than output
            assert running or condition(), f"The program ended:\n{self.text}"
            assert monotonic() < deadline, f"It never happened:\n{self.text}"

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text)

    def wait_for_exit(self):
        if self._master is not None:
            self.wait_until(lambda: not self.read(0))
        return self.process.wait(TIMEOUT)

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None
