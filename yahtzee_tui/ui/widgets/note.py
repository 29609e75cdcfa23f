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
        self._paragraphs: Sequence[Paragraph] = ()

    def show(self, *texts: Content | Paragraph) -> None:
        paragraphs = [Paragraph(text) if isinstance(text, Content) else text for text in texts]
        if _as_shown(paragraphs) != _as_shown(self._paragraphs):
            self._paragraphs = paragraphs
            self.refresh()

    def holds(self, text: Content) -> bool:
        return not self.size.area or self._height_of(text) <= self.size.height

    def render(self) -> Content:
        room = self.size.height
        shown: set[int] = set()
        for number, paragraph in sorted(enumerate(self._paragraphs), key=lambda each: each[1].rank):
            height = self._height_of(paragraph.text)
            if height <= room or not shown:
                shown.add(number)
                room -= height
        return Content("\n").join(self._paragraphs[number].text for number in sorted(shown))

    def _height_of(self, text: Content) -> int:
        if text.cell_length <= self.size.width and "\n" not in text.plain:
            return 1
        return len(text.wrap(max(1, self.size.width)))


def _as_shown(paragraphs: Sequence[Paragraph]) -> list[object]:
    """Two Contents are equal if their letters are, whatever their styles."""
    return [(text.plain, text.spans, rank) for text, rank in paragraphs]
