"""Text out: results to standard output; complaints and progress to standard error."""

import codecs
import errno
import io
import json
import locale
import os
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from shutil import get_terminal_size
from typing import TextIO

from rich.cells import cell_len

from yahtzee_tui.engine import Phrase, Refusal
from yahtzee_tui.i18n import say
from yahtzee_tui.i18n.encoding import encodable, stream_encoding

PROGRAM = "yahtzee-tui"

_READER_GONE = {errno.EPIPE, errno.EINVAL} if sys.platform == "win32" else {errno.EPIPE}
_BAR_WIDTH = 20


def overruled_encoding() -> str | None:
    """The locale's encoding, where Python's UTF-8 mode, the default from 3.15, sets it aside."""
    with suppress(LookupError):
        name = codecs.lookup(locale.getencoding()).name
        if sys.flags.utf8_mode and sys.platform != "win32" and name not in {"utf-8", "ascii"}:
            return name
    return None


def use_locale_encoding() -> None:
    if (encoding := overruled_encoding()) and not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding=encoding, errors=stream.errors)


def is_terminal(stream: TextIO | None) -> bool:
    """Whether `stream` is a terminal that can move its cursor."""
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def show(result: str | bytes) -> None:
    """Print a line; or bytes as they are, past the stream's own encoding and line ends."""
    if sys.stdout is None:
        raise SystemExit
    try:
        if isinstance(result, bytes):
            sys.stdout.buffer.write(result)
        else:
            print(_writable(result, sys.stdout))
        sys.stdout.flush()
    except OSError as error:
        # Python flushes once more at exit, and would report the same fault with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in _READER_GONE:
            raise SystemExit from None
        raise Refusal("Cannot write the result: {cause}.", cause=cause_of(error)) from None


def show_json(document: object) -> None:
    show(json.dumps(document))


def applying(**fields: object) -> dict[str, object]:
    """The fields of a JSON document that are there only where they apply."""
    return {name: value for name, value in fields.items() if value}


def show_table(rows: Sequence[Sequence[object]], *, numbers: Collection[int] = ()) -> None:
    """Aligned columns; those whose index is in `numbers` to the right."""
    cells = [[_writable(str(cell), sys.stdout) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - cell_len(cell))
        return padding + cell if column in numbers else cell + padding

    show("\n".join("  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells))


def complain(message: Phrase | str) -> None:
    """One line, whatever the user's text in `message` holds."""
    _to_stderr(f"{PROGRAM}: {printable(say(message))}\n")


def printable(text: str) -> str:
    """`text` with its control characters spelled out, so that no terminal obeys them."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def cause_of(error: OSError) -> Phrase | str:
    """Why a file cannot be used. The system's own words are the last resort: they are English."""
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return Phrase("permission is denied")
    if error.errno == errno.ENOSPC:
        return Phrase("the disk is full")
    return error.strerror or str(error)


@contextmanager
def progress_line(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share done. Only a terminal sees it, until the end."""
    shown = ""

    def update(share: float) -> None:
        nonlocal shown
        done = int(share * _BAR_WIDTH)
        line = f"{share:4.0%} [{'#' * done:{_BAR_WIDTH}}] {label}"
        if line != shown and is_terminal(sys.stderr):
            shown = line
            _to_stderr("\r" + line[: get_terminal_size().columns - 1])

    try:
        yield update
    finally:
        if shown:
            _to_stderr("\r" + " " * min(len(shown), get_terminal_size().columns - 1) + "\r")


def _to_stderr(text: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            print(_writable(text, sys.stderr), end="", file=sys.stderr, flush=True)


def _writable(text: str, stream: TextIO | None) -> str:
    return encodable(text, stream_encoding(stream))
