"""The daily game: the same dice for everyone on one UTC date."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import date, timedelta
from hashlib import blake2b
from typing import TYPE_CHECKING

from yahtzee_tui.engine import RULE_SETS, Game, Level, Player, Setup
from yahtzee_tui.engine.record import Record, now
from yahtzee_tui.play.names import default_name
from yahtzee_tui.storage.errors import Unavailable
from yahtzee_tui.storage.games import GameStore

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution


def today() -> date:
    return now().date()


def daily_seed(day: date) -> int:
    """Every copy of the program must agree on this, so it never changes."""
    return int.from_bytes(blake2b(f"daily:{day.isoformat()}".encode(), digest_size=6).digest())


def daily_record(name: str, day: date) -> Record:
    return Record(
        Game.start(Setup(RULE_SETS["house"], (Player(name),), daily_seed(day))), daily=day
    )


def expert_total(solution: "Solution", day: date) -> int:
    """What the expert scores in that day's game, where a die's face goes by its place."""
    from yahtzee_tui.coach.bots import played_out  # here, so that the first frame need not wait

    return played_out(daily_record(Level.EXPERT, day).game, Level.EXPERT, solution).card.total


def daily_player(players: Sequence[Player], store: GameStore) -> str:
    """The first person among `players`; for a nameless one, whoever played the last daily game.

    A default name follows the language, and a streak must not.
    """
    person = next((player for player in players if player.bot is None), Player(""))
    with suppress(Unavailable):
        if not person.name and (earlier := store.daily_players()):
            return earlier[0]
    return person.name or default_name(1)


def streak(days_played: Collection[date], day: date) -> int:
    """Days in a row up to `day`. That day's own game may be still to come."""
    if day not in days_played:
        day -= timedelta(days=1)
    length = 0
    while day - timedelta(days=length) in days_played:
        length += 1
    return length
