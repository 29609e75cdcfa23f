"""The list of players, as people type it on any keyboard."""

import re
import unicodedata
from collections.abc import Iterable

from yahtzee_tui.cli.separators import OTHER_COMMAS
from yahtzee_tui.cli.values import read_level
from yahtzee_tui.engine import Player
from yahtzee_tui.engine.players import clean_name

_OTHER_SEPARATORS = re.compile(f"[{OTHER_COMMAS}\n]")
_COMPUTER = re.compile(r"bot ?:(.*)", re.IGNORECASE)


def read_players(lists: Iterable[str]) -> tuple[Player, ...]:
    """The players that the values of `--players` name. A blank name is left to the default.

    Only plain commas can leave a name blank: `Ann,` is two players, and `Ann;` is one.
    """
    parts = ",".join(lists).split(",")
    return tuple(_read_player(name) for part in parts for name in _names(part) or [""])


def _names(text: str) -> list[str]:
    return list(filter(None, map(clean_name, _OTHER_SEPARATORS.split(text))))


def _read_player(name: str) -> Player:
    if computer := _COMPUTER.fullmatch(unicodedata.normalize("NFKC", name)):
        return Player("", read_level(computer[1]))
    return Player(name)
