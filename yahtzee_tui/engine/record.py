"""All that is kept of one game."""

import os
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import NamedTuple

from yahtzee_tui.engine.dice import DICE_COUNT, Dice
from yahtzee_tui.engine.game import Game
from yahtzee_tui.engine.real_dice import Written
from yahtzee_tui.engine.series import Series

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


def moment_text(moment: datetime) -> str:
    """Such texts sort as their moments do."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def new_uid() -> str:
    return os.urandom(8).hex()


class Draft(NamedTuple):
    """What the players see, but is no move yet."""

    held: frozenset[int] = frozenset()
    held_at_entry: frozenset[int] = frozenset()
    """The holds that undo brings back."""
    typed: Dice = NOTHING_TYPED
    undone: Written | None = None
    """The entry of real dice that was just taken back. Undo goes no further back than that."""


@dataclass(frozen=True)
class Record:
    """A game, with all else that is kept of it."""

    game: Game
    seed_chosen: bool = False
    reseeded: bool = False
    """It was imported unfinished, without its seed, and goes on with other dice."""
    daily: date | None = None
    late: bool = False
    """A daily game that was started after its day, and is no part of a streak."""
    series: Series | None = None
    """The standing before this game."""
    assisted: frozenset[int] = frozenset()
    final: bool = False
    """Its last entry can no longer be undone, as when the review has shown the best moves."""
    draft: Draft = field(default_factory=Draft)
    played: datetime = field(default_factory=now)
    amended: datetime | None = None
    """When a cell was last corrected, or an entry undone."""
    uid: str = field(default_factory=new_uid)
    """Tells the game from all others before it has an id, and in any database."""

    @property
    def changed(self) -> datetime:
        """Of two copies of one game, the one that was changed later stands."""
        return max(self.played, self.amended or EARLIEST)

    @property
    def just_corrected(self) -> bool:
        """Whether its last change was to a cell of real dice, and no new entry."""
        return self.game.setup.real_dice and self.changed > self.played

    @property
    def standing(self) -> Series:
        """The series with this game counted. Any game can turn out to be the first of one."""
        return (self.series or Series(self.uid)).after(self.game)

    def is_rated(self, seat: int) -> bool:
        """Whether the seat's choices tell its player's strength."""
        alone = self.game.seats[seat].own_work and seat not in self.assisted
        return alone and not (self.game.setup.real_dice or self.game.ended_early)

    def may_rank(self, seat: int) -> bool:
        """Whether the seat may enter the high scores, if this is no replay of a daily game."""
        fair_dice = not (self.seed_chosen or self.reseeded or self.late)
        return self.is_rated(seat) and fair_dice and not self.game.seats[seat].player.bot
