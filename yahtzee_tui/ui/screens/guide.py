"""The guided first game: the board, with one instruction at a time."""

from dataclasses import replace

from textual.content import Content

from yahtzee_tui.i18n import _
from yahtzee_tui.play.guide import LAST_WORDS, STEPS, Guide
from yahtzee_tui.ui.screens.board import BoardScreen
from yahtzee_tui.ui.widgets.scorecard import box_letter
from yahtzee_tui.views.words import listed

_LEFT_OUT = {"undo", "tip", "scorecard", "players", "correct", "erase", "clear"}


class GuideScreen(BoardScreen):
    def __init__(self) -> None:
        self._guide = Guide(_("You"))
        super().__init__(self._guide)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in _LEFT_OUT

    def top_aside(self) -> str:
        step = self._guide.steps_done + 1
        return _("Guide {number}/{count}", number=step, count=len(STEPS) + 1)

    def prompt(self) -> Content:
        step = self._guide.step
        if step is None:
            text = _(LAST_WORDS)
        elif step.box and step.box == self.cursor:
            text = self.chosen_text(self.view.position, step.box)
        else:
            places = enumerate(self.dice.tray.order, start=1)
            keys = [str(key) for key, position in places if position in self._to_hold]
            letter = step.box and box_letter(self.rules, step.box)
            upper = {"target": self.rules.upper_target, "bonus": self.rules.upper_bonus}
            text = _(step.text, keys=keys and listed(keys), letter=letter, **upper)
        return Content.styled(text, "bold $text-accent")

    def refuse(self, text: str) -> None:
        """Whatever was wrong, the instruction is what helps."""
        self.cursor = None
        self.notice = Content.assemble((_("Not just now."), "$text-error"), " ", self.prompt())

    def redraw(self) -> None:
        super().redraw()
        if (step := self._guide.step) and self.card.view and not self.animation.tumbling:
            self.dice.tray = self.dice.tray._replace(advised=self._to_hold)
            self.card.view = replace(self.card.view, advised=step.box)
        if step is None:
            self.roll_button.label = _("Done")

    def action_roll(self) -> None:
        if self._guide.step:
            super().action_roll()
        else:
            self.action_back()

    def action_enter_chosen(self) -> None:
        if self._guide.step:
            super().action_enter_chosen()
        else:
            self.action_back()

    def action_players(self) -> None:
        """A click on the standings comes here too."""

    def action_back(self) -> None:
        self.dismiss()

    @property
    def _to_hold(self) -> frozenset[int]:
        step = self._guide.step
        return step.hold - self.view.held if step else frozenset()
