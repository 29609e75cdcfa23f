"""Which characters a terminal can show."""

import codecs
import os
import unicodedata

C_LOCALES = ("C", "POSIX")

_PLAIN_MARKS = str.maketrans("“”«»‘’−–—×·→", '""""\'\'---x.>')


def terminal_encoding(stream: object) -> str:
    """The encoding to draw in on `stream`, under Python's own name for it."""
    # Python takes the C locale for UTF-8, but whoever sets LC_ALL to it is asking for ASCII.
    return "ascii" if os.environ.get("LC_ALL") in C_LOCALES else stream_encoding(stream)


def stream_encoding(stream: object) -> str:
    return codecs.lookup(getattr(stream, "encoding", None) or "utf-8").name


def encodable(text: str, encoding: str) -> str:
    """`text` with a stand-in for each character that `encoding` lacks: Zoë becomes Zoe."""

    def stand_in(character: str) -> str:
        plain = unicodedata.normalize("NFKD", character.translate(_PLAIN_MARKS))
        return plain.encode(encoding, "ignore").decode(encoding) or "?"

    if text.isascii():
        return text
    return "".join(each if each.encode(encoding, "ignore") else stand_in(each) for each in text)
