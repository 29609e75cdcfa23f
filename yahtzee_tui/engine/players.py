"""Who sits at the table, and what may be a name."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from yahtzee_tui.engine.errors import DuplicateName, EmptyName, NameTooLong, PlayerCount

MAX_PLAYERS = 6
MAX_NAME_LENGTH = 20

_JOINERS = "\u200c\u200d"  # emoji and Persian need them
_UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs"}
_GREEK_STRESS = re.compile("(?<=[α-ω])(\u0308?)\u0301")


class Level(StrEnum):
    """How well a computer player plays."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


@dataclass(frozen=True)
class Player:
    name: str
    bot: Level | None = None


def clean_name(text: str) -> str:
    """`text` on one line, without anything that a terminal would obey instead of show."""
    kept = "".join(
        character
        for character in " ".join(text.split())
        if character in _JOINERS or unicodedata.category(character) not in _UNSAFE_CATEGORIES
    )
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    # A mark or joiner with no letter of its own would attach to what is drawn next to the name.
    while name and unicodedata.category(name[0]) in {"Mn", "Me", "Mc", "Cf", "Zs"}:
        name = name[1:]
    return name.rstrip(_JOINERS + " ")


def name_key(name: str) -> str:
    """Equal for names of one player, whatever their letter case or Unicode form."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return _GREEK_STRESS.sub(r"\1", folded)  # Greek capitals drop the accent: ΖΩΗ is Ζωή


def checked_name(text: str) -> str:
    name = clean_name(text)
    if not name:
        raise EmptyName
    if len(name) > MAX_NAME_LENGTH:
        raise NameTooLong(name)
    return name


def seated(players: Sequence[Player]) -> tuple[Player, ...]:
    """`players` with clean names. Raises BadPlayers if they cannot share a table."""
    if not 1 <= len(players) <= MAX_PLAYERS:
        raise PlayerCount(len(players))
    by_key: dict[str, Player] = {}
    for player in players:
        name = checked_name(player.name)
        if name_key(name) in by_key:
            raise DuplicateName(name)
        by_key[name_key(name)] = Player(name, player.bot)
    return tuple(by_key.values())
