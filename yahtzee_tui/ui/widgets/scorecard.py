"""Everyone's card: in one column where there is the height, and else in two halves."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from string import ascii_lowercase
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.reactive import var

from yahtzee_tui.engine import Box, Card, Dice, RuleSet
from yahtzee_tui.i18n import _
from yahtzee_tui.ui.themes import PLAYER_CLASSES, player_class
from yahtzee_tui.ui.widgets.lines import Line, LineWidget, Span, fitted
from yahtzee_tui.views.board import Contestant
from yahtzee_tui.views.card import Row, cell, rows_of
from yahtzee_tui.views.names import shortened

LETTERS = ascii_lowercase[:15]
"""One for each box of the largest card."""

_MARGIN = 3  # a mark, the box's letter and a space
_NARROWEST_COLUMN, _ROOMY_COLUMN, _WIDEST_COLUMN = 4, 7, 18
_SHORTEST_LABEL, _WIDEST_LEAD = 10, 48
_BLANK_ROW = Row("box", "")


def box_letter(rules: RuleSet, box: Box) -> str:
    return LETTERS[rules.boxes.index(box)]


class Sections(NamedTuple):
    upper: tuple[Row, ...]
    lower: tuple[Row, ...]
    totals: tuple[Row, ...]

    @property
    def height(self) -> int:
        return sum(map(len, self))


@dataclass(frozen=True)
class CardView:
    """The column of `seat` stands out, and shows what `dice` would score."""

    names: tuple[str, ...]
    cards: tuple[Card, ...]
    seat: int | None = None
    dice: Dice = ()
    served: bool = False
    cursor: Box | None = None
    advised: Box | None = None
    fresh: frozenset[tuple[int, Box]] = frozenset()
    """The cells that were just filled."""
    live: bool = False
    """Whether rows light up under the mouse."""
    with_pace: bool = True
    bare: bool = False
    """Only the boxes and bonuses of `seat`, for where each line counts."""
    colours: tuple[int, ...] = ()
    """By default, the seats' numbers."""
    tags: tuple[str, ...] = ()

    @classmethod
    def of(cls, players: Sequence[Contestant], cards: tuple[Card, ...]) -> "CardView":
        return cls(
            tuple(each.name for each in players),
            cards,
            colours=tuple(each.colour for each in players),
            tags=tuple(each.tag for each in players),
        )

    @cached_property
    def sections(self) -> Sections:
        every_row = rows_of(self.cards[0].rules, any(card.head_start for card in self.cards))
        rows = [row for row in every_row if self.with_pace or row.kind != "pace"]
        upper = tuple(row for row in rows if row.upper)
        totals = tuple(row for row in rows if row.kind in {"head_start", "total"})
        return Sections(upper, tuple(rows[len(upper) : -len(totals)]), totals)

    @cached_property
    def offers(self) -> dict[Box, int]:
        return self.cards[self.seat or 0].legal_points(self.dice, self.served) if self.dice else {}

    def colour(self, seat: int) -> str:
        return player_class(self.colours[seat] if self.colours else seat)

    def figure(self, row: Row, seat: int) -> tuple[str, str]:
        """What the dice would add there, or else what the card has; and how that looks."""
        card = self.cards[seat]
        if seat == self.seat and self.dice:
            if row.box in self.offers:
                points = self.offers[row.box]
                return f"+{points}", "good strong" if points else "muted"
            if row.kind == "yahtzee_bonus" and (bonus := card.bonus_for(self.dice)):
                return f"+{bonus}", "good strong"
        shown = cell(card, row)
        if (seat, row.box) in self.fresh:
            return shown.text, f"strong {self.colour(seat)}"
        if not shown.text:
            return "·" if row.label else "", "faint"
        return shown.text, "" if shown.tone == "plain" else shown.tone


class _Place(NamedTuple):
    row: Row
    seat: int | None


class _Widths(NamedTuple):
    label: int
    how: int
    columns: dict[int, int]
    """By seat."""

    @property
    def lead(self) -> int:
        return _MARGIN + self.label + self.how


class Scorecard(LineWidget):
    """Where the halves have no room for everyone, they show the seat on turn alone."""

    COMPONENT_CLASSES: ClassVar = {
        *("paper", "heading", "on-turn", "cursor", "hovered", "tab", "ruled"),
        *("key", "strong", "muted", "faint", "good", "bad", "advice", *PLAYER_CLASSES),
    }

    view: var[CardView | None] = var(None)

    @dataclass
    class BoxClicked(Message):
        """Anywhere on a box's row."""

        box: Box
        seat: int | None
        """Whose cell it was, unless it was the label."""

    @dataclass
    class FigureClicked(Message):
        """A click on a row that is worked out from the boxes."""

        explanation: str

    def __init__(self) -> None:
        super().__init__()
        self._resting: dict[object, tuple[Card, Span]] = {}

    def watch_view(self, before: CardView | None, after: CardView | None) -> None:
        if not (
            before and after and (before.sections, before.bare) == (after.sections, after.bare)
        ):
            self.refresh(layout=True)
        if not (before and after and before.colours == after.colours):
            self._resting.clear()
        self.redraw()

    def clicked(self, target: Hashable) -> None:
        assert isinstance(target, _Place)
        if target.row.box:
            self.post_message(self.BoxClicked(target.row.box, target.seat))
        elif text := self._explanation(target):
            self.post_message(self.FigureClicked(text))

    def tooltip_for(self, target: Hashable) -> Content | None:
        text = self._explanation(target) if isinstance(target, _Place) else ""
        return Content(text) if text else None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """In halves under a stylesheet's `max-height`; else as airy as the container allows."""
        if not self.view:
            return 0
        if limit := self.styles.max_height:
            return len(self._halves(self.view, Size(width, int(limit.value))))
        height = max(container.height, 1 + self.view.sections.height)
        return len(self._lines_for(Size(width, height)))

    def draw(self) -> list[Line]:
        return self._lines_for(self.size)

    def _lines_for(self, size: Size) -> list[Line]:
        if not self.view:
            return []
        in_one_column = size.height > self.view.sections.height and not self.view.bare
        return (self._column if in_one_column else self._halves)(self.view, size)

    def _halves(self, view: CardView, size: Size) -> list[Line]:
        upper, lower, totals = view.sections
        bare = view.bare or size.height <= max(len(upper), len(lower))
        if not bare:
            lower += (_BLANK_ROW,) * (len(upper) - len(lower) - len(totals)) + totals
        room = size.width - 2 * _MARGIN - 1
        seats: Sequence[int] = range(len(view.cards))
        if bare or room < 2 * (_SHORTEST_LABEL + len(seats) * _NARROWEST_COLUMN):
            seats = [view.seat or 0]
        first, second = (_widest(row.label for row in rows) for rows in (upper, lower))
        columns = _columns(view, seats, (room - first - second) // 2, _wanted_column(view))
        room -= 2 * sum(columns.values())
        first = min(first, room // 2) + max(0, room - first - second) // 2
        left, right = _Widths(first, 0, columns), _Widths(room - first, 0, columns)
        lines = [
            [*self._line(view, one, left), Span(" "), *self._line(view, other, right)]
            for one, other in zip_longest(upper, lower, fillvalue=_BLANK_ROW)
        ]
        if not bare and size.height > len(lines):
            titles = _header(view, _("Upper"), left), _header(view, _("Lower"), right)
            lines.insert(0, [*titles[0], Span(" "), *titles[1]])
        return lines

    def _column(self, view: CardView, size: Size) -> list[Line]:
        rows = [row for section in view.sections for row in section]
        seats = range(len(view.cards))
        how = _widest(row.how for row in rows) + 2
        # Any wider, and a box's name would be far from its points.
        width = min(size.width, _WIDEST_LEAD + max(2, len(seats)) * _WIDEST_COLUMN)
        room = width - _MARGIN - _widest(row.label for row in rows) - 1
        if room - how < len(seats) * _wanted_column(view):
            how = 0
        columns = _columns(view, seats, room - how, _WIDEST_COLUMN)
        if how:
            how += (room - how - sum(columns.values())) * 3 // 4  # the labels get the rest
        widths = _Widths(width - _MARGIN - how - sum(columns.values()), how, columns)
        rules = {stroke: _rule(view, stroke, widths) for stroke in "─ "}
        lines = (
            rules[row] if isinstance(row, str) else self._line(view, row, widths)
            for row in _spaced(view.sections, size.height - 1)
        )
        indent = Span(" " * ((size.width - width) // 2))
        return [[indent, *line] for line in (_header(view, "", widths), *lines)]

    def _line(self, view: CardView, row: Row, widths: _Widths) -> Line:
        box, target = row.box, _Place(row, None)
        paper, letter, mark = "paper", " ", " "
        key, label = "muted", "strong" if row.kind == "total" else "muted"
        if box:
            letter = box_letter(view.cards[0].rules, box)
            mark = "★" if box == view.advised else "▸" if box == view.cursor else " "
            if view.seat is not None and box in view.cards[view.seat].filled:
                key = "faint"
            elif box in view.offers or not view.dice:
                key, label = "key" if view.dice else "muted", ""
            if view.live and isinstance(self.hovered, _Place) and self.hovered.row is row:
                paper = "hovered"
        over = " cursor" if box and box == view.cursor else ""
        line = [
            Span(mark, f"{paper} {key if mark == ' ' else 'advice'}{over}", target),
            Span(f"{letter} ", f"{paper} {key}{over}", target),
            Span(fitted(row.label, widths.label), f"{paper} {label}{over}", target),
        ]
        if widths.how:
            line.append(Span(fitted(f" {row.how}", widths.how), f"{paper} muted{over}", target))
        for seat, width in widths.columns.items():
            if seat == view.seat:
                text, look = view.figure(row, seat)
                look = f"{'on-turn' if paper == 'paper' else paper} {look}{over}"
                line.append(Span(_number(text, width), look, _Place(row, seat)))
            else:
                line.append(self._resting_cell(view, row, seat, paper, width))
        return line

    def _resting_cell(self, view: CardView, row: Row, seat: int, paper: str, width: int) -> Span:
        """One of a player who is not on turn. Most keys change none, so they are kept."""
        card, key = view.cards[seat], (row, seat, paper, width, (seat, row.box) in view.fresh)
        drawn_for, span = self._resting.get(key, (None, None))
        if span is None or drawn_for is not card:
            text, look = view.figure(row, seat)
            span = Span(_number(text, width), f"{paper} {look}", _Place(row, seat))
            self._resting[key] = card, span
        return span

    def _explanation(self, place: _Place) -> str:
        assert self.view
        seat = self.view.seat if place.seat is None else place.seat
        return cell(self.view.cards[seat or 0], place.row).meaning or place.row.how


def _spaced(sections: Sections, height: int) -> list[Row | str]:
    """The rows, with as many ruled and blank lines between them as the height has room for."""
    upper, lower, totals = sections
    ruled: list[Row | str] = [*upper, "─", *lower, "─", *totals]
    airy: list[Row | str] = []
    for row in ruled:
        first = row is upper[0] or row is lower[0]
        airy += [" ", row] if isinstance(row, Row) and row.box and not first else [row]
    doubled = [line for row in ruled for line in (" ", row)]
    fitting = (lines for lines in (doubled, airy, ruled) if len(lines) <= height)
    return next(fitting, [*upper, *lower, *totals])


def _columns(view: CardView, seats: Sequence[int], room: int, widest: int) -> dict[int, int]:
    """All as wide, unless only uneven ones have room for the names."""
    even = max(_NARROWEST_COLUMN, min(widest, room // len(seats)))
    named = {seat: max(_NARROWEST_COLUMN, cell_len(view.names[seat])) + 1 for seat in seats}
    if even < max(named.values()) and sum(named.values()) <= room:
        return named
    return dict.fromkeys(seats, even)


def _header(view: CardView, title: str, widths: _Widths) -> Line:
    line = [Span(fitted(f" {title}", widths.lead), "heading muted")]
    for seat, width in widths.columns.items():
        roomy = width > _NARROWEST_COLUMN
        names = view.tags if view.tags and not roomy else shortened(view.names, width - 1)
        look = f"heading {view.colour(seat)} {'tab' if seat == view.seat else 'strong'}"
        line.append(Span(fitted(names[seat], width, "centre" if roomy else "right"), look))
    return line


def _rule(view: CardView, stroke: str, widths: _Widths) -> Line:
    cells = (
        Span(stroke * width, "on-turn ruled" if seat == view.seat else "paper ruled")
        for seat, width in widths.columns.items()
    )
    return [Span(stroke * widths.lead, "paper ruled"), *cells]


def _wanted_column(view: CardView) -> int:
    return min(_WIDEST_COLUMN, max(_ROOMY_COLUMN, _widest(view.names) + 2))


def _number(text: str, width: int) -> str:
    """Numbers line up on their last digit, near the middle of the column."""
    return text.rjust(min(width, max(_NARROWEST_COLUMN, width // 2 + 2))).ljust(width)


def _widest(texts: Iterable[str]) -> int:
    return max(map(cell_len, texts))
