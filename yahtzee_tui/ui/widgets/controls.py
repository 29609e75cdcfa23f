"""Buttons, choosers, tabs, bars and frames."""

from collections.abc import Sequence
from typing import TypeVar

from yahtzee_tui.i18n import _
from yahtzee_tui.ui.picture import Line, Span, cell_len, fit, inked, joined, padded
from yahtzee_tui.ui.styles import Ink

T = TypeVar("T")

LIGHT_FRAME = "╭─╮│╰╯"
HEAVY_FRAME = "┏━┓┃┗┛"


def framed(lines: Sequence[Line], width: int, ink: Ink, frame: str = LIGHT_FRAME) -> list[Line]:
    """`lines` in a frame that is `width` wide on the outside."""
    top_left, across, top_right, side, bottom_left, bottom_right = tuple(frame)
    rule = across * (width - 2)
    return [
        [Span(top_left + rule + top_right, ink)],
        *([Span(side, ink), *fit(line, width - 2), Span(side, ink)] for line in lines),
        [Span(bottom_left + rule + bottom_right, ink)],
    ]


def button(
    label: str, action: str, width: int, ink: Ink, focused: bool = False, key: str | None = None
) -> list[Line]:
    """Three rows high, with the key that does the same set into its rim."""
    face = Span(padded(label, width - 2, "centre"), ink | Ink.FOCUS if focused else ink)
    rim = (ink or Ink.FAINT) | Ink.UNLIT
    lines = framed([[face]], width, rim, HEAVY_FRAME if focused else LIGHT_FRAME)
    if key:
        top, keycap = lines[0][0].text, Span(f" {key} ", Ink.ACCENT | Ink.UNLIT)
        lines[0] = [Span(top[:2], rim), keycap, Span(top[2 + len(keycap.text) :], rim)]
    return [inked(line, action=action) for line in lines]


def chip(label: str, action: str, key: str = "", focused: bool = False) -> Line:
    """A button one row high, with the key that does the same."""
    keycap = [Span(f"{key} ", Ink.ACCENT)] if key else []
    line = [Span("▸" if focused else " "), *keycap, Span(f"{label} ")]
    return inked(line, Ink.CHIP | Ink.FOCUS if focused else Ink.CHIP, action)


def chooser(value: str, width: int, action: str, focused: bool = False) -> Line:
    """One of several values. `action` goes to the next; with a last argument of -1, back."""
    line = [
        Span("‹ ", Ink.MUTED, backward(action)),
        Span(padded(value, width - 4, "centre"), action=action),
        Span(" ›", Ink.MUTED, action),
    ]
    return inked(line, Ink.FOCUS) if focused else line


def backward(action: str) -> str:
    name, _bracket, arguments = action.removesuffix(")").partition("(")
    return f"{name}({arguments}, -1)" if arguments else f"{name}(-1)"


def cycled(values: Sequence[T], current: T, step: int) -> T:
    return values[(values.index(current) + step) % len(values)]


def tabs(labels: Sequence[str], current: int, action: str) -> Line:
    """A click on the nth runs `action(n)`."""
    return joined(
        [
            Span(f"▸{label} ", Ink.FOCUS, f"{action}({index})")
            if index == current
            else Span(f" {label} ", Ink.CHIP, f"{action}({index})")
        ]
        for index, label in enumerate(labels)
    )


def bar(share: float, width: int, ink: Ink) -> Line:
    filled = round(share * width)
    return [Span("━" * filled, ink), Span("┄" * (width - filled), Ink.FAINT)]


def heading(text: str, width: int) -> Line:
    return [Span(f"{text} ", Ink.ACCENT), Span("─" * (width - cell_len(text) - 1), Ink.FAINT)]


def solving(share: float, width: int) -> list[Line]:
    """What stands in for anything that waits for the coach's table."""
    if not share:
        return [[Span(_("The coach is getting ready..."), Ink.ADVICE)]]
    return [
        [Span(_("The coach is solving these rules. It does that only once."), Ink.ADVICE)],
        [*bar(share, min(width - 5, 50), Ink.ADVICE), Span(f" {share:.0%}", Ink.ADVICE)],
    ]


def pager(first: int, rows: int, count: int) -> Line:
    """For a list of more than one page. A click on an arrow runs `move(rows)`, or back."""
    if count <= rows:
        return []
    shown = _(
        "{first}-{last} of {count}", first=first + 1, last=min(first + rows, count), count=count
    )
    return [
        *chip("‹", f"move({-rows})"),
        Span(f" {shown} ", Ink.MUTED),
        *chip("›", f"move({rows})"),
    ]
