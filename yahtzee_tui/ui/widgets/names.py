"""Names cut to fit a column, and still told apart."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from yahtzee_tui.engine.players import clean_name, name_key
from yahtzee_tui.ui.picture import cell_len, cut, shortened

_ROOM_FOR_ELLIPSIS = 7


@lru_cache(maxsize=16)
def short_names(names: tuple[str, ...], width: int) -> list[str]:
    """Names that begin alike end in the first letter that differs; failing that, in their seat."""
    plain = [_ending_in(name, width) for name in names]
    lettered = []
    for name, short in zip(names, plain, strict=True):
        alike = [other for other in names if name_key(_ending_in(other, width)) == name_key(short)]
        letter = clean_name(name[_shared_length(alike) :])[:1]
        ending = letter if len(alike) > 1 else _closing_digit(name)
        lettered.append(name if short == name else _ending_in(name, width, ending))
    numbered = [_ending_in(name, width, str(seat)) for seat, name in enumerate(names, start=1)]
    clashing = _clashing(lettered)
    mixed = [(numbered if seat in clashing else lettered)[seat] for seat in range(len(names))]
    return numbered if _clashing(mixed) else mixed


def _ending_in(name: str, width: int, ending: str = "") -> str:
    room = width - cell_len(ending)
    # Without the mark, a letter from further on would spell another name: Mario as Maro.
    marked = width >= _ROOM_FOR_ELLIPSIS or ending.isalpha()
    start = shortened(name, room) if marked else cut(name, room)[0]
    return start.rstrip() + ending


def _closing_digit(name: str) -> str:
    """Player 1 without its number would read as the word Play."""
    last_word = name.rpartition(" ")[2]
    return last_word if len(last_word) == 1 and last_word.isdigit() else ""


def _shared_length(names: Sequence[str]) -> int:
    letters = zip(*names, strict=False)
    return sum(1 for _ in takewhile(lambda column: len(set(map(name_key, column))) == 1, letters))


def _clashing(names: Sequence[str]) -> set[int]:
    counts = Counter(map(name_key, names))
    return {seat for seat, name in enumerate(names) if counts[name_key(name)] > 1}
