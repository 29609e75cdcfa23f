"""A screenful of text as a value: what stands where, in which ink, and what a click on it does."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from rich import cells
from rich.cells import chop_cells, split_graphemes
from textual.geometry import Region

from yahtzee_tui.ui.styles import Ink

cell_len = lru_cache(maxsize=4096)(cells.cell_len)  # a hit runs no Python


class Span(NamedTuple):
    """Text that is never parsed as markup. `action` is the Textual action of a click on it."""

    text: str
    ink: Ink = Ink.PLAIN
    action: str = ""


Line = list[Span]
Align = Literal["left", "centre", "right"]


class Picture:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows: list[Line] = [[Span(" " * width)] for _ in range(height)]

    def put(self, x: int, y: int, *lines: Line) -> None:
        """Draw `lines` downward from (x, y), over what is there."""
        for at, line in enumerate(lines, start=y):
            if line and 0 <= at < self.height:
                left, rest = _split(self.rows[at], x)
                width = width_of(line)
                row = [*left, *line, *_split(rest, width)[1]]
                self.rows[at] = row if x + width <= self.width else fit(row, self.width)

    def put_in(self, region: Region, lines: Sequence[Line]) -> None:
        """Draw as much of `lines` as fits in `region`."""
        self.put(*region.offset, *(fit(line, region.width) for line in lines[: region.height]))

    def put_centred(self, y: int, *lines: Line) -> None:
        self.put(max(0, self.width - max(map(width_of, lines), default=0)) // 2, y, *lines)

    def action_at(self, x: int, y: int) -> str:
        rest = _split(self.rows[y], x)[1] if 0 <= y < self.height else []
        return rest[0].action if rest else ""


def width_of(line: Line) -> int:
    return sum([cell_len(span.text) for span in line])


@lru_cache(maxsize=1024)
def cut(text: str, x: int) -> tuple[str, str]:
    """`text` before and after cell `x`. A wide character or an emoji in the way becomes blank."""
    for start, end, width in split_graphemes(text)[0]:
        if x == 0:
            return text[:start], text[start:]
        if x < width:
            return text[:start] + " " * x, " " * (width - x) + text[end:]
        x -= width
    return text, ""


def shortened(text: str, width: int) -> str:
    return text if cell_len(text) <= width else cut(text, max(0, width - 1))[0] + "…"


@lru_cache(maxsize=4096)
def padded(text: str, width: int, align: Align = "left") -> str:
    """`text` in exactly `width` cells."""
    text = shortened(text, width)
    room = width - cell_len(text)
    before = {"left": 0, "centre": room // 2, "right": room}[align]
    return " " * before + text + " " * (room - before)


def fit(line: Line, width: int) -> Line:
    """`line` in exactly `width` cells."""
    room = width - width_of(line)
    if room >= 0:
        return [*line, Span(" " * room)]
    kept, rest = _split(line, width - 1)
    return [*kept, rest[0]._replace(text="…")]


def inked(line: Line, ink: Ink = Ink.PLAIN, action: str | None = None) -> Line:
    """`line` with `ink` added, and all of it doing `action` if that is given."""
    return [Span(text, own | ink, does if action is None else action) for text, own, does in line]


def joined(lines: Iterable[Line], gap: str = " ") -> Line:
    return [span for line in lines for span in (Span(gap), *line)][1:]


def beside(blocks: Sequence[Sequence[Line]], gap: str = " ") -> list[Line]:
    """Blocks of equal height, each as wide in all its lines, side by side."""
    return [joined(lines, gap) for lines in zip(*blocks, strict=True)]


def wrapped(text: str, width: int, ink: Ink = Ink.PLAIN) -> list[Line]:
    lines: list[str] = []
    for word in text.split():
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, width)
    return [[Span(line, ink)] for line in lines]


def _split(line: Line, x: int) -> tuple[Line, Line]:
    for index, span in enumerate(line):
        width = cell_len(span.text)
        if x < width:
            if x == 0:
                return line[:index], line[index:]
            left, right = (Span(half, span.ink, span.action) for half in cut(span.text, x))
            return [*line[:index], left], [right, *line[index + 1 :]]
        x -= width
    return line, []
