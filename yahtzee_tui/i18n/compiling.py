"""Compiled catalogues, cached as Python caches bytecode: parsing `.po` would slow every start.

A language has one file: a checksum, then the `.mo` form. The checksum covers the sources too, so
a file that is out of date is replaced just as a damaged one is.
"""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from yahtzee_tui import paths

_CHECKSUM_BYTES = sha256().digest_size


def cache_file(language: str) -> Path:
    return paths.cache_folder() / f"{language}.catalogue"


def compiled(language: str, sources: Sequence[bytes]) -> bytes:
    """The `.mo` form of a language's `.po` files together."""
    path = cache_file(language)
    with suppress(OSError):
        stored = path.read_bytes()
        checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum == _checksum(sources, content):
            return content
    content = _compile(sources)
    with suppress(OSError):  # the only harm is compiling again next time
        paths.write_atomically(path, _checksum(sources, content) + content)
    return content


def _compile(sources: Sequence[bytes]) -> bytes:
    import polib

    first, *others = (polib.pofile(source.decode()) for source in sources)
    first.extend(entry for part in others for entry in part)
    return first.to_binary()


def _checksum(sources: Sequence[bytes], content: bytes) -> bytes:
    return sha256(b"\0".join([*sources, content])).digest()
