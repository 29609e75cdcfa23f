"""All that is kept of one game."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from functools import reduce
from typing import NamedTuple

from yahtzee_tui.engine import Dice, Game, IllegalMove, Series, Written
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


def moment_text(moment: datetime) -> str:
    """Such texts sort as their moments do."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def new_uid() -> str:
    return os.urandom(8).hex()


class LaterTurn(NamedTuple):
    seat: int
    round: int
    written: Written


class Draft(NamedTuple):
    """What the players see, but is no move yet."""

    held: frozenset[int] = frozenset()
    held_at_entry: frozenset[int] = frozenset()
    """The holds that undo brings back."""
    typed: Dice = NOTHING_TYPED
    undone: Written | None = None
    """How this turn of real dice was written down before it was undone."""
    later: tuple[LaterTurn, ...] = ()
    """The turns of real dice that were undone to reach it: nobody remembers them to type again."""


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
    reviewed: bool = False
    draft: Draft = field(default_factory=Draft)
    played: datetime = field(default_factory=now)
    uid: str = field(default_factory=new_uid)
    """Tells the game from all others before it has an id, and in any database."""

    @property
    def standing(self) -> Series:
        """The series with this game counted. Any game can turn out to be the first of one."""
        return (self.series or Series(self.uid)).after(self.game)

    @property
    def taken_back(self) -> Written | None:
        """How the turn in progress was written down before an undo."""
        this_turn = self.game.seat, self.game.round
        later = (turn.written for turn in self.draft.later if (turn.seat, turn.round) == this_turn)
        return (self.draft.undone or next(later, None)) if self.game.typing else None

    @property
    def undone_turns(self) -> tuple[LaterTurn, ...]:
        """The turns of real dice that were undone and not entered again, this one included."""
        if self.draft.undone is None:
            return self.draft.later
        return LaterTurn(self.game.seat, self.game.round, self.draft.undone), *self.draft.later

    def is_rated(self, seat: int) -> bool:
        """Whether the seat's choices tell its player's strength."""
        alone = self.game.seats[seat].own_work and seat not in self.assisted
        return alone and not (self.game.setup.real_dice or self.game.ended_early)

    def may_rank(self, seat: int) -> bool:
        """Whether the seat may enter the high scores, if this is no replay of a daily game."""
        fair_dice = not (self.seed_chosen or self.reseeded or self.late)
        return self.is_rated(seat) and fair_dice and not self.game.seats[seat].player.bot

    def entered(self, game: Game) -> "Record":
        """The record once an entry has led to `game`."""
        turn, draft = game.turns[-1], self.draft
        later = (each for each in draft.later if (each.seat, each.round) != (turn.seat, turn.round))
        held = draft.held_at_entry if turn.by_computer else draft.held
        return replace(self, game=game, draft=Draft(held_at_entry=held, later=tuple(later)))

    def with_later_turns(self) -> "Record":
        """With the turns that were undone to reach an earlier one put back, as far as they fit.

        It stops at a computer player's turn, which only a table can play.
        """
        record = self
        with suppress(IllegalMove):
            while record.draft.later and (written := record.taken_back):
                record = record.entered(reduce(Game.apply, written.moves, record.game))
        return record
