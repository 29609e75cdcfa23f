"""What the board, the results and the scorecard share: a game that they follow."""

from typing import ClassVar

from textual.binding import Binding
from textual.content import Content

from yahtzee_tui.engine import Box, IllegalMove, RuleSet, Written
from yahtzee_tui.i18n import N_, _, say
from yahtzee_tui.play.controller import Controller, Event, Refused
from yahtzee_tui.play.intents import Correct, Intent
from yahtzee_tui.play.view import View
from yahtzee_tui.ui.navigation import OpenGame, OpenHost, OpenScorecard
from yahtzee_tui.ui.screens.page import Page


class GamePage(Page):
    """It sends intents and hears of changes, and cannot tell where the table is."""

    BINDINGS: ClassVar = [
        Binding(
            "plus",
            "invite",
            N_("A shared table: its link, and seating or removing people"),
            show=False,
        )
    ]

    controller: Controller
    _leaving = False

    @property
    def view(self) -> View:
        return self.controller.view

    @property
    def rules(self) -> RuleSet:
        return self.view.game.rules

    def send(self, intent: Intent) -> None:
        self.controller.send(intent)

    def changed(self, before: View) -> None:
        raise NotImplementedError

    def refused(self, text: str) -> None:
        self.complain(text)

    def make_way(self) -> None:
        """For the screen that the game now calls for, once nothing lies over this one."""
        if self.is_active and not self._leaving:
            self._leaving = True
            self.post_message(OpenGame(self.controller))

    def correct(self, seat: int, box: Box) -> None:
        """Ask what should stand in a cell that was filled from real dice."""
        from yahtzee_tui.ui.screens.points import CorrectionDialog

        def put(written: Written | None) -> None:
            if written:
                self.send(Correct(seat, box, written))

        try:
            self.app.push_screen(CorrectionDialog(self.view.game, seat, box), put)
        except IllegalMove as error:
            self.refused(say(error))

    def action_correct(self) -> None:
        if any(turn.real_dice for turn in self.view.game.turns):
            self.post_message(OpenScorecard(self.controller, correcting=True))
        else:
            self.refused(
                say(IllegalMove("Only a box that was filled from real dice can be corrected."))
            )

    def action_invite(self) -> None:
        if self.view.shared:
            self.post_message(OpenHost())

    def on_mount(self) -> None:
        self._last_view = self.view
        self._unwatch = self.controller.watch(self.queued(self._hear))

    def on_unmount(self) -> None:
        self._unwatch()

    def _hear(self, event: Event) -> None:
        """Of the screens that follow one game, only the uppermost tells the player anything."""
        followers = [each for each in self.app.screen_stack if hasattr(each, "controller")]
        uppermost = followers[-1:] == [self]
        if isinstance(event, Refused):
            if uppermost:
                self.refused(event.text)
            return
        before, self._last_view = self._last_view, event.view
        if uppermost and event.view.forked and not before.forked:
            self.complain(_("Another window played on, so this is now a game of its own."))
        self.changed(before)


def newcomers_note(view: View) -> Content:
    text = _("Watching: {names}. Press + to give a seat.", names=", ".join(view.newcomers))
    return Content.styled(text, "$text-accent")
