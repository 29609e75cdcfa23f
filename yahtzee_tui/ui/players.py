"""How players are told apart on screen: by a colour, and by a tag where a name does not fit."""

from collections import Counter
from functools import lru_cache

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from yahtzee_tui.engine import Game
from yahtzee_tui.engine.players import MAX_PLAYERS, name_key

TAG_WIDTH = 3
LEADER = "◆"
PLAYER_CLASSES = {f"player-{seat}" for seat in range(MAX_PLAYERS)}


def player_class(seat: int) -> str:
    """The seat's class in the stylesheet, and with `$` before it the variable for its colour."""
    return f"player-{seat % MAX_PLAYERS}"


def coloured(name: str, seat: int) -> Content:
    return Content.styled(name, f"bold ${player_class(seat)}")


@lru_cache(maxsize=32)
def tags(names: tuple[str, ...], width: int = TAG_WIDTH) -> tuple[str, ...]:
    """The start of each name; where two would read alike, initials, or else the seat's number."""
    ways = [_candidates(name, seat, width) for seat, name in enumerate(names)]
    chosen = [way.pop(0) for way in ways]
    while True:
        counts = Counter(map(name_key, chosen))
        clashing = [at for at, tag in enumerate(chosen) if counts[name_key(tag)] > 1 and ways[at]]
        if not clashing:
            return tuple(chosen)
        for seat in clashing:
            chosen[seat] = ways[seat].pop(0)


def names_within(game: Game, room: int) -> tuple[str, ...]:
    """The longest are cut until all of them take up no more than `room` cells."""
    names = tuple(player.name for player in game.players)
    for width in range(max(map(cell_len, names)), TAG_WIDTH, -1):
        if sum(min(cell_len(name), width) for name in names) <= room:
            return tags(names, width)
    return tags(names)


def _candidates(name: str, seat: int, width: int) -> list[str]:
    first, *others = name.split() or [""]
    numbered = _start(first, width - 1) + str(seat + 1)
    if cell_len(name) <= width:
        return [name, numbered]
    if not others:
        return [_start(name, width), numbered]
    last = _start(others[-1], 1)
    initials = _start(first, width - 1) + last
    if last.isdigit():  # without its number, "Player 2" would be anybody
        return [initials, numbered]
    return [_start(first, width), initials, numbered]


def _start(text: str, width: int) -> str:
    return set_cell_size(text, width).rstrip()
