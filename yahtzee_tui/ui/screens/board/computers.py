"""The computer players' turns, played a step at a time so that people can follow them."""

from functools import partial

from textual.timer import Timer

from yahtzee_tui.play.controller import Controller
from yahtzee_tui.storage.settings import Pace
from yahtzee_tui.ui.screens.board.animation import Animation
from yahtzee_tui.ui.screens.page import Page

_STEP_SECONDS = {Pace.SLOW: 1.1, Pace.NORMAL: 0.55, Pace.FAST: 0.2}
_AT_ONCE = 0.001  # Textual's timers need some delay
_ANIMATED = {Pace.SLOW, Pace.NORMAL}


class Computers:
    def __init__(self, page: Page, controller: Controller, animation: Animation) -> None:
        self._page, self._controller, self._animation = page, controller, animation
        self._timer: Timer | None = None
        self._hurried = False

    @property
    def waiting(self) -> bool:
        """Whether a computer player is on turn, and its table has not come yet."""
        if not self._controller.computers_turn:
            return False
        from yahtzee_tui.coach.bots import needs_solution

        game = self._controller.game
        assert game.player.bot
        return needs_solution(game.player.bot) and self._page.app.tables.get(game.rules) is None

    def hurry(self) -> None:
        """Play on without pauses, up to the next person's turn."""
        self.pause()
        self._hurried = True

    def pause(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None

    def schedule(self) -> None:
        if not self._controller.computers_turn:
            self.pause()
            self._hurried = False
        elif not (self._timer or self._animation.running or self.waiting):
            self._timer = self._page.set_timer(_STEP_SECONDS.get(self._pace, _AT_ONCE), self._play)

    @property
    def _pace(self) -> Pace:
        return Pace.INSTANT if self._hurried else self._page.app.settings.pace

    def _play(self) -> None:
        self.pause()
        page, controller = self._page, self._controller
        if page.app.page is not page or not page.fits or not controller.computers_turn:
            return
        with page.acting():
            before = controller.game
            while not self.waiting and len(controller.game.turns) == len(before.turns):
                self._step()
                if self._pace is not Pace.INSTANT:
                    break
            after = controller.game
            if self._pace in _ANIMATED and after is not before:
                self._animation.after_move(after)
            elif self._hurried and not controller.computers_turn:
                self._animation.sweep(after.turns[-1].dice)  # which a second tap of Space only ends

    def _step(self) -> None:
        from yahtzee_tui.coach.bots import choose, needs_solution

        game = self._controller.game
        level = game.player.bot
        assert level
        table = self._page.app.tables.get(game.rules) if needs_solution(level) else None
        self._controller.computer_step(partial(choose, level, solution=table))
