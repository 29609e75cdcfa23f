"""Rows of text under headings."""

from collections.abc import Sequence
from typing import NamedTuple

from yahtzee_tui.ui.picture import Align, Line, Span, cell_len, padded
from yahtzee_tui.ui.styles import Ink

_GAP = 2


class Column(NamedTuple):
    """Those that stretch share the room that the others leave, be that more or less."""

    title: str
    align: Align = "left"
    stretches: bool = False


def tabulated(columns: Sequence[Column], rows: Sequence[Sequence[str]], width: int) -> list[Line]:
    """The headings, then a line for each row."""
    titles = [column.title for column in columns]
    widths = [max(map(cell_len, texts)) for texts in zip(titles, *rows, strict=True)]
    spare = (width - sum(widths) - _GAP * len(columns)) // sum(each.stretches for each in columns)

    def line(texts: Sequence[str], ink: Ink) -> Line:
        return [
            Span(f" {padded(text, natural + spare * column.stretches, column.align)} ", ink)
            for text, natural, column in zip(texts, widths, columns, strict=True)
        ]

    return [line(titles, Ink.MUTED), *(line(row, Ink.PLAIN) for row in rows)]
