"""Reading JSON that may come from anywhere: bounded, and with each value's type checked."""

import json
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from yahtzee_tui.storage import errors

MAX_BYTES = 1_000_000
MAX_DEPTH = 16
WRONG_SHAPE = (LookupError, TypeError, ValueError, OverflowError)
_COMPACT = json.JSONEncoder(separators=(",", ":"), check_circular=False)

Document = dict[str, Any]
T = TypeVar("T")


def parsed(content: bytes) -> Document:
    """Raises BadRecord."""
    if len(content) > MAX_BYTES:
        raise errors.TooLarge
    try:
        document = json.loads(content)  # given bytes, it tells UTF-8, -16 and -32 and skips a BOM
    except RecursionError:
        raise errors.TooDeep from None
    except UnicodeDecodeError:
        raise errors.NotUnicode from None
    except ValueError as error:  # a number of thousands of digits has no line
        raise errors.NotJson(getattr(error, "lineno", 1)) from None
    if not isinstance(document, dict):
        check_depth(document)
        raise errors.BadField("format")
    return document


def check_depth(document: object) -> None:
    level = [document]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
    if level:
        raise errors.TooDeep


def compact(document: object) -> str:
    return _COMPACT.encode(document)


def as_bool(value: object) -> bool:
    return _exactly(bool, value)


def as_int(value: object) -> int:
    return _exactly(int, value)


def as_str(value: object) -> str:
    return _exactly(str, value)


def as_list(value: object) -> list[Any]:
    return _exactly(list, value)


def as_dict(value: object) -> Document:
    return _exactly(dict, value)


def number_in(allowed: Container[int], value: object) -> int:
    if (number := as_int(value)) not in allowed:
        raise ValueError(value)
    return number


def maybe(read: Callable[[Any], T], value: object) -> T | None:
    return None if value is None else read(value)


@contextmanager
def reading(field: str) -> Iterator[None]:
    """Blame `field` for any value of the wrong shape."""
    try:
        yield
    except WRONG_SHAPE:
        raise errors.BadField(field) from None


def _exactly(kind: type[T], value: object) -> T:
    if type(value) is not kind:  # not isinstance: true is no number
        raise TypeError(value)
    return value
