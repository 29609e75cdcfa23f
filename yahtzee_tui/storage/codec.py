"""Between JSON and typed values, for all that is stored or sent. Nothing read is trusted."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec

from yahtzee_tui.engine import BadInput, Refusal
from yahtzee_tui.engine.players import clean_name

MAX_BYTES = 1_000_000
MAX_DEPTH = 16

_PLACE = re.compile(r" - at (?:`key` in )?`\$([^`]*)`$")
_MEMBER = re.compile(r"Object (?:missing required|contains unknown) field `([^`]*)`")
_OFFSET = re.compile(r"\(byte (\d+)\)")
_LONGEST_FIELD = 60

T = TypeVar("T")


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode(content: bytes | str, kind: type[T]) -> T:
    """Raises BadInput, and nothing else, whatever `content` is."""
    require_small(content, MAX_BYTES)
    document = _parsed(content if isinstance(content, str) else text_of(content))
    _require_shallow(document)
    return convert(document, kind)


def convert(document: object, kind: type[T]) -> T:
    """Plain values as a `kind`. Raises BadInput, which names the field at fault."""
    try:
        return msgspec.convert(document, kind)
    except msgspec.ValidationError as error:
        # Its message is English, so only the names in it are of use.
        found = _PLACE.search(str(error)), _MEMBER.match(str(error))
        if field := ".".join(match[1] for match in found if match).strip("."):
            raise bad_field(field) from None
        raise BadInput("It is not the kind of JSON that belongs here.") from None


def text_of(content: bytes) -> str:
    """A file's text, from any Unicode encoding. Raises BadInput."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeError:
        raise BadInput("It is not Unicode text: save it as UTF-8.") from None


def bad_field(name: str) -> BadInput:
    name = clean_name(name)[:_LONGEST_FIELD]
    return BadInput("The field “{field}” is missing or wrong.", field=name)


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """For a value of the right type that may still mean nothing."""
    try:
        yield
    except Refusal:
        raise
    except (ValueError, OverflowError):
        raise bad_field(field) from None


def require_small(content: bytes | str, limit: int) -> None:
    if len(content) > limit:
        raise BadInput("It is too large: the limit is {size} kB.", size=limit // 1000)


def _require_shallow(document: object) -> None:
    level = [document]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
    if level:
        raise _too_deep()


def _parsed(text: str) -> Any:
    content = text.encode(errors="replace")
    try:
        return msgspec.json.decode(content)
    except RecursionError:
        raise _too_deep() from None
    except msgspec.DecodeError as error:
        offset = _OFFSET.search(str(error))
        before = content[: int(offset[1])] if offset else content.rstrip()
        raise BadInput("It is not JSON at line {line}.", line=before.count(b"\n") + 1) from None


def _too_deep() -> BadInput:
    return BadInput("It is nested more than {depth} deep.", depth=MAX_DEPTH)
