"""Cutting a terminal's bytes into characters and whole escape sequences, however they arrive."""

import codecs
import re

ESCAPE = b"\x1b"
PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"

ESCAPE_WAIT = 0.1
"""Seconds after which an Escape that nothing has followed is the key."""
SEQUENCE_WAIT = 1.5
"""Seconds after which a sequence or a paste that has not ended is given up."""

# An old-style mouse report holds three numbers, each as one byte or as two bytes of UTF-8.
MOUSE_NUMBER = rb"(?:[\xc2-\xdf][\x80-\xbf]|[\x00\x20-\xff])"
_WHOLE_NUMBER = rb"(?>%b)" % MOUSE_NUMBER
# OSC, DCS, APC, PM and SOS. Ctrl+C, Ctrl+Q, Ctrl+X and Ctrl+Z break one off. 0x9c is the 8-bit
# terminator, unless it is part of a UTF-8 letter.
_STRING = rb"\x1b[\]P_^X](?:[^\x03\x07\x11\x18\x1a\x1b\x9c]|(?<=[\x80-\xc1\xc3-\xff])\x9c)*+"


def _any_of(*patterns: bytes) -> re.Pattern[bytes]:
    return re.compile(b"|".join(patterns), re.DOTALL)


_UNFINISHED = _any_of(
    rb"\x1b",
    rb"\x1b\[200~(?!.*\x1b\[201~).*",
    rb"\x1b\[M%b{0,2}[\xc2-\xdf]?" % _WHOLE_NUMBER,
    rb"\x1b\[(?:t[ -\xff]?|T[ -\xff]{0,5})",
    rb"\x1b\[(?!\d+\$)[ -?]*",
    rb"\x1b\[\[",
    rb"\x1bO[\d;]*",
    _STRING + rb"\x1b?",
)
_SEQUENCE = _any_of(
    rb"\x1b\[200~.*?\x1b\[201~",
    rb"\x1b\[M%b{0,3}" % MOUSE_NUMBER,
    rb"\x1b\[(?:t[ -\xff]{0,2}|T[ -\xff]{0,6})",  # the mouse, in highlight tracking
    rb"\x1b\[\d+\$",  # rxvt's keys with Shift
    rb"\x1b\[\[[A-E]",  # the Linux console's function keys
    rb"\x1b\[[ -?]*[@-~]?",
    rb"\x1bO[\d;]*[@-~]?",
    _STRING + rb"(?:\x07|\x9c|\x1b\\)?",
    rb"\x1b[\t -\x7f]?",  # Escape, or a key with Alt
)
_REPORT_WITHOUT_ESCAPE = _any_of(rb"\[[ -~]", rb"\][\dlL]", rb"P[01]?[>!+$]", rb"_G")

# Some terminals send one 8-bit control in place of Escape and a character. Where that byte is
# not valid in the encoding, Python hands it over as a surrogate.
_EIGHT_BIT_CONTROLS = {
    chr(base + letter + 0x40): ESCAPE + bytes([letter])
    for letter in b"[]OP_^X"
    for base in (0, 0xDC00)
}
_SURROGATES = range(0xD800, 0xE000)
_MOST_KEPT = 4096  # bytes of an unfinished sequence, besides the last few
_LEAST_STREAMED = 32  # bytes in one read that show a paste or a report, and not a typist


class InputSplitter:
    """Gives each character as `str`, and each escape sequence or paste as `bytes`."""

    def __init__(self, encoding: str) -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
        self._unfinished = b""
        self._waiting_since = 0.0
        self._escape_may_continue_until = 0.0

    def feed(self, data: bytes, now: float) -> list[str | bytes]:
        """What `data` completes. `now` is in seconds, on any clock."""
        if now < self._escape_may_continue_until and _REPORT_WITHOUT_ESCAPE.match(data):
            data = ESCAPE + data  # a slow line: that was no Escape key, and these are no keys
        self._escape_may_continue_until = 0.0
        streaming = len(data) >= _LEAST_STREAMED and ESCAPE not in data
        was_waiting = bool(self._unfinished)
        pieces = self._split(self._unfinished + data)
        if pieces or streaming or not was_waiting:
            self._waiting_since = now
        return pieces

    def expire(self, now: float) -> list[str | bytes]:
        """The unfinished sequence as it stands, once it has been waited for long enough."""
        wait = ESCAPE_WAIT if self._unfinished == ESCAPE else SEQUENCE_WAIT
        if not self._unfinished or now < self._waiting_since + wait:
            return []
        sequence, self._unfinished = self._unfinished, b""
        if sequence == ESCAPE:
            self._escape_may_continue_until = now + SEQUENCE_WAIT
        return [sequence]

    def _split(self, data: bytes) -> list[str | bytes]:
        pieces: list[str | bytes] = []
        while data and not _UNFINISHED.fullmatch(data):
            if sequence := _SEQUENCE.match(data):
                self._decoder.reset()
                pieces.append(sequence[0])
                data = data[sequence.end() :]
                continue
            text, data = self._decoder.decode(data[:1]), data[1:]
            if text in _EIGHT_BIT_CONTROLS:
                data = _EIGHT_BIT_CONTROLS[text] + data
            else:
                pieces.extend(char for char in text if ord(char) not in _SURROGATES)
        self._unfinished = data[:_MOST_KEPT] + data[_MOST_KEPT:][-len(PASTE_END) :]
        return pieces
