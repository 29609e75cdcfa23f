"""Text that changes with each key. The stylesheet sets its size, so it needs no new layout."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content
from textual.widget import Widget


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
        paragraphs = [Paragraph(text) if isinstance(text, Content) else text for text in texts]
        if _as_shown(paragraphs) != _as_shown(self._paragraphs):
            self._paragraphs = paragraphs
            self.refresh()

    def holds(self, text: Content) -> bool:
        width, height = self.size
        return not width or _height(text, width) <= height

    def render(self) -> Content:
        width, room = self.size
        shown: set[int] = set()
        for number, paragraph in sorted(enumerate(self._paragraphs), key=lambda each: each[1].rank):
            height = _height(paragraph.text, width)
            if height <= room or not shown:
                shown.add(number)
                room -= height
        return Content("\n").join(self._paragraphs[number].text for number in sorted(shown))


def _height(text: Content, width: int) -> int:
    if text.cell_length <= width and "\n" not in text.plain:
        return 1
    return len(text.wrap(max(1, width)))


def _as_shown(paragraphs: Sequence[Paragraph]) -> list[object]:
    """Two Contents are equal if their letters are, whatever their styles."""
    return [(text.plain, text.spans, rank) for text, rank in paragraphs]
