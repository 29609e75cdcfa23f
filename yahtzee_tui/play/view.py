"""A game as one viewer may see it."""

from typing import NamedTuple

from yahtzee_tui.engine import Dice, Game, Position
from yahtzee_tui.engine.record import Record
from yahtzee_tui.play import effects
from yahtzee_tui.play.roles import ONE_KEYBOARD, Role, may_undo
from yahtzee_tui.storage.errors import StorageError


class View(NamedTuple):
    record: Record
    """Without the seed, which would tell the coming dice."""
    role: Role = ONE_KEYBOARD
    shared: bool = False
    """People play from several devices."""
    game_id: int | None = None
    """Its number in the viewer's history, once it is stored there."""
    save_error: StorageError | None = None
    forked: bool = False
    """Another window played on while this one could not save, so this became a game of its own."""
    away: frozenset[int] = frozenset()
    """The seats whose devices have no link to a shared table."""
    connected: bool = True
    """Whether the viewer's own link is up."""
    newcomers: tuple[str, ...] = ()
    """The watchers whom the viewer could give a seat."""

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def held(self) -> frozenset[int]:
        return self.record.draft.held

    @property
    def faces(self) -> Dice:
        """What the five dice show, with BLANK for one that is not rolled or typed yet."""
        return effects.faces(self.record)

    @property
    def my_turn(self) -> bool:
        game = self.game
        return not (game.finished or game.computer) and game.seat in self.role.seats

    @property
    def position(self) -> Position:
        """What the seat on turn is to decide on. Raises IllegalMove if there are no dice yet."""
        return effects.with_dice(self.record).position

    @property
    def may_undo(self) -> bool:
        """At one keyboard it is always on offer, and a refusal says why not."""
        return may_undo(self.record, self.role) if self.shared else not self.record.final

    @property
    def tips_allowed(self) -> bool:
        return not (self.shared or self.record.daily)
