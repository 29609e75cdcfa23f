"""The last step before the terminal: only characters that it has, at the width that it gives."""

import re
import sys

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from yahtzee_tui.i18n.encoding import terminal_encoding

# Each stand-in is as wide as the character that it replaces, so that layouts hold.
_STAND_INS: dict[int, str | int | None] = {
    **dict.fromkeys(range(0x2500, 0x2580), "+"),  # corners and crossings
    **dict.fromkeys(range(0x2580, 0x25A0), " "),  # parts of a block
    **{0x2800 + dots: " '.:"[bool(dots & 0x1B) + 2 * bool(dots & 0xE4)] for dots in range(256)},
    **str.maketrans("─┄╌╴╶━╸╺═│┃║╎█", "-----====||||#"),
    **str.maketrans("●○•·…“”«»‘’−–—×‹›▲▼▶◀▸★◆✦←→↑↓✓✔≡", 'Oo*.~""""\'\'---x<>^v><>*#*<>^vvv='),
}
_MODIFIERS = "[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]"
_JOINED_SYMBOL = "\u200d[\u2190-\u2bff\U0001f000-\U0001faff]"
_EMOJI_SEQUENCE = re.compile(f".(?:{_MODIFIERS}|{_JOINED_SYMBOL})+")


def screen_encoding() -> str:
    """Textual draws on standard error."""
    return terminal_encoding(sys.__stderr__)


class Glyphs(LineFilter):
    def __init__(self, encoding: str, ascii_only: bool) -> None:
        super().__init__()
        self.encoding = encoding
        self.plain = ascii_only or encoding != "utf-8"

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            part if part.text.isascii() else Segment(self.text(part.text), part.style)
            for part in segments
        ]

    def text(self, text: str) -> str:
        text = _EMOJI_SEQUENCE.sub(_first_symbol, text)
        if not self.plain:
            return text
        return "".join(
            letter if letter.encode(self.encoding, "ignore") else "?" * cell_len(letter)
            for letter in text.translate(_STAND_INS)
        )


def _first_symbol(sequence: re.Match[str]) -> str:
    """Terminals disagree on the width of a sequence such as ❤️, but not on that of its start."""
    return set_cell_size(sequence[0][0], cell_len(sequence[0]))
