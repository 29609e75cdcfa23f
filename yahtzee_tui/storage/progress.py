"""How long work on the database reports its progress."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from enum import Enum, auto
from typing import TypeVar

T = TypeVar("T")


class Task(Enum):
    UPGRADE = auto()
    RESCUE = auto()


ShowShare = Callable[[float], None]
"""Takes the share that is done. It may raise, which stops the work and changes nothing."""
ProgressBar = Callable[[Task], AbstractContextManager[ShowShare]]


def no_progress_bar(task: Task) -> AbstractContextManager[ShowShare]:
    return nullcontext(lambda share: None)


def tracked(items: Sequence[T], show_share: ShowShare) -> Iterator[T]:
    for done, item in enumerate(items):
        show_share(done / len(items))
        yield item
