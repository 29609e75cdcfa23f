"""Compiled catalogues, cached as Python caches bytecode: parsing `.po` would slow every start.

A language has one file: a checksum, then the `.mo` form. The checksum covers the source too, so
a file that is out of date is replaced just as a damaged one is.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from yahtzee_tui import paths

_CHECKSUM_BYTES = sha256().digest_size


def cache_file(language: str) -> Path:
    return paths.cache_folder() / f"{language}.catalogue"


def compiled(language: str, source: bytes) -> bytes:
    """The `.mo` form of a language's `.po` file."""
    path = cache_file(language)
    with suppress(OSError):
        stored = path.read_bytes()
        checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum == _checksum(source, content):
            return content
    content = _compile(source)
    with suppress(OSError):  # the only harm is compiling again next time
        paths.write_atomically(path, _checksum(source, content) + content)
    return content


def _compile(source: bytes) -> bytes:
    import polib

    return polib.pofile(source.decode()).to_binary()


def _checksum(source: bytes, content: bytes) -> bytes:
    return sha256(b"\0".join([source, content])).digest()
