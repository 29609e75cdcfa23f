"""Timing a program from outside, by when its frames reach the terminal."""

import sys
from pathlib import Path
from time import perf_counter

from tests.terminal.emulator import COMMAND, FRAME_END, Terminal, environment

BARE_APP = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
# Textual paints at most 60 times a second, so a key sent sooner would wait for that.
PAUSE = 0.04


class Timed(Terminal):
    """Starts `command`, and knows how long it took to paint `sign`."""

    def __init__(self, command, home, sign, size=(80, 24)):
        start = perf_counter()
        super().__init__(command, environment(home) | {"COLORTERM": "truecolor"}, size)
        self.wait_until(lambda: sign.encode() in self.output)
        self.start_up = perf_counter() - start

    @classmethod
    def bare(cls, home, size=(80, 24)):
        return cls(BARE_APP, home, "ready", size)

    @classmethod
    def game(cls, words, home, sign="Total", size=(80, 24)):
        return cls([COMMAND, *words.split()], home, sign, size)

    def rest(self, seconds=PAUSE):
        """Until nothing has been painted for that long."""
        length = None
        while length != len(self.output):
            length = len(self.output)
            self.read(seconds)

    def answer(self, key, sign=""):
        """The seconds from `key` to the end of the first frame that has `sign`."""
        self.rest()
        since = len(self.output)

        def painted():
            at = self.output.find(sign.encode(), since)
            return at >= 0 and self.output.find(FRAME_END, at) >= 0

        start = perf_counter()
        self.send(key)
        self.wait_until(painted)
        seconds = perf_counter() - start
        self.rest(PAUSE / 4)  # what follows the frame must not run beside the next measurement
        return seconds

    def cpu_use(self):
        """The nanoseconds that its threads have run, and how often one was woken."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        running, _waiting, turns = zip(*(t.read_text().split() for t in threads), strict=True)
        return sum(map(int, running)), sum(map(int, turns))
