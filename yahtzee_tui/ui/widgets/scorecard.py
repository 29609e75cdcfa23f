"""Everyone's card: in one column where there is the height, and else in two halves."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import zip_longest
from string import ascii_lowercase
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.reactive import var

from yahtzee_tui.engine import UPPER_BOXES, Box, Card, Dice, Game, RuleSet
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import current_language
from yahtzee_tui.ui.players import PLAYER_CLASSES, player_class, tags
from yahtzee_tui.ui.widgets.lines import Line, LineWidget, Span, fitted
from yahtzee_tui.views.rule_words import how_it_scores, yahtzee_bonus_in_brief
from yahtzee_tui.views.words import box_label

EMPTY = Span("·", "faint")


class Row(NamedTuple):
    label: str
    value: Callable[[Card], Span]
    how: str = ""
    box: Box | None = None
    explain: Callable[[Card], str] | None = None
    """What the figure on that card means."""


def box_letter(rules: RuleSet, box: Box) -> str:
    return ascii_lowercase[rules.boxes.index(box)]


def box_letters(rules: RuleSet) -> str:
    return f"a-{box_letter(rules, rules.boxes[-1])}"


def upper_rows(rules: RuleSet, with_pace: bool) -> list[Row]:
    rows = [_box_row(rules, box) for box in UPPER_BOXES]
    if not rules.upper_bonus:
        return [*rows, Row(_("Upper sum"), _upper_sum)]
    label = _("Towards {target}", target=rules.upper_target)
    rows.append(Row(label, _upper_sum, _("The six boxes above"), explain=sum_text))
    if with_pace:
        rows.append(Row(_("Pace"), _pace, _("Towards the bonus"), explain=pace_text))
    label = _("Bonus {points}", points=rules.upper_bonus)
    how = _("For {target} or more", target=rules.upper_target)
    return [*rows, Row(label, _upper_bonus, how, explain=sum_text)]


def lower_rows(rules: RuleSet, with_sum: bool) -> list[Row]:
    rows = [_box_row(rules, box) for box in rules.lower_boxes]
    if with_sum:
        rows.append(Row(_("Lower sum"), lambda card: Span(str(card.lower_sum), "muted")))
    if rules.yahtzee_bonus:
        rows.append(Row(_("Yahtzee bonus"), yahtzee_bonus, yahtzee_bonus_in_brief(rules)))
    return rows


def total_row() -> Row:
    return Row(_("Total"), total)


def sum_text(card: Card) -> str:
    values = {"sum": card.upper_sum, "bonus": card.rules.upper_bonus}
    if card.upper_bonus:
        return _("The upper boxes add up to {sum}, which earns the bonus of {bonus}.", **values)
    return _(
        "The upper boxes add up to {sum}. At {target} they earn a bonus of {bonus}.",
        target=card.rules.upper_target,
        **values,
    )


def pace_text(card: Card) -> str:
    if card.upper_bonus:
        return _("Pace: the bonus is earned.")
    if card.bonus_out_of_reach:
        return _("Pace: the bonus is out of reach.")
    if card.pace > 0:
        return _("Pace: {points} ahead of what just makes the bonus.", points=card.pace)
    if card.pace < 0:
        return _("Pace: {points} behind what just makes the bonus.", points=-card.pace)
    return _("Pace: level with what just makes the bonus.")


def total(card: Card) -> Span:
    return Span(str(card.total), "strong")


def yahtzee_bonus(card: Card) -> Span:
    return Span(str(card.yahtzee_bonus), "good") if card.yahtzee_bonus else EMPTY


def _box_row(rules: RuleSet, box: Box) -> Row:
    def value(card: Card) -> Span:
        return Span(str(card.filled[box])) if box in card.filled else EMPTY

    return Row(box_label(rules, box), value, how_it_scores(rules, box), box)


def _upper_sum(card: Card) -> Span:
    return Span(str(card.upper_sum), "muted")


def _pace(card: Card) -> Span:
    if card.upper_bonus:
        return Span("✓", "good")
    if card.bonus_out_of_reach:
        return Span("×", "muted")
    if card.pace == 0:
        return Span("=", "muted")
    return Span(f"▲{card.pace}", "good") if card.pace > 0 else Span(f"▼{-card.pace}", "bad")


def _upper_bonus(card: Card) -> Span:
    if card.upper_bonus:
        return Span(str(card.upper_bonus), "good")
    return Span("0", "muted") if card.bonus_out_of_reach else EMPTY


@dataclass(frozen=True)
class CardView:
    """The column of `seat` stands out, and shows what `dice` would score."""

    names: tuple[str, ...]
    cards: tuple[Card, ...]
    seat: int | None = None
    dice: Dice = ()
    cursor: Box | None = None
    advised: Box | None = None
    fresh: frozenset[tuple[int, Box]] = frozenset()
    """The cells that were just filled."""
    live: bool = False
    """Whether rows light up under the mouse."""
    with_pace: bool = True
    with_lower_sum: bool = False

    @classmethod
    def of(cls, game: Game) -> "CardView":
        return cls(tuple(player.name for player in game.players), game.cards)

    @property
    def sections(self) -> tuple[tuple[Row, ...], ...]:
        return _sections(
            self.cards[0].rules, self.with_pace, self.with_lower_sum, current_language()
        )

    @cached_property
    def offers(self) -> dict[Box, int]:
        return self.cards[self.seat or 0].legal_points(self.dice) if self.dice else {}

    def cell(self, row: Row, seat: int) -> Span:
        """What the dice would add there, or else what the card has."""
        card = self.cards[seat]
        if seat == self.seat and self.dice:
            if row.box in self.offers:
                points = self.offers[row.box]
                return Span(f"+{points}", "good strong" if points else "muted")
            if row.value is yahtzee_bonus and (bonus := card.bonus_for(self.dice)):
                return Span(f"+{bonus}", "good strong")
        if (seat, row.box) in self.fresh:
            return Span(row.value(card).text, f"strong {player_class(seat)}")
        return row.value(card)


@lru_cache(maxsize=8)
def _sections(
    rules: RuleSet, with_pace: bool, with_sum: bool, _language: str
) -> tuple[tuple[Row, ...], ...]:
    upper = upper_rows(rules, with_pace)
    lower = lower_rows(rules, with_sum)
    return tuple(upper), tuple(lower), (total_row(),)


_MARGIN = 3  # a mark, the box's letter and a space
_NARROWEST_COLUMN, _ROOMY_COLUMN, _WIDEST_COLUMN = 4, 7, 18
_SHORTEST_LABEL, _WIDEST_LEAD = 10, 48
_BLANK_ROW = Row("", lambda _card: Span(""))


class _Spacing(Enum):
    """What stands between the rows of one column, from the most to the least."""

    EVERY_ROW = auto()
    BOXES = auto()
    SECTIONS = auto()
    NOTHING = auto()


class _Cell(NamedTuple):
    row: Row
    seat: int | None


class _Widths(NamedTuple):
    label: int
    how: int
    column: int
    seats: Sequence[int]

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

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._resting: dict[object, tuple[Card, Span]] = {}

    def watch_view(self, before: CardView | None, after: CardView | None) -> None:
        if not (before and after and before.sections is after.sections):
            self.refresh(layout=True)
        self.redraw()

    def clicked(self, target: Hashable) -> None:
        assert isinstance(target, _Cell)
        if target.row.box:
            self.post_message(self.BoxClicked(target.row.box, target.seat))
        elif text := self._explanation(target):
            self.post_message(self.FigureClicked(text))

    def tooltip_for(self, target: Hashable) -> Content | None:
        text = self._explanation(target) if isinstance(target, _Cell) else ""
        return Content(text) if text else None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """As airy as the container and the stylesheet's `max-height` allow."""
        limit = self.styles.max_height
        one_column = 1 + sum(map(len, self.view.sections)) if self.view else 0
        height = int(limit.value) if limit else max(container.height, one_column)
        return len(self._lines_for(Size(width, height)))

    def draw(self) -> list[Line]:
        return self._lines_for(self.size)

    def _lines_for(self, size: Size) -> list[Line]:
        if not self.view:
            return []
        in_one_column = size.height > sum(map(len, self.view.sections))
        return (self._column if in_one_column else self._halves)(self.view, size)

    def _halves(self, view: CardView, size: Size) -> list[Line]:
        upper, lower, total = view.sections
        if size.height > max(len(upper), len(lower)):
            lower += (_BLANK_ROW,) * (len(upper) - len(lower) - 1) + total
        labels = [_widest(row.label for row in rows) for rows in (upper, lower)]
        room = size.width - 2 * _MARGIN - 1
        seats: Sequence[int] = range(len(view.cards))
        if size.height <= len(upper) or room < 2 * (_SHORTEST_LABEL + len(seats) * 4):
            seats = [view.seat or 0]
        wanted = _wanted_column(view)
        column = max(_NARROWEST_COLUMN, min(wanted, (room - sum(labels)) // (2 * len(seats))))
        spare = room - sum(labels) - 2 * len(seats) * column
        left = _Widths(labels[0] + max(0, spare) // 2, 0, column, seats)
        right = left._replace(label=labels[1] + spare - max(0, spare) // 2)
        lines = [
            [*self._line(view, first, left), Span(" "), *self._line(view, second, right)]
            for first, second in zip_longest(upper, lower, fillvalue=_BLANK_ROW)
        ]
        if size.height > len(lines):
            titles = _header(view, _("Upper"), left), _header(view, _("Lower"), right)
            lines.insert(0, [*titles[0], Span(" "), *titles[1]])
        return lines

    def _column(self, view: CardView, size: Size) -> list[Line]:
        sections = view.sections
        rows = [row for section in sections for row in section]
        seats = range(len(view.cards))
        how = _widest(row.how for row in rows) + 2
        # Any wider, and a box's name would be far from its points.
        width = min(size.width, _WIDEST_LEAD + max(2, len(seats)) * _WIDEST_COLUMN)
        room = width - _MARGIN - _widest(row.label for row in rows) - 1
        if room - how < len(seats) * _wanted_column(view):
            how = 0
        column = max(_NARROWEST_COLUMN, min(_WIDEST_COLUMN, (room - how) // len(seats)))
        if how:
            how += (room - how - len(seats) * column) * 3 // 4  # the labels get the rest
        widths = _Widths(width - _MARGIN - how - len(seats) * column, how, column, seats)

        spacings = (_spaced(sections, spacing) for spacing in _Spacing)
        fitting = next(each for each in spacings if len(each) < size.height)
        rules = {stroke: _rule(view, stroke, widths) for stroke in "─ "}
        lines = (
            rules[row] if isinstance(row, str) else self._line(view, row, widths) for row in fitting
        )
        indent = Span(" " * ((size.width - width) // 2))
        return [[indent, *line] for line in (_header(view, "", widths), *lines)]

    def _line(self, view: CardView, row: Row, widths: _Widths) -> Line:
        box, target = row.box, _Cell(row, None)
        paper, letter, mark = "paper", " ", " "
        key, label = "muted", "strong" if row.value is total else "muted"
        if box:
            letter = box_letter(view.cards[0].rules, box)
            mark = "★" if box == view.advised else "▸" if box == view.cursor else " "
            if view.seat is not None and box in view.cards[view.seat].filled:
                key = "faint"
            elif box in view.offers or not view.dice:
                key, label = "key" if view.dice else "muted", ""
            if view.live and isinstance(self.hovered, _Cell) and self.hovered.row is row:
                paper = "hovered"
        over = " cursor" if box and box == view.cursor else ""
        line = [
            Span(mark, f"{paper} {key if mark == ' ' else 'advice'}{over}", target),
            Span(f"{letter} ", f"{paper} {key}{over}", target),
            Span(fitted(row.label, widths.label), f"{paper} {label}{over}", target),
        ]
        if widths.how:
            line.append(Span(fitted(f" {row.how}", widths.how), f"{paper} muted{over}", target))
        for seat in widths.seats:
            if seat == view.seat:
                text, look, _target = view.cell(row, seat)
                look = f"{'on-turn' if paper == 'paper' else paper} {look}{over}"
                line.append(Span(_number(text, widths.column), look, _Cell(row, seat)))
            else:
                line.append(self._resting_cell(view, row, seat, paper, widths.column))
        return line

    def _resting_cell(self, view: CardView, row: Row, seat: int, paper: str, width: int) -> Span:
        """One of a player who is not on turn. Most keys change none, so they are kept."""
        card, key = view.cards[seat], (row, seat, paper, width, (seat, row.box) in view.fresh)
        drawn_for, span = self._resting.get(key, (None, None))
        if span is None or drawn_for is not card:
            text, look, _target = view.cell(row, seat)
            span = Span(_number(text, width), f"{paper} {look}", _Cell(row, seat))
            self._resting[key] = card, span
        return span

    def _explanation(self, cell: _Cell) -> str:
        if not (self.view and cell.row.explain):
            return cell.row.how
        seat = self.view.seat if cell.seat is None else cell.seat
        return cell.row.explain(self.view.cards[seat or 0])


def _spaced(sections: Sequence[Sequence[Row]], spacing: _Spacing) -> list[Row | str]:
    """The rows, and between them the strokes of ruled or blank lines."""
    lines: list[Row | str] = []
    for section in sections:
        if lines and spacing is not _Spacing.NOTHING:
            lines.append("─")
        for row in section:
            between_boxes = row.box and row is not section[0]
            if spacing is _Spacing.EVERY_ROW or (spacing is _Spacing.BOXES and between_boxes):
                lines.append(" ")
            lines.append(row)
        if spacing is _Spacing.EVERY_ROW:
            lines.append(" ")
    return lines


def _header(view: CardView, title: str, widths: _Widths) -> Line:
    line = [Span(fitted(f" {title}", widths.lead), "heading muted")]
    names = view.names if _widest(view.names) < widths.column else tags(view.names)
    for seat in widths.seats:
        look = f"heading {player_class(seat)} {'tab' if seat == view.seat else 'strong'}"
        align = "centre" if widths.column > _NARROWEST_COLUMN else "right"
        line.append(Span(fitted(names[seat], widths.column, align), look))
    return line


def _rule(view: CardView, stroke: str, widths: _Widths) -> Line:
    papers = ("on-turn" if seat == view.seat else "paper" for seat in widths.seats)
    cells = (Span(stroke * widths.column, f"{paper} ruled") for paper in papers)
    return [Span(stroke * widths.lead, "paper ruled"), *cells]


def _wanted_column(view: CardView) -> int:
    return min(_WIDEST_COLUMN, max(_ROOMY_COLUMN, _widest(view.names) + 2))


def _number(text: str, width: int) -> str:
    """Numbers line up on their last digit, near the middle of the column."""
    return text.rjust(min(width, max(_NARROWEST_COLUMN, width // 2 + 2))).ljust(width)


def _widest(texts: Iterable[str]) -> int:
    return max(map(cell_len, texts))
