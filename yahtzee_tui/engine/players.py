"""Who plays, and what may be a name."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from itertools import dropwhile, islice

from yahtzee_tui.engine.refusal import BadInput

MAX_PLAYERS = 6
MAX_NAME_LENGTH = 20
MAX_HEAD_START = 200

_JOINERS = "\u200c\u200d"  # emoji and Persian need them
_UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs"}
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_LONGEST_QUOTE = 60
_LONGEST_TEXT = 1000  # normalising a long run of marks takes quadratic time
_UNSEEN = re.compile(f"[{_JOINERS}\ufe00-\ufe0f]")
# What capitals lose or gain: ΖΩΗ is Ζωή, and ALİ is Ali.
_CASE_MARKS = re.compile("(?<=[α-ω])(\u0308?)\u0301|(?<=i)\u0307")


class Level(StrEnum):
    """How well a computer player plays."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    CHAMPION = "champion"


@dataclass(frozen=True)
class Player:
    """A person, or with `bot` a computer player of that level."""

    name: str
    bot: Level | None = None
    head_start: int = 0
    id: str = ""
    """Who this is at their table, whatever they are called. By default the key of the name."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.id or name_key(self.name))


def clean_name(text: str) -> str:
    """`text` on one line, without anything that a terminal would obey instead of show."""
    shown = filter(is_showable, " ".join(text.split()))
    kept = "".join(islice(dropwhile(_needs_a_letter, shown), _LONGEST_TEXT))
    return unicodedata.normalize("NFC", " ".join(kept.split())).rstrip(_JOINERS + " ")


def excerpt(text: str) -> str:
    """A user's text, made safe and short enough to quote."""
    shown = clean_name(text)
    return shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE] + "..."


def is_showable(character: str) -> bool:
    if character in _BLANK_LETTERS:
        return False
    return character in _JOINERS or unicodedata.category(character) not in _UNSAFE_CATEGORIES


def _needs_a_letter(character: str) -> bool:
    """At the start of a name, these would attach to whatever is drawn before it."""
    return unicodedata.category(character) in {"Mn", "Me", "Mc", "Cf", "Zs"}


@lru_cache(maxsize=256)
def name_key(name: str) -> str:
    """Equal for names of one player, whatever their letter case or Unicode form."""
    plain = unicodedata.normalize("NFKD", _UNSEEN.sub("", clean_name(name)))
    folded = unicodedata.normalize("NFKD", plain.casefold().replace("ı", "i"))
    return _CASE_MARKS.sub(r"\1", folded)


@lru_cache(maxsize=256)
def checked_name(text: str) -> str:
    name = clean_name(text)
    if not name:
        raise BadInput("A name cannot be empty.")
    if len(name) > MAX_NAME_LENGTH:
        raise BadInput(
            "The name “{start}...” is too long: use {most} characters at most.",
            start=name[:MAX_NAME_LENGTH],
            most=MAX_NAME_LENGTH,
        )
    return name


def seated(players: Sequence[Player]) -> tuple[Player, ...]:
    """`players` with clean names. Raises BadInput if they cannot play in one game."""
    if not 1 <= len(players) <= MAX_PLAYERS:
        raise BadInput(
            "A game takes 1 to {most} players, not {count}.", most=MAX_PLAYERS, count=len(players)
        )
    by_key: dict[str, Player] = {}
    for player in players:
        name = checked_name(player.name)
        if name_key(name) in by_key or any(each.id == player.id for each in by_key.values()):
            raise BadInput("Two players are called “{name}”: give each their own name.", name=name)
        if not 0 <= player.head_start <= MAX_HEAD_START:
            raise BadInput("A head start is 0 to {most} points.", most=MAX_HEAD_START)
        by_key[name_key(name)] = replace(player, name=name)
    return tuple(by_key.values())
