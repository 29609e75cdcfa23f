"""Charts: lines in braille dots, or a lane of bars for each curve where lines would tangle."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from yahtzee_tui.ui.shell import shell_of

_BRAILLE = 0x2800
_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
_ACROSS, _DOWN = 2, 4
_AXIS_WIDTH = 5
_CELLS_PER_BEAD = 4  # values this far apart are each marked: one alone would be a speck
_LEAST_RANGE = 10  # keeps a level line from looking like a storm
_ROWS_FOR_TICKS = 6
_BARS, _PLAIN_BARS = " ▁▂▃▄▅▆▇█", " __..oo##"
_EIGHTHS = len(_BARS) - 1

Point = tuple[int, int]
Cell = tuple[str, str]
"""A character, and its style."""


class Curve(NamedTuple):
    values: Sequence[float | None]
    """None leaves a gap."""
    style: str = "$text-accent"
    label: str = ""
    """Written beside the line where there is most room, so that colour is not its only sign."""


class Mark(NamedTuple):
    """A symbol that stands at `value`, over the values with the index `at`."""

    at: int
    value: float
    symbol: str
    style: str = "bold"
    curve: int = 0


@dataclass(frozen=True)
class Plot:
    curves: Sequence[Curve] = ()
    """A later one lies over an earlier."""
    baseline: float | None = None
    marks: Sequence[Mark] = ()
    cursor: int | None = None
    scale: tuple[float, float] | None = None
    """From the bottom to the top. By default, what the values need."""
    unit: str = ""
    ticks: Mapping[int, str] = field(default_factory=dict)
    """Labels under the values at these indexes, as far as there is room."""
    lanes: bool = False
    """Each curve has rows of its own, with its label at their left."""

    @property
    def last_index(self) -> int:
        return max((len(curve.values) - 1 for curve in self.curves), default=0)


class Chart(Widget):
    """Set `plot`, and give it a height."""

    plot = reactive(Plot())

    @dataclass
    class Clicked(Message):
        index: int
        """That of the values nearest to the click."""

    def render(self) -> Content:
        plot, width, height = self.plot, self.size.width - self._margin, self.size.height
        if width < 1 or not height or not plot.curves:
            return Content()
        ticked = bool(plot.ticks) and height > (len(plot.curves) if plot.lanes else _ROWS_FOR_TICKS)
        if plot.lanes:
            bars = _PLAIN_BARS if shell_of(self).glyphs.plain else _BARS
            lines = list(_lanes(plot, self._margin, width, height - ticked, bars))
        else:
            lines = _Paper(plot, width, height - ticked).lines()
        if ticked:
            lines.append(Content.styled(" " * self._margin + _ticks(plot, width), "$text-disabled"))
        return Content("\n").join(lines)

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            share = max(offset.x - self._margin, 0) / max(self.size.width - self._margin - 1, 1)
            self.post_message(self.Clicked(round(share * self.plot.last_index)))

    @property
    def _margin(self) -> int:
        labels = (cell_len(curve.label) + 1 for curve in self.plot.curves)
        return max(labels) if self.plot.lanes else _AXIS_WIDTH


def _column(plot: Plot, index: int, width: int) -> int:
    return round(index / max(plot.last_index, 1) * (width - 1))


def _ticks(plot: Plot, width: int) -> str:
    text = ""
    for index, label in sorted(plot.ticks.items()):
        x = min(_column(plot, index, width), width - len(label))
        if not text or x > len(text):
            text = text.ljust(x) + label
    return text


def _lanes(plot: Plot, margin: int, width: int, height: int, bars: str) -> Iterator[Content]:
    low, high = plot.scale or _scale_for(plot)
    rows = max(1, height // len(plot.curves))
    indexes = [round(x / max(width - 1, 1) * plot.last_index) for x in range(width)]
    cursor = None if plot.cursor is None else _column(plot, plot.cursor, width)

    def cell(curve: Curve, x: int, row: int) -> Cell:
        eighths = 0
        if (value := curve.values[indexes[x]]) is not None:
            # The top stays open, so that a full lane does not run into the one above.
            eighths = 1 + round((value - low) / (high - low) * (rows * _EIGHTHS - 2))
        bar = bars[min(max(eighths - row * _EIGHTHS, 0), _EIGHTHS)]
        return ("│", "bold") if x == cursor else (bar, curve.style)

    for number, curve in enumerate(plot.curves):
        for row in reversed(range(rows)):
            cells = [cell(curve, x, row) for x in range(width)]
            for mark in plot.marks:
                above_bar = min(int((mark.value - low) / (high - low) * rows) + 1, rows - 1)
                if mark.curve == number and row == above_bar:
                    cells[_column(plot, mark.at, width)] = mark.symbol, mark.style
            label = Content.styled("" if row else curve.label, f"bold {curve.style}")
            yield Content.assemble(label.pad_right(margin - label.cell_length), *cells)


class _Paper:
    """A plot as lines, on this many cells of two dots across and four down."""

    def __init__(self, plot: Plot, width: int, height: int) -> None:
        self._plot, self._width, self._height = plot, width, height
        self._low, self._high = plot.scale or _scale_for(plot)
        self._patterns: dict[Point, int] = {}
        self._cells: dict[Point, Cell] = {}
        traces = [self._trace(curve) for curve in plot.curves]
        for mark in [*self._beads(), *plot.marks]:
            self._cells[self._cell_at(mark.at, mark.value)] = mark.symbol, mark.style
        for curve, trace in reversed(list(zip(plot.curves, traces, strict=True))):
            if curve.label:
                others = {cell for other in traces if other is not trace for cell in other}
                self._write_label(curve, trace, others)

    def lines(self) -> list[Content]:
        plot = self._plot
        levels = {0: self._high, self._height - 1: self._low}
        baseline_y = cursor_x = None
        if plot.baseline is not None:
            baseline_y = self._cell_at(0, plot.baseline)[1]
            levels[baseline_y] = plot.baseline
        if plot.cursor is not None:
            cursor_x = self._cell_at(plot.cursor, self._low)[0]

        def line(y: int) -> Content:
            axis = f"{levels[y]:.0f}{plot.unit}┤" if y in levels else "│"
            blank = "┄" if y == baseline_y else " ", "$border-blurred"
            cells = (
                self._cells.get((x, y), ("│", "$text-muted") if x == cursor_x else blank)
                for x in range(self._width)
            )
            return Content.assemble((axis.rjust(_AXIS_WIDTH), "$text-muted"), *cells).simplify()

        return [line(y) for y in range(self._height)]

    def _dot_at(self, index: int, value: float) -> Point:
        across = index / max(self._plot.last_index, 1)
        down = (self._high - value) / (self._high - self._low)
        return round(across * (self._width * _ACROSS - 1)), round(down * (self._height * _DOWN - 1))

    def _cell_at(self, index: int, value: float) -> Point:
        x, y = self._dot_at(index, value)
        return x // _ACROSS, y // _DOWN

    def _trace(self, curve: Curve) -> set[Point]:
        """Draw `curve`, and return the cells that it passes through."""
        dots = [
            None if value is None else self._dot_at(index, value)
            for index, value in enumerate(curve.values)
        ]
        trace = set()
        for start, end in pairwise([None, *dots]):
            for x, y in _dots_between(start or end, end) if end else ():
                cell = x // _ACROSS, y // _DOWN
                self._patterns[cell] = self._patterns.get(cell, 0) | _DOTS[x % _ACROSS][y % _DOWN]
                trace.add(cell)
        for cell in trace:
            self._cells[cell] = chr(_BRAILLE + self._patterns[cell]), curve.style
        return trace

    def _beads(self) -> list[Mark]:
        curve, *others = self._plot.curves
        if others or len(curve.values) * _CELLS_PER_BEAD > self._width:
            return []
        return [
            Mark(index, value, "●", curve.style)
            for index, value in enumerate(curve.values)
            if value is not None
        ]

    def _write_label(self, curve: Curve, own: set[Point], others: set[Point]) -> None:
        """Beside its `own` cells, as far from the `others` as can be; in a tangle, not at all."""
        length = cell_len(curve.label)

        def is_free(x: int, y: int) -> bool:
            inside = x in range(self._width - length + 1) and y in range(self._height)
            return inside and not any(
                (x + step, y) in self._cells for step in range(-1, length + 1)
            )

        def room(x: int, y: int) -> int:
            column = (row for row in range(self._height) if (x, row) in others)
            return min((abs(y - row) for row in column), default=self._height)

        places = [
            (room(x, y + side), x - length // 2, y + side)
            for x, y in own - others
            for side in (-1, 1)
            if is_free(x - length // 2, y + side)
        ]
        if places:
            _room, x, y = max(places)
            for step in range(length):
                self._cells[x + step, y] = "" if step else curve.label, curve.style


def _scale_for(plot: Plot) -> tuple[float, float]:
    values = [plot.baseline, *(value for curve in plot.curves for value in curve.values)]
    levels = [value for value in values if value is not None] or [0]
    return min(levels), max(*levels, min(levels) + _LEAST_RANGE)


def _dots_between(start: Point, end: Point) -> Iterator[Point]:
    (x0, y0), (x1, y1) = start, end
    steps = max(abs(x1 - x0), abs(y1 - y0), 1)
    for step in range(steps + 1):
        yield round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
