"""Text that changes with each key. The stylesheet sets its size, so it needs no new layout."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.style import Style
from textual.content import Content

from yahtzee_tui.ui.widgets.lines import Line, LineWidget, Span


class Paragraph(NamedTuple):
    text: Content
    rank: int = 0
    """Where not all fit, those of the highest rank are left out."""


class Note(LineWidget):
    _paragraphs: Sequence[Paragraph] = ()

    def show(self, *texts: Content | Paragraph) -> None:
        self._paragraphs = [
            Paragraph(each) if isinstance(each, Content) else each for each in texts
        ]
        self.redraw()

    def holds(self, text: Content) -> bool:
        return not self.size.width or len(self._wrapped(text)) <= self.size.height

    def draw(self) -> list[Line]:
        room, shown = self.size.height, dict[int, list[Content]]()
        for at, paragraph in sorted(enumerate(self._paragraphs), key=lambda each: each[1].rank):
            lines = self._wrapped(paragraph.text)
            if len(lines) <= room or not shown:
                shown[at] = lines
                room -= len(lines)
        above = {"top": 0, "middle": room // 2, "bottom": room}[self.styles.content_align_vertical]
        blank: list[Line] = [[] for _line in range(above)]
        return blank + [_spans(line) for at in sorted(shown) for line in shown[at]]

    def new_style(self, classes: str) -> Style:
        """Its spans have the styles of a Content, such as "bold $text-error"."""
        return (self.visual_style + self.app.stylesheet.parse_style(classes)).rich_style

    def _wrapped(self, text: Content) -> list[Content]:
        if text.cell_length <= self.size.width and "\n" not in text.plain:
            return [text]
        return text.wrap(max(1, self.size.width))


def _spans(line: Content) -> Line:
    cuts = sorted({0, len(line), *(at for span in line.spans for at in (span.start, span.end))})
    return [
        Span(
            line.plain[start:end],
            " ".join(str(span.style) for span in line.spans if span.start <= start < span.end),
        )
        for start, end in pairwise(cuts)
    ]
