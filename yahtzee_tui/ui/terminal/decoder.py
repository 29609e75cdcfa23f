"""A terminal's bytes as Textual's messages.

Left to itself, Textual takes the characters of any sequence that it does not know for keys, and
here keys make moves. So it is shown only whole sequences of known kinds. The rest are dropped.
"""

import codecs
import re
import sys
from collections.abc import Iterable

from textual._xterm_parser import XTermParser
from textual.events import Paste
from textual.message import Message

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


LONGEST_SEQUENCE = 32
"""Textual gives up on a longer escape sequence, and takes its characters for keys."""
_LONGEST_PASTE = 1000  # characters; only names and addresses are ever pasted
_NOT_TEXT = re.compile(r"\x1b\[[ -?]*[@-~]|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_CTRL_C = re.compile(rb"\x03|\x1b\[99;(?:5|69|133|197)u")  # kitty's form tells of the lock keys

_ESCAPE_OR_ALT_KEY = re.compile(rb"\x1b[^\[\]\\OP_^X]?")
_KITTY_KEY = re.compile(rb"\x1b\[(\d{1,7})(?:;(\d{0,3})(?:;(\d{1,7}(?::\d{1,7})*))?)?u")
_KEY_OR_NOTICE = re.compile(
    rb"""\x1b(?:
        O[A-Za-z]                               # arrows, F1 to F4, the keypad
      | \[(?:1(?:;\d{1,3})?)?[A-FHPQSZa-d]      # the same, perhaps with modifiers
      | \[(?:1?\d|2[0-4])(?:;\d{1,3})?[~^$@]    # editing and function keys
      | \[\[[A-E]                               # the Linux console's function keys
      | \[[IO]                                  # focus gained or lost
      | \[\?\d{1,4};\d\$y                       # whether a mode is supported
    )""",
    re.VERBOSE,
)
_WINDOW_SIZE = re.compile(rb"\x1b\[48(?:;[1-9]\d*(?::[\d:]*)?){2}(?:;\d+(?::[\d:]*)?){2}t")

_SGR_MOUSE = re.compile(rb"\x1b\[<(\d{1,3});(\d{1,5});(\d{1,5})([Mm])")
_URXVT_MOUSE = re.compile(rb"\x1b\[(\d{1,3});(\d{1,5});(\d{1,5})M")
_X10_MOUSE = re.compile(rb"\x1b\[M(%b)(%b)(%b)" % (MOUSE_NUMBER, MOUSE_NUMBER, MOUSE_NUMBER))
_X10_OFFSET = 32
_BUTTON_BITS = _NO_BUTTON = 0b11
_MOTION, _WHEEL, _SIDE_BUTTON = 32, 64, 128


class SequenceParser:
    """Textual's reading of escape sequences, without its timeouts."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def feed(self, text: str) -> list[Message]:
        """The messages that `text` completes. A sequence that is unknown is never complete."""
        return list(self._parser.feed(text))

    def finish(self) -> list[Message]:
        """Take what is incomplete for keys: the Escape key, or a key pressed with Alt."""
        return list(self._parser.feed(""))


class InputDecoder:
    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._splitter = InputSplitter(encoding)
        self._mouse_parser = SequenceParser()  # it needs the window's size to turn pixels to cells
        self._pressed_button = 0

    def decode(self, data: bytes, now: float) -> list[Message]:
        """The messages due by `now`, in seconds. Call it with no data too, as time passes."""
        pieces = self._splitter.feed(data, now) if data else []
        pieces += self._splitter.expire(now)
        return [message for piece in pieces for message in self._messages(piece)]

    def _messages(self, piece: str | bytes) -> list[Message]:
        if isinstance(piece, str):
            # An Enter typed while the program was starting has been made a line feed.
            return SequenceParser().feed(piece.replace("\n", "\r"))
        if piece.startswith(PASTE_START):
            return self._paste(piece)
        if _ESCAPE_OR_ALT_KEY.fullmatch(piece):
            parser = SequenceParser()
            return parser.feed(piece.decode()) + parser.finish()
        if _KEY_OR_NOTICE.fullmatch(piece):
            return SequenceParser().feed(piece.decode())
        if key := _KITTY_KEY.fullmatch(piece):
            return _kitty_keys(*(group.decode() for group in key.groups(b"")))
        if _WINDOW_SIZE.fullmatch(piece) and len(piece) <= LONGEST_SEQUENCE:
            return self._window_size(piece.decode())
        return self._mouse(piece)

    def _window_size(self, report: str) -> list[Message]:
        if ";0" in report:  # its size in pixels is unknown, and Textual would divide by that
            self._mouse_parser = SequenceParser()
            return SequenceParser().feed(report)
        return self._mouse_parser.feed(report)

    def _paste(self, piece: bytes) -> list[Message]:
        content = piece.removeprefix(PASTE_START).removesuffix(PASTE_END)
        if not piece.endswith(PASTE_END) and _CTRL_C.search(content):
            return SequenceParser().feed("\x03")  # pressed while the end was being waited for
        text = _NOT_TEXT.sub("", content.decode(self._encoding, "ignore"))
        return [Paste(text[:_LONGEST_PASTE])] if text else []

    def _mouse(self, piece: bytes) -> list[Message]:
        if report := _SGR_MOUSE.fullmatch(piece):
            code, x, y = map(int, report.groups()[:3])
            return self._mouse_event(code, x, y, released=report[4] == b"m")
        if report := _URXVT_MOUSE.fullmatch(piece):
            code, x, y = map(int, report.groups())
            return self._old_mouse_event(code - _X10_OFFSET, x, y)
        if report := _X10_MOUSE.fullmatch(piece):
            return self._old_mouse_event(*map(_x10_number, report.groups()))
        return []

    def _old_mouse_event(self, code: int, x: int, y: int) -> list[Message]:
        """The old forms do not say which button was released: it is the one last pressed."""
        if code & (_MOTION | _WHEEL):
            return self._mouse_event(code, x, y, released=False)
        if code & (_SIDE_BUTTON | _BUTTON_BITS) == _NO_BUTTON:
            return self._mouse_event(self._pressed_button, x, y, released=True)
        self._pressed_button = code
        return self._mouse_event(code, x, y, released=False)

    def _mouse_event(self, code: int, x: int, y: int, *, released: bool) -> list[Message]:
        # Textual would take a side button for the left one.
        if not 0 <= code < _SIDE_BUTTON or min(x, y) < 1:
            return []
        return self._mouse_parser.feed(f"\x1b[<{code};{x};{y}{'m' if released else 'M'}")


def _x10_number(written: bytes) -> int:
    return ord(written if len(written) == 1 else written.decode()) - _X10_OFFSET


def _kitty_keys(key: str, modifiers: str, text: str) -> list[Message]:
    """An input method sends a whole word as one key, which is too long for Textual."""
    characters = text.split(":")
    if not _are_characters(filter(None, [key, *characters])):
        return []
    sequences = (f"\x1b[{key};{modifiers};{code}".rstrip(";") + "u" for code in characters)
    return [message for sequence in sequences for message in SequenceParser().feed(sequence)]


def _are_characters(codes: Iterable[str]) -> bool:
    return all(code <= sys.maxunicode and not 0xD800 <= code < 0xE000 for code in map(int, codes))
