"""Which characters a terminal can show."""

import codecs
import os

C_LOCALES = ("C", "POSIX")

_PLAIN_QUOTES = str.maketrans("“”«»", '""""')


def terminal_encoding(stream: object) -> str:
    """The encoding to draw in on `stream`, under Python's own name for it."""
    # Python takes the C locale for UTF-8, but whoever sets LC_ALL to it is asking for ASCII.
    return "ascii" if os.environ.get("LC_ALL") in C_LOCALES else stream_encoding(stream)


def stream_encoding(stream: object) -> str:
    return codecs.lookup(getattr(stream, "encoding", None) or "utf-8").name


def encodable(text: str, encoding: str) -> str:
    """`text` with a stand-in for each character that `encoding` lacks."""
    try:
        text.encode(encoding)
    except UnicodeError:
        return text.translate(_PLAIN_QUOTES).encode(encoding, "replace").decode(encoding)
    return text
