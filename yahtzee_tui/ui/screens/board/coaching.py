"""When the board shows a tip, and on which position."""

from dataclasses import replace
from typing import TYPE_CHECKING

from yahtzee_tui.engine import Position
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.storage.record import BLANK
from yahtzee_tui.ui.screens.page import Page

if TYPE_CHECKING:
    from yahtzee_tui.ui.widgets.tip import Tip


class Coaching:
    def __init__(self, page: Page, controller: Controller) -> None:
        self._page, self._controller = page, controller
        self._asked: dict[tuple[int, Position], int] = {}
        self.tip: Tip | None = None
        self.waiting = False
        """Whether a tip is wanted, and the table for it has not come yet."""

    @property
    def allowed(self) -> bool:
        return self._controller.record.daily is None

    @property
    def guessed_roll(self) -> bool:
        """Whether the tip is for real dice, of which nobody has said which roll they are."""
        return (
            self.tip is not None and self._controller.typing and self._moment() not in self._asked
        )

    def ask(self, rolls_left: int) -> None:
        """A tip for as long as these dice lie. With real dice only the player knows the roll."""
        self._asked = {self._moment(): rolls_left}

    def settle(self, dice_at_rest: bool) -> None:
        wanted = self._wanted()
        table = self._page.app.tables.get(wanted.card.rules) if wanted else None
        self.waiting = wanted is not None and table is None
        if wanted is None or table is None or not dice_at_rest:
            self.tip = None
        elif self.tip is None or self.tip.position != wanted:
            from yahtzee_tui.ui.widgets.tip import Tip

            self.tip = None
            self._controller.mark_assisted()
            self.tip = Tip(table, wanted)

    def _wanted(self) -> Position | None:
        controller = self._controller
        if not self.allowed or controller.computers_turn or BLANK in controller.faces:
            return None
        position = controller.position
        if (rolls_left := self._asked.get(self._moment())) is not None:
            return replace(position, rolls_left=rolls_left)
        return position if self._page.app.settings.coach else None

    def _moment(self) -> tuple[int, Position]:
        return len(self._controller.game.turns), self._controller.position
