"""A link as a QR code that a phone can read off the screen."""

import segno
from textual.content import Content

from yahtzee_tui.ui.shell import Shell

_MARGINS = (4, 2, 1)  # the standard asks for four modules; phones manage with fewer
_DARK, _LIGHT = "#000000", "#ffffff"
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def qr_code(link: str, app: Shell, width: int, height: int) -> Content | None:
    """Black on white in every theme, with the widest margin that fits. None if none does."""
    if app.glyphs.plain and app.no_color:
        return None
    code = segno.make(link, error="L", micro=False)
    for margin in _MARGINS:
        rows = [[bool(dark) for dark in row] for row in code.matrix_iter(border=margin)]
        lines = _in_spaces(rows) if app.glyphs.plain else _in_half_blocks(rows, app)
        if lines[0].cell_length <= width and len(lines) <= height:
            return Content("\n").join(lines)
    return None


def _in_half_blocks(rows: list[list[bool]], app: Shell) -> list[Content]:
    """The blocks are the light modules, unless there is no colour and the terminal writes dark."""
    ink_is_dark = app.no_color and not app.current_theme.dark
    rows = [*rows, [False] * len(rows)]  # a code has an odd number of rows
    inked = [[dark == ink_is_dark for dark in row] for row in rows]
    pairs = zip(inked[::2], inked[1::2], strict=True)
    texts = ("".join(_HALVES[halves] for halves in zip(*pair, strict=True)) for pair in pairs)
    return [Content.styled(text, f"{_LIGHT} on {_DARK}") for text in texts]


def _in_spaces(rows: list[list[bool]]) -> list[Content]:
    return [
        Content.assemble(*(("  ", f"on {_DARK if dark else _LIGHT}") for dark in row))
        for row in rows
    ]
