"""Undoing what a mail program or a word processor does to JSON that is pasted into it."""

import json
import re
from collections.abc import Iterator

_QUOTING = re.compile(r"^[> \t]*>", re.MULTILINE)
_SPACES = re.compile(r"[\s\u200b\ufeff]+")
_CURLY_QUOTES = str.maketrans("“”„‟«»", '""""""')


def mended_versions(content: bytes) -> Iterator[bytes]:
    """Ever bolder guesses at what `content` was. It must be Unicode text."""
    text = _QUOTING.sub("", content.decode(json.detect_encoding(content), "surrogatepass"))
    # A greeting or a signature may stand around it, and long lines may have been wrapped.
    text = _SPACES.sub(" ", text[text.find("{") : text.rfind("}") + 1])
    yield text.encode(errors="surrogatepass")
    yield text.translate(_CURLY_QUOTES).encode(errors="surrogatepass")
