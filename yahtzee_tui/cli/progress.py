"""A progress bar on standard error, where that is a terminal."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.cells import cell_len, set_cell_size

from yahtzee_tui.cli.output import is_terminal, writable

_BAR_CELLS = 30


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share done. The bar leaves no trace behind."""
    room = shutil.get_terminal_size().columns - 1  # a line that wrapped could not be redrawn
    visible = is_terminal(sys.stderr)
    shown = ""

    def show(share: float) -> None:
        nonlocal shown
        if not visible:
            return
        bar = "#" * int(share * _BAR_CELLS)
        line = writable(f"{label} [{bar:.<{_BAR_CELLS}}] {share:4.0%}", sys.stderr)
        line = set_cell_size(line, min(room, cell_len(line)))
        if line != shown:
            shown = line
            _redraw(line)

    try:
        yield show
    finally:
        if shown:
            _redraw(" " * cell_len(shown) + "\r")


def _redraw(line: str) -> None:
    print(f"\r{line}", end="", file=sys.stderr, flush=True)
