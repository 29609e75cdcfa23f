"""The base of the widgets that draw their own lines: dice, card and standings."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby, zip_longest
from typing import Literal, NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import TRANSPARENT
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from yahtzee_tui.ui.shell import shell_of

_LINES_KEPT = 256  # most come back within a round


class Span(NamedTuple):
    text: str
    classes: str = ""
    """Component classes, of which a later one paints over an earlier."""
    target: Hashable = None
    """What the mouse finds here."""


Line = list[Span]


class LineWidget(Widget):
    """Subclasses `draw` all their lines anew, and only those that changed are repainted.

    It paints no padding and no border: use a margin.
    """

    def __init__(self) -> None:
        super().__init__()
        self.hovered: Hashable = None
        self._lines: list[Line] = []
        self._drawn_at = Size()
        self._strip_for = lru_cache(_LINES_KEPT)(self._new_strip)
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
        width, height = size = self.size
        if self._drawn_at != size:
            self._lines, self._drawn_at = self.draw(), size
        lines = [*self._lines, *[[]] * height][crop.y : crop.bottom]
        return [self._strip_for(width, *line).crop(*crop.column_span) for line in lines]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strip_for.cache_clear()
        self._style_for.cache_clear()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._target_of(event))

    def on_leave(self) -> None:
        self._hover(None)

    def on_click(self, event: events.Click) -> None:
        if (target := self._target_of(event)) is not None:
            self.clicked(target)

    def _new_strip(self, width: int, *line: Span) -> Strip:
        segments: list[Segment] = []
        for text, classes, _target in (*line, Span(" " * (width - width_of(line)))):
            style, last = self._style_for(classes), segments[-1].style if segments else None
            # Each change of style takes some forty bytes, so spans that look alike are joined.
            if last and (style is last or (not text.strip() and _paper(style) == _paper(last))):
                segments[-1] = Segment(segments[-1].text + text, last)
            else:
                segments.append(Segment(text, style))
        strip = Strip(shell_of(self).glyphs.apply(segments, TRANSPARENT))
        return strip.adjust_cell_length(width)

    def _new_style(self, classes: str) -> Style:
        names = classes.split()
        # Textual's merged style leaves out `reverse`, which is all there is without colour.
        reverse = any(self.get_component_styles(name).text_style.reverse for name in names)
        sample = [
            Segment(" ", self.get_visual_style(*names).rich_style + Style(reverse=reverse or None))
        ]
        for line_filter in self.get_line_filters():
            sample = line_filter.apply(sample, self.visual_style.background or TRANSPARENT)
        return sample[0].style or Style()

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


def _paper(style: Style) -> object:
    """What a space shows of it."""
    return style if style.reverse or style.underline else style.bgcolor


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


def width_of(line: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in line)


def bar(share: float, length: int, classes: str) -> Line:
    """The widget needs the component class "ruled", for the part that is not filled."""
    filled = round(share * length)
    return [Span("━" * filled, classes), Span("─" * (length - filled), "ruled")]
