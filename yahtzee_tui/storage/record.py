"""All that is kept of one game."""

import os
from dataclasses import dataclass, field
from datetime import UTC, date, datetime

from yahtzee_tui.engine import Box, Dice, Game
from yahtzee_tui.engine.dice import DICE_COUNT

BLANK = 0
NOTHING_TYPED: Dice = (BLANK,) * DICE_COUNT

# Every platform can show the moments between these in local time.
EARLIEST = datetime(1971, 1, 1, tzinfo=UTC)
LATEST = datetime(3000, 1, 1, tzinfo=UTC)


def now() -> datetime:
    """Within bounds even if the clock was never set, so that the record will read again."""
    return min(max(datetime.now(UTC), EARLIEST), LATEST)


def read_moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None or not EARLIEST <= moment <= LATEST:
        raise ValueError(text)
    return moment.astimezone(UTC)


def new_uid() -> str:
    return os.urandom(8).hex()


@dataclass(frozen=True)
class Draft:
    """What lies on the table but is no move yet."""

    held: frozenset[int] = frozenset()
    held_at_entry: frozenset[int] = frozenset()
    """The holds that undo brings back."""
    typed: Dice = NOTHING_TYPED
    taken_back: tuple[tuple[int, Dice, Box], ...] = ()
    """Undone turns of real dice, by turn number: nobody remembers them to type again."""


@dataclass(frozen=True)
class Record:
    game: Game
    seed_chosen: bool = False
    daily: date | None = None
    assisted: frozenset[int] = frozenset()
    reviewed: bool = False
    draft: Draft = field(default_factory=Draft)
    played: datetime = field(default_factory=now)
    uid: str = field(default_factory=new_uid)
    """Tells the game from all others before it has an id, and in any database."""

    def may_rank(self, seat: int) -> bool:
        """Whether the seat may enter the high scores, if this is no replay of a daily game."""
        return not (
            self.game.players[seat].bot
            or seat in self.assisted
            or self.seed_chosen
            or self.game.setup.real_dice
        )
