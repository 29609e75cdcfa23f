"""What players are called who were given no name."""

from collections.abc import Iterable
from itertools import count

from yahtzee_tui.engine import Level
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play.table import Table

_LEVELS = {
    Level.EASY: N_("Easy"),
    Level.MEDIUM: N_("Medium"),
    Level.HARD: N_("Hard"),
    Level.EXPERT: N_("Expert"),
    Level.CHAMPION: N_("Champion"),
}


def level_name(level: Level) -> str:
    return _(_LEVELS[level])


def default_name(number: int) -> str:
    return _("Player {number}", number=number)


def first_free(candidates: Iterable[str], taken: Iterable[str]) -> str:
    keys = set(map(name_key, taken))
    return next(name for name in candidates if name_key(name) not in keys)


def names_at(table: Table) -> dict[str, str]:
    """By id. A nameless computer player goes by its level, in the viewer's language."""
    names = {person.id: person.name for person in table.people if person.name}
    nameless = [person for person in table.people if not person.name]
    for person in sorted(nameless, key=lambda each: each.arrival):
        level = level_name(person.bot or Level.EASY)
        plain = [level] if sum(other.bot == person.bot for other in nameless) == 1 else []
        numbered = (f"{level} {number}" for number in range(1, len(table.people) + 1))
        names[person.id] = first_free([*plain, *numbered], names.values())
    return names


def next_default_name(table: Table) -> str:
    return first_free(map(default_name, count(len(table.here) + 1)), names_at(table).values())
