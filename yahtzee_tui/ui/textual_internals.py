"""Every use of a private name of Textual's. `test_textual_internals.py` holds each to its word."""

from collections.abc import Iterable

from textual._xterm_parser import XTermParser
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

LONGEST_SEQUENCE = 32
"""Textual gives up on a longer escape sequence, and takes its characters for keys."""


def repaint(widget: Widget, regions: Iterable[Region]) -> None:
    """`widget.refresh`, without its two messages, for a widget that keeps its own lines."""
    if widget.display and widget.is_attached:
        screen = widget.screen
        widget._repaint_regions.update(regions)
        widget._repaint_required = False
        screen._dirty_widgets.add(widget)
        screen.check_idle()


def paint_now(screen: Screen[None]) -> None:
    """Send what has changed to the terminal, without the detour by the screen's timer."""
    if screen.is_active:
        screen._on_timer_update()


class SequenceParser:
    """Textual's reading of escape sequences, without its timeouts."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def feed(self, text: str) -> list[Message]:
        """The messages that `text` completes. A sequence that is unknown is never complete."""
        return list(self._parser.feed(text))

    def finish(self) -> list[Message]:
        """Take what is incomplete for keys: the Escape key, or a key pressed with Alt."""
        return list(self._parser.feed(""))
