"""The one Textual widget: it shows a picture, and turns clicks on it into actions."""

from collections.abc import Awaitable, Callable
from functools import cache, lru_cache

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from yahtzee_tui.ui.picture import Line, Picture, Span
from yahtzee_tui.ui.styles import Ink, Look

_LEFT_BUTTON = 1


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"

    def __init__(self, clicked: Callable[[str, bool], Awaitable[None]]) -> None:
        """`clicked` gets the action under each click, and whether the click is a repeated one."""
        super().__init__()
        self._clicked = clicked
        self.picture = Picture(0, 0)
        self._look: Look | None = None
        self._pointer: Offset | None = None
        self._rows: list[Line] = []

    def show(self, picture: Picture, look: Look) -> None:
        if look != self._look:
            self._rows = []
        self.picture, self._look = picture, look
        self._repaint_changes()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Past Textual's borders, padding and filters: the canvas has none, and they cost time."""
        return [self.render_line(y).crop(*crop.column_span) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        look = self._look
        if look is None or y >= len(self._rows):
            return Strip.blank(self.size.width, self.rich_style)
        return _strip(tuple(self._rows[y]), look, self.picture.width)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._pointer = event.offset
        self._repaint_changes()

    def on_leave(self) -> None:
        self._pointer = None
        self._repaint_changes()

    async def on_click(self, event: events.Click) -> None:
        if event.button <= _LEFT_BUTTON:
            await self._clicked(self.picture.action_at(event.x, event.y), event.chain > 1)

    def _repaint_changes(self) -> None:
        """All that one click would act on lights up together. Only rows that differ are sent."""
        pointed_at = self.picture.action_at(*self._pointer) if self._pointer is not None else ""
        before, self._rows = self._rows, self.picture.rows
        if pointed_at:
            self._rows = [[_lit(span, pointed_at) for span in row] for row in self._rows]
        if len(before) != len(self._rows):
            self.refresh()
        elif changed := [y for y, row in enumerate(self._rows) if row != before[y]]:
            self.refresh(*(Region(0, y, self.picture.width, 1) for y in changed))


@lru_cache(maxsize=256)
def _strip(row: tuple[Span, ...], look: Look, width: int) -> Strip:
    """Neighbours that look alike are sent as one, for each change of style costs some 40 bytes."""
    runs: list[tuple[str, Style]] = []
    for text, ink, _action in row:
        style = look.style(ink)
        if runs and (
            style == runs[-1][1] or (not text.strip() and _same_spaces(style, runs[-1][1]))
        ):
            runs[-1] = runs[-1][0] + text, runs[-1][1]
        else:
            runs.append((text, style))
    return Strip([Segment(look.text(text), style) for text, style in runs], width)


@cache
def _same_spaces(*styles: Style) -> bool:
    """Whether a space looks the same in all of these."""
    marked = any(style.reverse or style.underline for style in styles)
    return not marked and len({style.bgcolor for style in styles}) == 1


def _lit(span: Span, action: str) -> Span:
    if span.action != action or Ink.UNLIT in span.ink:
        return span
    return span._replace(ink=span.ink | Ink.HOVER)
