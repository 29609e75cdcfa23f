"""Widgets of text: notes that fit their room, small tables, and the wait for the coach."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Static

from yahtzee_tui.engine import RuleSet
from yahtzee_tui.i18n import _
from yahtzee_tui.ui.shell import shell_of

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution

Row = Sequence[str | Content]

PROGRESS_SECONDS = 0.1
_BAR_WIDTH = 14
_GAP = 2
_LEAST_TO_WRAP_IN = 26


class Paragraph(NamedTuple):
    text: Content
    rank: int = 0
    """Where not all fit, those of the highest rank are left out."""


class Note(Widget):
    """Text that changes with each key. The stylesheet sets its size, so it needs no new layout."""

    _paragraphs: Sequence[Paragraph] = ()

    def show(self, *texts: Content | Paragraph) -> None:
        paragraphs = [Paragraph(each) if isinstance(each, Content) else each for each in texts]
        if _looks(paragraphs) != _looks(self._paragraphs):
            self._paragraphs = paragraphs
            self.refresh()

    def holds(self, text: Content) -> bool:
        return not self.size.width or self._height_of(text) <= self.size.height

    def render(self) -> Content:
        room, shown = self.size.height, dict[int, Content]()
        for at, (text, _rank) in sorted(enumerate(self._paragraphs), key=lambda each: each[1].rank):
            if (height := self._height_of(text)) <= room or not shown:
                shown[at] = text
                room -= height
        return Content("\n").join(shown[at] for at in sorted(shown))

    def _height_of(self, text: Content) -> int:
        if text.cell_length <= self.size.width and "\n" not in text.plain:
            return 1
        return len(text.wrap(max(1, self.size.width)))


def _looks(paragraphs: Sequence[Paragraph]) -> list[object]:
    """Contents count as equal whatever their styles."""
    return [(text.plain, text.spans, rank) for text, rank in paragraphs]


class Columns(Widget):
    """A small table, as `aligned` lays it out."""

    DEFAULT_CSS = "Columns { height: auto; text-wrap: nowrap; text-overflow: ellipsis; }"

    rows: reactive[Sequence[Row]] = reactive((), always_update=True)

    def __init__(
        self,
        rows: Sequence[Row] = (),
        align: str = "<>",
        stretch: int | None = 0,
        wrap: bool = False,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.align, self._stretch, self._wrap = align, stretch, wrap
        self.set_reactive(Columns.rows, rows)

    def watch_rows(self) -> None:
        if self.styles.is_auto_height:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> list[Content]:
        return aligned(self.rows, self.align, width, self._stretch, self._wrap)


def aligned(
    rows: Sequence[Row],
    align: str = "<>",
    width: int = 0,
    stretch: int | None = 0,
    wrap: bool = False,
) -> list[Content]:
    """Each column is as wide as it needs, and `align` has < or > for it. Its last mark repeats.

    Within a `width`, the column `stretch` takes what the others leave, and is cut to fit.
    With `wrap` it must be the last, and takes more lines instead.
    """
    cells = [[Content.assemble(cell) for cell in row] for row in rows]
    widths = [max(cell.cell_length for cell in column) for column in zip(*cells, strict=True)]
    if widths and width and stretch is not None:
        widths[stretch] = max(1, widths[stretch] + width - sum(widths) - _GAP * (len(widths) - 1))

    def line(row: list[Content]) -> Content:
        fitted = []
        for cell, room, mark in zip(row, widths, align.ljust(len(row), align[-1]), strict=False):
            cell = cell.truncate(room, ellipsis=True)
            pad = cell.pad_left if mark == ">" else cell.pad_right
            fitted.append(pad(room - cell.cell_length))
        return Content(" " * _GAP).join(fitted)

    if not (wrap and width):
        return [line(row) for row in cells]
    lines = []
    for *lead, last in cells:
        beneath = widths[-1] < _LEAST_TO_WRAP_IN
        indent = _GAP if beneath else width - widths[-1]
        wrapped = [each.pad_left(indent) for each in last.wrap(max(1, width - indent))]
        if beneath:
            lines += [line(lead), *wrapped]
        else:
            lines += [line(lead) + wrapped[0][indent - _GAP :], *wrapped[1:]]
    return lines


class SolutionWait(Static):
    """Fetches the solution after the first frame. It shows only while one is being solved."""

    @dataclass
    class Arrived(Message):
        """The wait is over."""

        solution: "Solution"

    def __init__(self, rules: RuleSet | None = None) -> None:
        super().__init__()
        self._rules: RuleSet | None = None
        if rules:
            self.call_after_refresh(self.fetch, rules)

    def fetch(self, rules: RuleSet) -> None:
        """Asking again for the same rules does nothing."""
        if rules != self._rules:
            self._rules = rules
            self.run_worker(self._wait_for(rules), exclusive=True)

    async def _wait_for(self, rules: RuleSet) -> None:
        solution = await solved(self, rules, self._show)
        self._show(None)
        self.post_message(self.Arrived(solution))

    def _show(self, share: float | None) -> None:
        self.set_class(share is not None, "-solving")
        if share is not None:
            self.update(solving_text(share))


async def solved(
    owner: Widget, rules: RuleSet, show_share: Callable[[float | None], None]
) -> "Solution":
    solutions = shell_of(owner).solutions
    timer = owner.set_interval(PROGRESS_SECONDS, lambda: show_share(solutions.progress(rules)))
    try:
        return await solutions.get(rules)
    finally:
        timer.stop()


def solving_text(share: float) -> Content:
    return progress_line(_("The coach is solving these rules. It does that only once."), share)


def progress_line(text: str, share: float) -> Content:
    done = round(share * _BAR_WIDTH)
    return Content.assemble(
        (f"{text} {'━' * done}", "$text-accent"),
        ("─" * (_BAR_WIDTH - done), "$text-disabled"),
        f" {share:.0%}",
    )
