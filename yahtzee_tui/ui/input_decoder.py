"""The terminal's bytes as text that Textual can safely parse."""

import codecs

_ESCAPE = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_LONGEST_PASTE = 1000  # only names are ever pasted


class InputDecoder:
    """Textual dies of a byte that is not UTF-8, and runs what follows a pasted Escape as keys."""

    def __init__(self, encoding: str) -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)("ignore")
        self._unfinished_paste = ""

    def decode(self, data: bytes, final: bool = False) -> str:
        rest = self._unfinished_paste + self._decoder.decode(data, final)
        self._unfinished_paste = text = ""
        while rest:
            typed, start, rest = rest.partition(_PASTE_START)
            pasted, end, rest = rest.partition(_PASTE_END)
            text += typed
            if end:
                text += start + pasted[:_LONGEST_PASTE].replace(_ESCAPE, "") + end
            elif start:
                perhaps_the_end = pasted[_LONGEST_PASTE:][-len(_PASTE_END) :]
                self._unfinished_paste = start + pasted[:_LONGEST_PASTE] + perhaps_the_end
        return text
