"""The base of the widgets that draw their own lines: dice, card, standings and the two bars."""

from collections.abc import Hashable
from functools import lru_cache
from itertools import zip_longest
from typing import Literal, NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget


class Span(NamedTuple):
    text: str
    classes: str = ""
    """Component classes, of which a later one paints over an earlier."""
    target: Hashable = None
    """What the mouse finds here."""


Line = list[Span]


class LineWidget(Widget):
    """Subclasses `draw` all their lines anew, and only those that changed are repainted.

    It paints no padding and no border, which would cost each key a millisecond: use a margin.
    """

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.hovered: Hashable = None
        self._lines: list[Line] = []
        self._drawn_at = self.size
        self._strips: dict[int, Strip] = {}
        self._span_styles: dict[str, Style] = {}

    def draw(self) -> list[Line]:
        raise NotImplementedError

    def clicked(self, target: Hashable) -> None:
        """Post the message for a click on `target`."""

    def tooltip_for(self, target: Hashable) -> Content | None:
        return None

    def redraw(self) -> None:
        if (size := self.size) != self._drawn_at:
            self._drawn_at = Size()  # it is hidden, or about to be painted at a new size
        elif size.area:
            before, self._lines = self._lines, self.draw()
            pairs = enumerate(zip_longest(before, self._lines))
            if changed := [y for y, (old, new) in pairs if old != new]:
                self._strips = {y: strip for y, strip in self._strips.items() if y not in changed}
                self.refresh(*(Region(0, y, size.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_at != (size := self.size):
            self._lines, self._drawn_at, self._strips = self.draw(), size, {}
        if missing := [y for y in crop.line_range if y not in self._strips]:
            filters, background = self.get_line_filters(), self.background_colors[1]
            for y in missing:
                segments = self._segments(y)
                for line_filter in filters:
                    segments = line_filter.apply(segments, background)
                self._strips[y] = Strip(segments, size.width)
        return [self._strips[y].crop(crop.x, crop.right) for y in crop.line_range]

    def _segments(self, y: int) -> list[Segment]:
        line = self._lines[y] if y < len(self._lines) else []
        segments = [Segment(text, self._style(classes)) for text, classes, _target in line if text]
        spare = self._drawn_at.width - cell_len("".join([span.text for span in line]))
        if spare < 0:
            return Segment.adjust_line_length(segments, self._drawn_at.width)
        return [*segments, Segment(" " * spare, self._style(""))] if spare else segments

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._span_styles.clear()
        self._strips.clear()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._target_of(event))

    def on_leave(self) -> None:
        self._hover(None)

    def on_click(self, event: events.Click) -> None:
        if (target := self._target_of(event)) is not None:
            self.clicked(target)

    def _hover(self, target: Hashable) -> None:
        if target != self.hovered:
            self.hovered, self.tooltip = target, self.tooltip_for(target)
            self.redraw()

    def _target_of(self, event: events.MouseEvent) -> Hashable:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self._lines):
            return None
        end = 0
        for span in self._lines[offset.y]:
            end += cell_len(span.text)
            if offset.x < end:
                return span.target
        return None

    def _style(self, classes: str) -> Style:
        if classes not in self._span_styles:
            names = classes.split()
            # Textual's merged style leaves out `reverse`, which is all there is without colour.
            reverse = any(self.get_component_styles(name).text_style.reverse for name in names)
            merged = self.get_visual_style(*names).rich_style
            self._span_styles[classes] = merged + Style(reverse=reverse or None)
        return self._span_styles[classes]


@lru_cache(maxsize=2048)
def fitted(text: str, width: int, align: Literal["left", "centre", "right"] = "left") -> str:
    """`text` in exactly `width` cells."""
    spare = width - cell_len(text)
    if spare < 0:
        return set_cell_size(text, width - 1) + "…" if width > 0 else ""
    before = {"left": 0, "centre": spare // 2, "right": spare}[align]
    return " " * before + text + " " * (spare - before)


def width_of(line: Line) -> int:
    return sum(cell_len(span.text) for span in line)


def bar(share: float, length: int, classes: str) -> Line:
    """The widget needs the component class "ruled", for the part that is not filled."""
    filled = round(share * length)
    return [Span("━" * filled, classes), Span("─" * (length - filled), "ruled")]
