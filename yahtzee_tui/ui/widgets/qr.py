"""A link as a QR code that a phone can read off the screen."""

import segno
from textual.content import Content

from yahtzee_tui.ui.shell import Shell

_MARGINS = (4, 2, 1)  # the standard asks for four modules; phones manage with fewer
_COLOURS = {True: "#000000", False: "#ffffff"}
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def qr_code(link: str, app: Shell, width: int, height: int) -> Content | None:
    """Black on white in every theme, with the widest margin that fits. None if none does."""
    if app.glyphs.plain and app.no_color:
        return None
    code = segno.make(link, error="L", micro=False)
    for margin in _MARGINS:
        rows = [[bool(dark) for dark in row] for row in code.matrix_iter(border=margin)]
        lines = _in_spaces(rows) if app.glyphs.plain else _in_halves(rows, app)
        if lines[0].cell_length <= width and len(lines) <= height:
            return Content("\n").join(lines)
    return None


def _in_halves(rows: list[list[bool]], app: Shell) -> list[Content]:
    """The upper module is the background, which also fills any gap between a terminal's lines."""

    def cell(upper: bool, lower: bool) -> tuple[str, str]:
        if app.no_color:
            ink_is_dark = not app.current_theme.dark
            return _HALVES[upper == ink_is_dark, lower == ink_is_dark], ""
        return " " if upper == lower else "▄", f"{_COLOURS[lower]} on {_COLOURS[upper]}"

    rows = [*rows, [False] * len(rows)]  # a code has an odd number of rows
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return [Content.assemble(*map(cell, upper, lower)) for upper, lower in pairs]


def _in_spaces(rows: list[list[bool]]) -> list[Content]:
    return [Content.assemble(*(("  ", f"on {_COLOURS[dark]}") for dark in row)) for row in rows]
