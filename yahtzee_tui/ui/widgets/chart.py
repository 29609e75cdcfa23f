"""A line chart in braille dots, two across and four down in each cell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from yahtzee_tui.ui.picture import Line, Span
from yahtzee_tui.ui.styles import Ink

_BRAILLE = 0x2800
_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
_ACROSS, _DOWN = 2, 4
_AXIS_WIDTH = 5
_CELLS_PER_BEAD = 4  # values this far apart are each marked: one alone would be a speck
_LEAST_RANGE = 10  # keeps a level line from looking like a storm


@dataclass(frozen=True)
class Chart:
    """`marks` stand on the values at their index. A click near the nth value runs `action(n)`."""

    values: Sequence[float]
    baseline: float | None = None
    marks: Mapping[int, Span] = field(default_factory=dict)
    cursor: int | None = None
    action: str = ""

    def lines(self, width: int, height: int) -> list[Line]:
        width -= _AXIS_WIDTH
        levels = [*self.values, *([] if self.baseline is None else [self.baseline])]
        low = min(levels)
        high = max(*levels, low + _LEAST_RANGE)
        last = max(1, len(self.values) - 1)

        def dot_row(value: float) -> int:
            return round((high - value) / (high - low) * (height * _DOWN - 1))

        points = [
            (round(index / last * (width * _ACROSS - 1)), dot_row(value))
            for index, value in enumerate(self.values)
        ]
        cells = _line_through(points)
        few = len(points) * _CELLS_PER_BEAD <= width
        beads = dict.fromkeys(range(len(points)), Span("●", Ink.ADVICE)) if few else {}
        for index, mark in {**beads, **self.marks}.items():
            cells[points[index][0] // _ACROSS, points[index][1] // _DOWN] = mark
        labels = {0: high, height - 1: low}
        baseline_row = None
        if self.baseline is not None:
            baseline_row = dot_row(self.baseline) // _DOWN
            labels[baseline_row] = self.baseline
        cursor_x = None if self.cursor is None else points[self.cursor][0] // _ACROSS

        def cell(x: int, y: int) -> Span:
            blank = "│" if x == cursor_x else "┄" if y == baseline_row else " "
            text, ink, _action = cells.get((x, y), Span(blank, Ink.FAINT))
            action = self.action and f"{self.action}({round(x / (width - 1) * last)})"
            return Span(text, ink | Ink.COLUMN if x == cursor_x else ink, action)

        return [
            [
                Span(f"{labels[y]:4.0f}┤" if y in labels else "    │", Ink.MUTED),
                *(cell(x, y) for x in range(width)),
            ]
            for y in range(height)
        ]


def _line_through(points: Sequence[tuple[int, int]]) -> dict[tuple[int, int], Span]:
    patterns: dict[tuple[int, int], int] = {}
    for (x0, y0), (x1, y1) in pairwise([points[0], *points]):
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(steps + 1):
            x, y = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
            place = x // _ACROSS, y // _DOWN
            patterns[place] = patterns.get(place, 0) | _DOTS[x % _ACROSS][y % _DOWN]
    return {place: Span(chr(_BRAILLE + dots), Ink.ADVICE) for place, dots in patterns.items()}
