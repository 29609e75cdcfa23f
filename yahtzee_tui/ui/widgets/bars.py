"""The top and bottom lines of every screen."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from yahtzee_tui.ui.picture import Line, Span, fit, inked, joined, width_of
from yahtzee_tui.ui.styles import Ink


class Hint(NamedTuple):
    """A key in the footer. Where not all fit, the last `spare` ones are left out.

    A key is spare if it does nothing just now, or if the screen shows it elsewhere too.
    """

    key: str
    label: str
    action: str = ""
    spare: bool = False


def top_bar(parts: Sequence[Span], aside: str, width: int) -> Line:
    """The game's name and `parts`, with `aside` at the right if there is room for it."""
    items = [[Span(" Yahtzee", Ink.ACCENT)], *([part] for part in parts)]
    right = [Span(f"  {aside} ", Ink.MUTED)]
    for gap in ("    ", "  "):
        left = joined(items, gap)
        if width_of(left + right) <= width:
            return inked(fit(left, width - width_of(right)) + right, Ink.BAR)
    return inked(fit(left, width), Ink.BAR)


@lru_cache(maxsize=16)
def footer(hints: tuple[Hint, ...], width: int) -> Line:
    shown = list(hints)
    for hint in reversed(hints):
        if hint.spare and width_of(_hint_line(shown, "  ")) > width:
            shown.remove(hint)
    lines = [_hint_line(shown, gap) for gap in ("   ", "  ", " ")]
    line = next((line for line in lines if width_of(line) <= width), lines[-1])
    return inked(fit(line, width), Ink.BAR)


def _hint_line(hints: Sequence[Hint], gap: str) -> Line:
    items = (
        [Span(hint.key, Ink.ACCENT, hint.action), Span(f" {hint.label}", action=hint.action)]
        for hint in hints
    )
    return [Span(" "), *joined(items, gap)]
