"""The guided game: the board, with one instruction at a time."""

from typing import ClassVar

from textual.binding import Binding
from textual.content import Content

from yahtzee_tui.engine import Box
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play import actions
from yahtzee_tui.play.guide import GUIDED_TURNS, LAST_WORDS, STEPS, Guide
from yahtzee_tui.ui.screens.board import BoardScreen
from yahtzee_tui.ui.widgets.scorecard import box_letter
from yahtzee_tui.ui.widgets.text import Paragraph
from yahtzee_tui.views.words import listed


class GuideScreen(BoardScreen):
    BINDINGS: ClassVar = [Binding("escape", "back", N_("back"))]

    def __init__(self) -> None:
        self._guide = Guide(_("You"), self.app.games.computers)
        super().__init__(self._guide)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in {"players", "invite"}

    def idle_keys(self) -> set[str]:
        return super().idle_keys() | (set() if self._guide.may(actions.SeeTip()) else {"tip"})

    def top_aside(self) -> str:
        if not self._guide.step:
            return super().top_aside()
        return _("Guide {number}/{count}", number=self._guide.steps_done + 1, count=len(STEPS))

    def stars(self) -> tuple[frozenset[int], Box | None]:
        step = self._guide.step
        return (step.hold - self.turn.held, step.box) if step else super().stars()

    def prompt(self) -> Paragraph:
        step = self._guide.step
        if step and not (step.box and step.box == self.cursor):
            places = enumerate(self.dice.tray.order, start=1)
            keys = [str(key) for key, position in places if position in self.stars()[0]]
            letter = step.box and box_letter(self.rules, step.box)
            upper = {"target": self.rules.upper_target, "bonus": self.rules.upper_bonus}
            text = _(step.text, keys=keys and listed(keys), letter=letter, **upper)
        elif len(self.game.turns) == GUIDED_TURNS and not self.game.dice:
            text = _(LAST_WORDS)
        else:
            return super().prompt()
        return Paragraph(Content.styled(text, "bold $text-accent"))

    def refuse(self, text: str) -> None:
        """Whatever was wrong, the instruction is what helps."""
        if not self._guide.step:
            super().refuse(text)
            return
        self.cursor = None
        self.notice = Content.assemble((_("Not just now."), "$text-error"), " ", self.prompt().text)
        self.redraw()

    def on_mount(self) -> None:
        self.app.change_settings(guide_offered=True)

    def action_tip(self) -> None:
        """Without the warning: this game is in no records."""
        if self.coaching.tip or not self.game.dice:
            super().action_tip()
        elif self._guide.may(actions.SeeTip()):
            self.ask_for_tip(self.turn.rolls_left)
        else:
            self.refuse("")

    def action_back(self) -> None:
        self.dismiss()
