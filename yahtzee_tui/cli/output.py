"""Text out: results to standard output, complaints to standard error."""

import errno
import json
import os
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TextIO

from yahtzee_tui.cli.errors import Failure, ReaderGone
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.encoding import encodable, stream_encoding

PROGRAM = "yahtzee-tui"

_READER_GONE = {errno.EPIPE, errno.EINVAL} if sys.platform == "win32" else {errno.EPIPE}


def is_terminal(stream: TextIO | None) -> bool:
    """Whether `stream` is a terminal that can move its cursor."""
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def writable(text: str, stream: TextIO | None) -> str:
    """`text` with a stand-in for each character that the stream's encoding lacks."""
    return encodable(text, stream_encoding(stream))


def say(text: str = "") -> None:
    with _writing():
        print(writable(text, sys.stdout), flush=True)


def say_json(document: object) -> None:
    say(json.dumps(document))


def say_bytes(content: bytes) -> None:
    """Write past the stream's own encoding and line ends."""
    with _writing():
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


def say_columns(rows: Sequence[Sequence[object]], *, numbers: Collection[int] = ()) -> None:
    """Aligned columns; those whose index is in `numbers` to the right."""
    from rich.cells import cell_len

    cells = [[writable(str(cell), sys.stdout) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - cell_len(cell))
        return padding + cell if column in numbers else cell + padding

    lines = ("  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells)
    say("\n".join(lines))


def complain(message: str) -> None:
    """One line, whatever the user's text in `message` holds."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(writable(f"{PROGRAM}: {printable(message)}", sys.stderr), file=sys.stderr)


def printable(text: str) -> str:
    """`text` with its control characters spelled out, so that no terminal obeys them."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def cause_text(error: OSError) -> str:
    """Why a file cannot be used. The system's own words are the last resort: they are English."""
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return _("permission is denied")
    if error.errno == errno.ENOSPC:
        return _("the disk is full")
    return error.strerror or str(error)


@contextmanager
def _writing() -> Iterator[None]:
    if sys.stdout is None:
        raise ReaderGone
    try:
        yield
    except OSError as error:
        _discard_output()
        if error.errno in _READER_GONE:
            raise ReaderGone from None
        raise Failure(_("Cannot write the result: {cause}.", cause=cause_text(error))) from None


def _discard_output() -> None:
    """Python flushes once more at exit, and would report the same fault with a traceback."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, sys.stdout.fileno())
    os.close(nowhere)
