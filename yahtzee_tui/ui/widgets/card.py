"""Everyone's card, in two halves side by side or in one column."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import zip_longest

from yahtzee_tui.engine import Box, Card, Dice, Game, RuleSet
from yahtzee_tui.i18n import _
from yahtzee_tui.ui.picture import Line, Span, cell_len, inked, padded
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.card_rows import Row, box_letter, lower_rows, total_row, upper_rows
from yahtzee_tui.ui.widgets.names import short_names

_MARGIN = 3  # a mark, the box's letter and a space
_NUMBER_WIDTH = 4
_CENTRED_FROM = 6
_ROOMY_COLUMN = 8
_BLANK_ROW = Row("", lambda _card: Span(""))


@dataclass(frozen=True)
class _Widths:
    label: int
    how: int
    column: int

    @property
    def lead(self) -> int:
        """All that stands before the players' columns."""
        return _MARGIN + self.label + self.how


@dataclass(frozen=True)
class CardView:
    """The column of `seat` stands out and previews `dice`. If `live`, a click runs `enter(box)`."""

    names: tuple[str, ...]
    cards: tuple[Card, ...]
    seat: int | None = None
    dice: Dice = ()
    live: bool = False
    cursor: Box | None = None
    advised: Box | None = None
    fresh: Collection[tuple[int, Box]] = ()

    @classmethod
    def of(cls, game: Game) -> "CardView":
        return cls(tuple(player.name for player in game.players), game.cards)

    def halves(self, width: int) -> list[Line]:
        upper, lower = _halves(self._rules)
        labels = [_widest(row.label for row in rows) for rows in (upper, lower)]
        room = width - 2 * _MARGIN - sum(labels) - 2
        roomy = max(2 * _ROOMY_COLUMN, _widest(self.names) + 2)
        column = min(roomy, max(_NUMBER_WIDTH, (room - 2) // (2 * len(self.cards))))
        spare = max(0, room - 2 * len(self.cards) * column) // 2
        left, right = (_Widths(label + spare, 0, column) for label in labels)
        divider = Span("│", Ink.FAINT)
        return [
            [*self._header(_("Upper"), left), divider, *self._header(_("Lower"), right)],
            *(
                [*self._line(first, left), divider, *self._line(second, right)]
                for first, second in zip_longest(upper, lower, fillvalue=_BLANK_ROW)
            ),
        ]

    def column(self, width: int, height: int, as_on_paper: bool = False) -> list[Line]:
        """With as many ruled lines as `height` allows, and how each box scores if that fits."""
        sections = [
            upper_rows(self._rules, with_pace=not as_on_paper),
            lower_rows(self._rules, with_sum=as_on_paper),
            [total_row()],
        ]
        rows = [row for section in sections for row in section]
        widths = self._column_widths(rows, width, as_on_paper)
        heavy, light = (self._rule(stroke, widths) for stroke in "─┄")
        spare = height - len(rows) - 1
        ruled = spare >= len(sections) + sum(row.box is not None for row in rows)
        lines = [self._header("", widths)]
        for number, section in enumerate(sections):
            if spare >= len(sections) or 0 < number <= spare:
                lines.append(heavy)
            for row in section:
                line = self._line(row, widths)
                lines.append(inked(line, Ink.BAR) if as_on_paper and not row.box else line)
                if ruled and row.box and row is not section[-1]:
                    lines.append(light)
        return lines

    def _column_widths(self, rows: Sequence[Row], width: int, as_on_paper: bool) -> _Widths:
        players = len(self.cards)
        label = _widest(row.label for row in rows) + 1
        how = _widest(row.how for row in rows) + 2
        room = width - _MARGIN - label
        named = max(_ROOMY_COLUMN, _widest(self.names) + 2)
        if room - how < players * (_NUMBER_WIDTH if as_on_paper else named):
            how = 0
        column = max(_NUMBER_WIDTH, (room - how) // players)
        return _Widths(width - _MARGIN - how - players * column, how, column)

    @property
    def _rules(self) -> RuleSet:
        return self.cards[0].rules

    @cached_property
    def _offers(self) -> dict[Box, int]:
        return self.cards[self.seat or 0].legal_points(self.dice) if self.dice else {}

    def _header(self, title: str, widths: _Widths) -> Line:
        line = [Span(padded(f" {title}", widths.lead), Ink.MUTED)]
        narrow = widths.column < _CENTRED_FROM
        for seat, name in enumerate(short_names(self.names, widths.column - 1)):
            text = padded(name, widths.column, "right" if narrow else "centre")
            line.append(Span(text, Ink.GOLD | Ink.STRONG if seat == self.seat else Ink.STRONG))
        return inked(line, Ink.BAR)

    def _rule(self, stroke: str, widths: _Widths) -> Line:
        inks = (Ink.COLUMN if seat == self.seat else Ink.PLAIN for seat in range(len(self.cards)))
        line = [Span(stroke * widths.lead), *(Span(stroke * widths.column, ink) for ink in inks)]
        return inked(line, Ink.FAINT)

    def _line(self, row: Row, widths: _Widths) -> Line:
        box = row.box
        closed = bool(box and self.dice and box not in self._offers)
        mark = "★" if box and box == self.advised else "▸" if box and box == self.cursor else " "
        letter = box_letter(self._rules, box) if box else " "
        line = [
            Span(mark, Ink.ADVICE),
            Span(f"{letter} ", Ink.FAINT if closed else Ink.ACCENT if self.dice else Ink.MUTED),
            Span(padded(row.label, widths.label), Ink.MUTED if closed else row.ink),
            *([Span(padded(f" {row.how}", widths.how), Ink.MUTED)] if widths.how else []),
            *(self._cell(row, seat, widths.column) for seat in range(len(self.cards))),
        ]
        if box is None or not self.live:
            return line
        barred = closed and box in self.cards[self.seat or 0].open_boxes
        ink = Ink.FOCUS if box == self.cursor else Ink.UNLIT if barred else Ink.PLAIN
        return inked(line, ink, f"enter('{box}')")

    def _cell(self, row: Row, seat: int, width: int) -> Span:
        card = self.cards[seat]
        text, ink, _action = row.value(card)
        if (seat, row.box) in self.fresh:
            ink = Ink.ACCENT
        if seat == self.seat:
            if row.box in self._offers:
                points = self._offers[row.box]
                text, ink = f"+{points}", Ink.GOOD if points else Ink.MUTED
            elif row.yahtzee_bonus and self.dice and (bonus := card.bonus_for(self.dice)):
                text, ink = f"+{bonus}", Ink.GOOD
            ink |= Ink.COLUMN
        return _number(text, ink, width)


@cache
def halves_height(rules: RuleSet) -> int:
    return 1 + max(map(len, _halves(rules)))


def _halves(rules: RuleSet) -> tuple[list[Row], list[Row]]:
    return upper_rows(rules, with_pace=True), [*lower_rows(rules, with_sum=False), total_row()]


@lru_cache(maxsize=1024)
def _number(text: str, ink: Ink, width: int) -> Span:
    """Numbers line up on their last digit, near the middle of the column."""
    return Span(text.rjust(width if width < _CENTRED_FROM else width // 2 + 1).ljust(width), ink)


def _widest(texts: Iterable[str]) -> int:
    return max(map(cell_len, texts))
