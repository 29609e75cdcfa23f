"""Dice in three sizes: solid where the terminal has the colours, in outline where not."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache

from yahtzee_tui.engine import Dice
from yahtzee_tui.i18n import _
from yahtzee_tui.ui.picture import Line, Span, beside, inked, padded
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.controls import HEAVY_FRAME, LIGHT_FRAME, framed

_PIPS = {
    1: ("...", ".o.", "..."),
    2: ("o..", "...", "..o"),
    3: ("o..", ".o.", "..o"),
    4: ("o.o", "...", "o.o"),
    5: ("o.o", ".o.", "o.o"),
    6: ("o.o", "o.o", "o.o"),
}
_INKS = {  # of the face and the rim, by whether the die is solid and whether it is gold
    (True, True): (Ink.GOLD, Ink.GOLD_RIM),
    (True, False): (Ink.DIE, Ink.DIE_RIM),
    (False, True): (Ink.ACCENT, Ink.ACCENT),
    (False, False): (Ink.PLAIN, Ink.PLAIN),
}


class DieSize(Enum):
    SMALL = (5, 3)
    MEDIUM = (9, 5)
    LARGE = (14, 7)

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height


@cache
def die(face: int, size: DieSize, solid: bool, gold: bool = False) -> list[Line]:
    """A face from 1 to 6, or 0 for a die that is not rolled yet. The result is shared."""
    if not face:
        return framed([[]] * (size.height - 2), size.width, Ink.FAINT)
    return die_showing(_face_rows(face, size, solid), size, solid, gold)


def die_showing(rows: Sequence[str], size: DieSize, solid: bool, gold: bool) -> list[Line]:
    """A solid die is whole cells of background: half blocks leave seams in many fonts."""
    face, rim = _INKS[solid, gold]
    lines = [[Span(padded(row, size.width - 2, "centre"), face)] for row in rows]
    return framed(lines, size.width, rim, HEAVY_FRAME if gold else LIGHT_FRAME)


def _face_rows(face: int, size: DieSize, solid: bool) -> list[str]:
    if size is DieSize.SMALL:
        return [str(face)]
    pip = "●" if size is DieSize.MEDIUM else "██" if solid else "()"
    space = " " * len(pip)
    rows = [space.join(pip if spot == "o" else space for spot in row) for row in _PIPS[face]]
    return rows if size is DieSize.MEDIUM else [rows[0], "", rows[1], "", rows[2]]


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
