"""How people are told apart where their names do not fit."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from rich.cells import cell_len, set_cell_size

from yahtzee_tui.engine import Game
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.play.names import names_at
from yahtzee_tui.play.table import Table

TAG_WIDTH = 3
_ROOM_FOR_ELLIPSIS = 6
_FLAG_LETTER = "[\U0001f1e6-\U0001f1ff]"
_HALF_FLAG = re.compile(f"(?<!{_FLAG_LETTER})((?:{_FLAG_LETTER}{{2}})*){_FLAG_LETTER}$")


def short_names(table: Table, width: int = TAG_WIDTH) -> dict[str, str]:
    """By id, each within `width` cells. Neither the order of play nor who has left changes one."""
    names = names_at(table)
    ids = [person.id for person in sorted(table.people, key=lambda each: each.arrival)]
    return dict(zip(ids, shortened(tuple(names[each] for each in ids), width), strict=True))


@lru_cache(maxsize=256)
def shortened(names: tuple[str, ...], width: int = TAG_WIDTH) -> tuple[str, ...]:
    """The start of each name; where two would read alike, with later letters, or else a number."""
    ways = [[*_ways(name, number, width)] for number, name in enumerate(names, start=1)]
    whole = Counter(map(name_key, names))
    while True:
        counts = Counter(name_key(way[0]) for way in ways)
        unclear = [
            way
            for way, name in zip(ways, names, strict=True)
            if way[1:] and counts[name_key(way[0])] > 1
            if way[0] != name or whole[name_key(name)] > 1  # a whole name need not give way
        ]
        if not unclear:
            return tuple(way[0] for way in ways)
        for way in unclear:
            del way[0]


def as_named_at(table: Table, game: Game) -> Game:
    """One of the table's games with its players as the viewer knows them, for wording only."""
    names = names_at(table)
    known = (dataclasses.replace(p, name=names.get(p.id, p.name)) for p in game.players)
    seats = tuple(seat._replace(player=p) for seat, p in zip(game.seats, known, strict=True))
    return game if seats == game.seats else dataclasses.replace(game, seats=seats)


def _ways(name: str, number: int, width: int) -> Iterator[str]:
    """Without room for an ellipsis, a name's start and end are joined just as in its tag."""
    gap, room = ("…", width) if width >= _ROOM_FOR_ELLIPSIS else ("", min(width, TAG_WIDTH))

    def ending_in(end: str, mark: str = gap, room: int = room) -> str:
        start = set_cell_size(name, max(0, room - cell_len(mark + end))).rstrip()
        return _HALF_FLAG.sub(r"\1", start) + mark + end

    if cell_len(name) <= width:
        yield name
    else:
        *others, last = name.split()
        if not (others and last.isdigit()):  # without its number, "Player 2" would be anybody
            yield ending_in("", room=width)
        if others:
            end = last if last.isdigit() and len(last) < width else last[0]
            yield ending_in(end, room=width)
        longer = (name[-count:] for count in range(2, room - 1))
        earlier = (name[at : at + 2] for at in reversed(range(1, len(name) - 1)))
        ends = (end for end in (longer if gap else earlier) if end.isalnum())
        yield from (ending_in(end) for end in ends if cell_len(gap + end) < room)
    yield ending_in(str(number), "", width)
