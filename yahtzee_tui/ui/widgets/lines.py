"""The base of the widgets that draw their own lines: dice, card, standings and charts."""

from collections.abc import Hashable, Iterator
from functools import cache, lru_cache
from itertools import groupby, zip_longest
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
    """Subclasses `draw` all their lines anew, and only those that changed are repainted."""

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.hovered: Hashable = None
        self._lines: list[Line] = []
        self._drawn_at = Size()
        self._style_for = cache(self._new_style)

    def draw(self) -> list[Line]:
        raise NotImplementedError

    def clicked(self, target: Hashable) -> None:
        """Post the message for a click on `target`."""

    def tooltip_for(self, target: Hashable) -> Content | None:
        return None

    def redraw(self) -> None:
        if self.size != self._drawn_at:
            self._drawn_at = Size()  # it is about to be painted at a new size
        elif self._drawn_at.area:
            before, self._lines = self._lines, self.draw()
            if changed := list(_changed_regions(before, self._lines, self._drawn_at.width)):
                self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_at != self.size:
            self._lines, self._drawn_at = self.draw(), self.size
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else []
        segments = [Segment(span.text, self._style_for(span.classes)) for span in line]
        strip = Strip(Segment.simplify(segments))
        return strip.adjust_cell_length(self._drawn_at.width, self._style_for(""))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._style_for.cache_clear()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._target_of(event))

    def on_leave(self) -> None:
        self._hover(None)

    def on_click(self, event: events.Click) -> None:
        if (target := self._target_of(event)) is not None:
            self.clicked(target)

    def _new_style(self, classes: str) -> Style:
        names = classes.split()
        # Textual's merged style leaves out `reverse`, which is all there is without colour.
        reverse = any(self.get_component_styles(name).text_style.reverse for name in names)
        return self.get_visual_style(*names).rich_style + Style(reverse=reverse or None)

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


def _changed_regions(before: list[Line], after: list[Line], width: int) -> Iterator[Region]:
    top = 0
    for changed, run in groupby(old != new for old, new in zip_longest(before, after)):
        height = len(list(run))
        if changed:
            yield Region(0, top, width, height)
        top += height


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
