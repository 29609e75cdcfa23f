"""The top line and the line of keys, which every page has."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual.message import Message
from textual.reactive import var

from yahtzee_tui.i18n import _
from yahtzee_tui.ui.players import PLAYER_CLASSES
from yahtzee_tui.ui.widgets.lines import Line, LineWidget, Span, fitted, width_of

_NAME = Span("Yahtzee", "key")
_MORE = "…"


class TopBar(LineWidget):
    """Where room is short, the aside goes first, then the game's name, and then the gaps."""

    COMPONENT_CLASSES: ClassVar = {"key", "strong", "muted", "alarm", *PLAYER_CLASSES}

    parts: var[tuple[Span, ...]] = var(())
    aside = var("")
    warning = var("", toggle_class="-warning")
    """A second line, for as long as something is wrong."""

    def watch_parts(self) -> None:
        self.redraw()

    def watch_aside(self) -> None:
        self.redraw()

    def watch_warning(self) -> None:
        self.redraw()

    def draw(self) -> list[Line]:
        width = self.size.width - 2
        for parts, gap in (([_NAME, *self.parts], 3), (self.parts, 3), (self.parts, 2)):
            line = [span for part in parts for span in (Span(" " * gap), part)][1:]
            if width_of(line) <= width:
                break
        spare = width - width_of(line)
        if spare < 0:
            longest = max(line, key=lambda span: cell_len(span.text))
            cut = longest._replace(text=fitted(longest.text, cell_len(longest.text) + spare))
            line[line.index(longest)] = cut
        elif spare > cell_len(self.aside) + 1:
            line.append(Span(fitted(self.aside, spare, "right"), "muted"))
        return [[Span(" "), *line], [Span(fitted(f" ! {self.warning}", width + 2), "alarm")]]


class Hint(NamedTuple):
    key: str
    label: str
    action: str = ""
    """What a click runs. A range of keys has none."""
    spare: bool = False
    """Idle now, or shown elsewhere on the screen, and so the first to be left out."""


class KeyBar(LineWidget):
    """The keys that fit. If any that can be clicked does not, the last one lists them all."""

    COMPONENT_CLASSES: ClassVar = {"key", "muted", "hovered"}

    hints: var[tuple[Hint, ...]] = var(())

    @dataclass
    class Clicked(Message):
        """On a key in the line."""

        action: str

    def watch_hints(self) -> None:
        self.redraw()

    def clicked(self, target: Hashable) -> None:
        self.post_message(self.Clicked(str(target)))

    def draw(self) -> list[Line]:
        return [_key_line(_fitting(self.hints, self.size.width, _("more")), self.hovered)]


@lru_cache(maxsize=32)
def _fitting(hints: tuple[Hint, ...], width: int, more_label: str) -> list[Hint]:
    shown = list(hints)
    more: list[Hint] = []
    needed_most_first = sorted(hints, key=lambda hint: hint.spare)
    for hint in reversed(needed_most_first):
        if width_of(_key_line(shown + more)) <= width:
            break
        shown.remove(hint)
        if hint.action:
            more = [Hint(_MORE, more_label, "more")]
    return shown + more


def _key_line(hints: list[Hint], hovered: Hashable = None) -> Line:
    line = []
    for hint in hints:
        lit = " hovered" if hint.action == hovered else ""
        target = hint.action or None
        line.append(Span(f" {hint.key} ", f"key{lit}", target))
        line.append(Span(f"{hint.label} ", f"muted{lit}", target))
    return line
