"""Text that changes with each key. The stylesheet sets its size, so it needs no new layout."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.style import Style
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from yahtzee_tui.ui.widgets.lines import Line, LineWidget, Span


class Paragraph(NamedTuple):
    text: Content
    rank: int = 0
    """Where not all fit, those of the highest rank are left out."""


class Note(Widget):
    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self._paragraphs: Sequence[Paragraph] = ()

    def show(self, *texts: Content | Paragraph) -> None:
        paragraphs = _paragraphs(texts)
        if _as_shown(paragraphs) != _as_shown(self._paragraphs):
            self._paragraphs = paragraphs
            self.refresh()

    def holds(self, text: Content) -> bool:
        return _holds(self.size, text)

    def render(self) -> Content:
        return Content("\n").join(_fitting(self._paragraphs, self.size))


class Prompt(LineWidget):
    """A note for the board, which is several times as quick to paint: it has no frame."""

    _paragraphs: Sequence[Paragraph] = ()

    def show(self, *texts: Content | Paragraph) -> None:
        self._paragraphs = _paragraphs(texts)
        self.redraw()

    def holds(self, text: Content) -> bool:
        return _holds(self.size, text)

    def draw(self) -> list[Line]:
        texts = _fitting(self._paragraphs, self.size)
        lines = [_spans(line) for text in texts for line in _wrapped(text, self.size.width)]
        spare = self.size.height - len(lines)
        above = spare // 2 if self.styles.content_align_vertical == "middle" else 0
        return [[] for _line in range(above)] + lines

    def new_style(self, classes: str) -> Style:
        """Its spans have the styles of a Content, such as "bold $text-error"."""
        return (self.visual_style + self.app.stylesheet.parse_style(classes)).rich_style


def _paragraphs(texts: Iterable[Content | Paragraph]) -> list[Paragraph]:
    return [Paragraph(text) if isinstance(text, Content) else text for text in texts]


def _holds(size: Size, text: Content) -> bool:
    return not size.width or len(_wrapped(text, size.width)) <= size.height


def _fitting(paragraphs: Sequence[Paragraph], size: Size) -> list[Content]:
    width, room = size
    shown: set[int] = set()
    for number, paragraph in sorted(enumerate(paragraphs), key=lambda each: each[1].rank):
        height = len(_wrapped(paragraph.text, width))
        if height <= room or not shown:
            shown.add(number)
            room -= height
    return [paragraphs[number].text for number in sorted(shown)]


def _wrapped(text: Content, width: int) -> list[Content]:
    if text.cell_length <= width and "\n" not in text.plain:
        return [text]
    return text.wrap(max(1, width))


def _spans(line: Content) -> Line:
    cuts = sorted({0, len(line), *(at for span in line.spans for at in (span.start, span.end))})
    return [
        Span(
            line.plain[start:end],
            " ".join(str(span.style) for span in line.spans if span.start <= start < span.end),
        )
        for start, end in pairwise(cuts)
    ]


def _as_shown(paragraphs: Sequence[Paragraph]) -> list[object]:
    """Two Contents are equal if their letters are, whatever their styles."""
    return [(text.plain, text.spans, rank) for text, rank in paragraphs]
