"""Named tuples that are told apart by their class, as dataclasses are."""

from typing import TypeVar

_Class = TypeVar("_Class", bound=type)


def distinct(cls: _Class) -> _Class:
    """Make a NamedTuple equal only to its own kind, and true even if it has no fields.

    Frozen dataclasses are so already, but each takes three times as long to define at start-up.
    """
    for name, method in {"__eq__": _equal, "__ne__": object.__ne__, "__bool__": _true}.items():
        setattr(cls, name, method)
    return cls


def _equal(self: tuple[object, ...], other: object) -> bool:
    return type(self) is type(other) and tuple.__eq__(self, other)


def _true(self: object) -> bool:
    return True
