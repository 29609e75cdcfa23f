"""Dice in three sizes: solid where the terminal has the colours, in outline where not."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum
from functools import cache

from yahtzee_tui.engine import Dice
from yahtzee_tui.i18n import _
from yahtzee_tui.ui.picture import Line, Span, beside, inked, padded
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.controls import HEAVY_FRAME, LIGHT_FRAME, framed

_PIPS = {
    0: ("...", "...", "..."),
    1: ("...", ".o.", "..."),
    2: ("o..", "...", "..o"),
    3: ("o..", ".o.", "..o"),
    4: ("o.o", "...", "o.o"),
    5: ("o.o", ".o.", "o.o"),
    6: ("o.o", "o.o", "o.o"),
}


class DieSize(Enum):
    SMALL = (5, 3)
    MEDIUM = (9, 5)
    LARGE = (14, 7)

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height


@cache
def die(face: int | str, size: DieSize, solid: bool, gold: bool = False) -> list[Line]:
    """A face from 1 to 6, 0 for a die that is not rolled yet, or a letter. Do not change it."""
    rows = _face_rows(face, size, solid)
    if not face or not solid:
        ink = Ink.ACCENT if gold else Ink.PLAIN if face else Ink.FAINT
        frame = HEAVY_FRAME if gold else LIGHT_FRAME
        return framed([[Span(row, ink)] for row in rows], size.width, ink, frame)
    ink, rim = (Ink.GOLD, Ink.GOLD_RIM) if gold else (Ink.DIE, Ink.DIE_RIM)
    across = size.width - 2
    return [
        [Span(f"▗{'▄' * across}▖", rim)],
        *([Span("▐", rim), Span(row, ink | Ink.STRONG), Span("▌", rim)] for row in rows),
        [Span(f"▝{'▀' * across}▘", rim)],
    ]


def _face_rows(face: int | str, size: DieSize, solid: bool) -> list[str]:
    width, height = size.width - 2, size.height - 2
    if isinstance(face, str) or size is DieSize.SMALL:
        margin = [" " * width] * (height // 2)
        return [*margin, padded(str(face), width, "centre"), *margin]
    pip = "●" if size is DieSize.MEDIUM else "██" if solid else "()"
    space = " " * len(pip)
    rows = [space.join(pip if spot == "o" else space for spot in row) for row in _PIPS[face]]
    if size is DieSize.LARGE:
        rows = [rows[0], "", rows[1], "", rows[2]]
    return [padded(row, width, "centre") for row in rows]


def lettered(text: str, size: DieSize, solid: bool, gold: Collection[int] = ()) -> list[Line]:
    """A word or a number, a character to a die."""
    return beside([die(letter, size, solid, at in gold) for at, letter in enumerate(text)])


@dataclass(frozen=True)
class Tray:
    """The five dice on the table. A click on the nth runs `die(n)`."""

    faces: Dice
    held: Collection[int] = ()
    advised: Collection[int] = ()
    shining: Collection[int] = ()
    numbered: bool = True

    def lines(self, size: DieSize, solid: bool) -> list[Line]:
        return beside([self._column(at, size, solid) for at in range(len(self.faces))])

    def _column(self, at: int, size: DieSize, solid: bool) -> list[Line]:
        action = f"die({at})"
        drawn = die(self.faces[at], size, solid, at in self.held or at in self.shining)
        label = str(at + 1) if self.numbered else ""
        ink = Ink.ADVICE if at in self.advised else Ink.ACCENT if at in self.held else Ink.MUTED
        if at in self.held:
            label = _("{number} held", number=label)
        if at in self.advised:
            label = f"★ {label}".strip()
        caption = Span(padded(label, size.width, "centre"), ink, action)
        return [*(inked(line, Ink.UNLIT, action) for line in drawn), [caption]]
