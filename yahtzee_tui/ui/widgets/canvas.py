"""The one Textual widget: it shows a picture, and turns clicks on it into actions."""

from collections.abc import Awaitable, Callable

from rich.segment import Segment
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

    def render_line(self, y: int) -> Strip:
        look = self._look
        if look is None or y >= len(self._rows):
            return Strip.blank(self.size.width, self.rich_style)
        return Strip(
            [Segment(look.text(span.text), look.style(span.ink)) for span in self._rows[y]]
        )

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


def _lit(span: Span, action: str) -> Span:
    if span.action != action or Ink.UNLIT in span.ink:
        return span
    return span._replace(ink=span.ink | Ink.HOVER)
