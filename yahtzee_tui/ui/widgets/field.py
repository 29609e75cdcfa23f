"""A name being typed."""

import re

from yahtzee_tui.engine.players import MAX_NAME_LENGTH, is_showable
from yahtzee_tui.ui.picture import Line, Span, cell_len, fit, inked
from yahtzee_tui.ui.styles import Ink

FIELD_WIDTH = MAX_NAME_LENGTH + 1
_MOST_CHARACTERS = 3 * MAX_NAME_LENGTH  # more than a name, so that too long a one can be told so


class NameField:
    def __init__(self, text: str = "") -> None:
        self.text = text
        self._caret = len(text)

    def insert(self, text: str) -> None:
        shown = "".join(filter(is_showable, re.sub(r"\s", " ", text)))
        self._replace(self._caret, self._caret, shown[: _MOST_CHARACTERS - len(self.text)])

    def edit(self, key: str) -> bool:
        """Whether `key` is one that edits, or moves the caret."""
        caret, end = self._caret, len(self.text)
        erased = {
            "backspace": (max(0, caret - 1), caret),
            "delete": (caret, caret + 1),
            "ctrl+u": (0, caret),
            "ctrl+k": (caret, end),
            "ctrl+w": (self.text[:caret].rstrip().rfind(" ") + 1, caret),
        }
        moved = {"left": caret - 1, "right": caret + 1}
        moved |= {"home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        if key in erased:
            self._replace(*erased[key], "")
        elif key in moved:
            self._caret = max(0, min(moved[key], end))
        else:
            return False
        return True

    def line(self, placeholder: str, focused: bool, action: str = "") -> Line:
        text, ink = (self.text, Ink.PLAIN) if self.text else (placeholder, Ink.MUTED)
        line = [Span(text, ink)]
        if focused:
            before, rest = text[: self._caret], text[self._caret :] + " "
            while cell_len(before) > FIELD_WIDTH - 2:
                before = before[1:]
            line = [Span(before, ink), Span(rest[0], Ink.CARET), Span(rest[1:-1], ink)]
        return inked(fit(line, FIELD_WIDTH), Ink.FIELD, action)

    def _replace(self, start: int, stop: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[stop:]
        self._caret = start + len(text)
