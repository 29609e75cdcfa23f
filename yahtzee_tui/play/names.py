"""What players are called who were given no name."""

from collections.abc import Iterable, Sequence
from itertools import count

from yahtzee_tui.engine import Level, Player
from yahtzee_tui.engine.players import clean_name, name_key
from yahtzee_tui.i18n import N_, _

_LEVELS = {
    Level.EASY: N_("Easy"),
    Level.MEDIUM: N_("Medium"),
    Level.HARD: N_("Hard"),
    Level.EXPERT: N_("Expert"),
    Level.CHAMPION: N_("Champion"),
}


def level_name(level: Level) -> str:
    return _(_LEVELS[level])


def with_default_names(players: Sequence[Player]) -> list[Player]:
    """`players`, each nameless one under a name that nobody else at the table has."""
    taken = {name_key(player.name) for player in players}
    named = []
    for seat, player in enumerate(players):
        if not clean_name(player.name):
            names = _default_names(seat, player, players)
            player = Player(next(name for name in names if name_key(name) not in taken), player.bot)
            taken.add(name_key(player.name))
        named.append(player)
    return named


def _default_names(seat: int, player: Player, others: Sequence[Player]) -> Iterable[str]:
    if player.bot is None:
        yield from (_("Player {number}", number=number) for number in count(seat + 1))
        return
    if sum(other.bot == player.bot for other in others) == 1:
        yield level_name(player.bot)
    yield from (f"{level_name(player.bot)} {number}" for number in count(1))
