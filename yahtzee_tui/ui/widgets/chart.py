"""A line chart in braille dots, two across and four down in each cell."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual import events
from textual.message import Message
from textual.reactive import var

from yahtzee_tui.ui.players import PLAYER_CLASSES
from yahtzee_tui.ui.widgets.lines import Line, LineWidget, Span

_BRAILLE = 0x2800
_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
_ACROSS, _DOWN = 2, 4
_AXIS_WIDTH = 5
_CELLS_PER_BEAD = 4  # values this far apart are each marked: one alone would be a speck
_LEAST_RANGE = 10  # keeps a level line from looking like a storm
_ROWS_FOR_TICKS = 6

Point = tuple[int, int]


class Curve(NamedTuple):
    values: Sequence[float | None]
    """None leaves a gap."""
    classes: str = "advice"
    label: str = ""
    """Written beside the line where there is most room, so that colour is not its only sign."""


class Mark(NamedTuple):
    """A symbol that stands at `value`, over the values with the index `at`."""

    at: int
    value: float
    symbol: str
    classes: str = "strong"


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

    @property
    def last_index(self) -> int:
        return max((len(curve.values) - 1 for curve in self.curves), default=0)


class Chart(LineWidget):
    """Set `plot`, and give it a height."""

    COMPONENT_CLASSES: ClassVar = {
        *("advice", "good", "bad", "strong", "muted", "faint", "ruled", "tab"),
        *PLAYER_CLASSES,
    }

    plot = var(Plot(), init=False)

    @dataclass
    class Clicked(Message):
        index: int
        """That of the values nearest to the click."""

    def __init__(self, plot: Plot | None = None, id: str | None = None) -> None:
        super().__init__(id=id)
        self.set_reactive(Chart.plot, plot or Plot())

    def watch_plot(self) -> None:
        self.redraw()

    def draw(self) -> list[Line]:
        plot, (width, height) = self.plot, self.size
        if width <= _AXIS_WIDTH or not height or not plot.curves:
            return []
        if plot.ticks and height >= _ROWS_FOR_TICKS:
            paper = _Paper(plot, width - _AXIS_WIDTH, height - 1)
            return [*paper.lines(), paper.tick_line()]
        return _Paper(plot, width - _AXIS_WIDTH, height).lines()

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            share = max(offset.x - _AXIS_WIDTH, 0) / max(self.size.width - _AXIS_WIDTH - 1, 1)
            self.post_message(self.Clicked(round(share * self.plot.last_index)))


class _Paper:
    """A plot, drawn on this many cells."""

    def __init__(self, plot: Plot, width: int, height: int) -> None:
        self._plot, self._width, self._height = plot, width, height
        self._low, self._high = plot.scale or _scale_for(plot)
        self._patterns: dict[Point, int] = {}
        self._cells: dict[Point, Span] = {}
        traces = [self._trace(curve) for curve in plot.curves]
        for mark in [*self._beads(), *plot.marks]:
            self._cells[self._cell_at(mark.at, mark.value)] = Span(mark.symbol, mark.classes)
        for curve, trace in reversed(list(zip(plot.curves, traces, strict=True))):
            if curve.label:
                others = {cell for other in traces if other is not trace for cell in other}
                self._write_label(curve, trace, others)

    def lines(self) -> list[Line]:
        plot = self._plot
        levels = {0: self._high, self._height - 1: self._low}
        baseline_y = cursor_x = None
        if plot.baseline is not None:
            baseline_y = self._cell_at(0, plot.baseline)[1]
            levels[baseline_y] = plot.baseline
        if plot.cursor is not None:
            cursor_x = self._cell_at(plot.cursor, self._low)[0]

        def line(y: int) -> Line:
            axis = f"{levels[y]:.0f}{plot.unit}┤" if y in levels else "│"
            blank = Span("┄" if y == baseline_y else " ", "ruled")
            cells = (
                self._cells.get((x, y), Span("│", "muted") if x == cursor_x else blank)
                for x in range(self._width)
            )
            runs = groupby(cells, key=lambda cell: cell.classes)
            return [
                Span(axis.rjust(_AXIS_WIDTH), "muted"),
                *(Span("".join(cell.text for cell in run), classes) for classes, run in runs),
            ]

        return [line(y) for y in range(self._height)]

    def tick_line(self) -> Line:
        text = ""
        for index, label in sorted(self._plot.ticks.items()):
            x = min(self._cell_at(index, self._low)[0], self._width - len(label))
            if not text or x > len(text):
                text = text.ljust(x) + label
        return [Span(" " * _AXIS_WIDTH + text, "faint")]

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
            self._cells[cell] = Span(chr(_BRAILLE + self._patterns[cell]), curve.classes)
        return trace

    def _beads(self) -> list[Mark]:
        curve, *others = self._plot.curves
        if others or len(curve.values) * _CELLS_PER_BEAD > self._width:
            return []
        return [
            Mark(index, value, "●", curve.classes)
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
                self._cells[x + step, y] = Span("" if step else curve.label, curve.classes)


def _scale_for(plot: Plot) -> tuple[float, float]:
    values = [plot.baseline, *(value for curve in plot.curves for value in curve.values)]
    levels = [value for value in values if value is not None] or [0]
    return min(levels), max(*levels, min(levels) + _LEAST_RANGE)


def _dots_between(start: Point, end: Point) -> Iterator[Point]:
    (x0, y0), (x1, y1) = start, end
    steps = max(abs(x1 - x0), abs(y1 - y0), 1)
    for step in range(steps + 1):
        yield round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
