"""What the pages of a table share: they send it actions, and show what it has become."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from textual import events, on
from textual.binding import Binding
from textual.content import Content
from textual.style import Style

from yahtzee_tui.engine import Box, Game, IllegalMove, Record, RuleSet
from yahtzee_tui.i18n import N_, _, say
from yahtzee_tui.play import actions
from yahtzee_tui.play.controller import Controller, Event, Refused
from yahtzee_tui.play.table import Table
from yahtzee_tui.ui.screens.dialog import Answer, Question, press
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.shell import screen_class
from yahtzee_tui.views.entry import Place
from yahtzee_tui.views.offers import Button, Viewpoint
from yahtzee_tui.views.seats import Notice, losses, notices


class TablePage(Page):
    """It cannot tell where its table runs."""

    BINDINGS: ClassVar = [
        Binding("exclamation_mark", "answer_first", N_("Answer a notice"), False, key_display="!")
    ]

    _leaving = False

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller

    @property
    def table(self) -> Table:
        return self.controller.table

    @property
    def viewpoint(self) -> Viewpoint:
        return Viewpoint(self.table, self.controller.device)

    @property
    def rules(self) -> RuleSet:
        return self.table.game.rules if self.table.game else self.table.rules

    def redraw(self) -> None:
        """Hand the table as it stands down to the widgets."""
        raise NotImplementedError

    def changed(self, before: Table) -> None:
        self.redraw()

    def refuse(self, text: str) -> None:
        self.complain(text)

    def send(self, action: actions.Action) -> None:
        if isinstance(action, actions.NewLink) and not self.table.shared:
            self.app.run_worker(self.app.share(self.controller))  # it has to listen first
        else:
            self.controller.send(action)

    def press(self, button: Button) -> None:
        press(self.app, button, self.send)

    def notice_texts(self) -> Iterator[tuple[Content, bool]]:
        """Each standing notice with its buttons to click, and whether it is urgent."""
        answerable = False
        for number, notice in enumerate(self._standing_notices()):
            look = "bold $text-primary" if notice.urgent else "$text-accent"
            parts = [Content.styled(notice.text, look)]
            if notice.buttons and not answerable:
                answerable = True
                parts.append(Content.styled("!", "bold $text-primary"))
            for at, button in enumerate(notice.buttons):
                link = Style.from_meta({"@click": f"screen.answer({number}, {at})"})
                parts.append(Content(button.label).stylize(link))
            yield Content("  ").join(parts), notice.urgent

    def action_answer(self, number: int, at: int) -> None:
        for notice in self._standing_notices()[number : number + 1]:
            for button in notice.buttons[at : at + 1]:
                self.press(button)

    def action_answer_first(self) -> None:
        if notice := next((each for each in self._standing_notices() if each.buttons), None):
            self.press(Button(notice.text, choices=notice.buttons))

    def make_way(self) -> None:
        """For the screen that the table now calls for, once nothing lies over this one.

        A game that begins does not wait for a question from before it.
        """
        stack = self.app.screen_stack
        outdated = stack[-2:-1] == [self] and isinstance(stack[-1], Question) and self.table.game
        if (self.is_active or outdated) and not self._leaving:
            self._leaving = True
            self.app.sit_at(self.controller)

    def warning(self) -> str:
        if not self.controller.connected:
            return _("The connection is lost. Reconnecting...")
        return say(self.table.warning) if self.table.warning else super().warning()

    def on_mount(self) -> None:
        self._unwatch = self.controller.watch(self._listen)
        self.redraw()

    def on_unmount(self) -> None:
        self._unwatch()

    @on(events.ScreenResume)
    @on(events.Resize)
    def _catch_up(self) -> None:
        if self.is_open:  # one that is closed with those above it still hears of their going
            self.redraw()

    async def recompose(self) -> None:
        await super().recompose()
        self.queued(self.redraw)()

    def _standing_notices(self) -> tuple[Notice, ...]:
        """Without the warning, which the top line has."""
        return notices(self.viewpoint)[bool(self.table.warning) :] if self.table.shared else ()

    def _listen(self, event: Event) -> None:
        """Of the screens that follow one table, only the uppermost speaks."""
        followers = [each for each in self.app.screen_stack if hasattr(each, "controller")]
        if not isinstance(event, Refused):
            self.queued(self.changed)(event.before)
            if followers[-1:] == [self] and self.table.shared:
                now = Viewpoint(self.controller.table, self.controller.device)
                self.tell(losses(event.before, now))
        elif followers[-1:] == [self]:
            self.queued(self.refuse)(event.text)


class GamePage(TablePage):
    """For a table with a game, in play or over."""

    CSS_PATH = Page.STYLES / "results.tcss"
    BINDINGS: ClassVar = [
        Binding("plus", "invite", N_("Invite other devices, or show the link"), show=False)
    ]

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._with_game = controller.table

    @property
    def table(self) -> Table:
        """If its game is deleted, or hidden from this device, as it was until the page closes."""
        if self.controller.table.record:
            self._with_game = self.controller.table
        return self._with_game

    @property
    def record(self) -> Record:
        assert self.table.record
        return self.table.record

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def rules(self) -> RuleSet:
        return self.game.rules

    def open_cell(self, seat: int, box: Box) -> None:
        """Ask what real dice put in that cell, or should have."""
        try:
            dialog = screen_class("entry")(self.viewpoint, Place(seat, box))
        except IllegalMove as refusal:
            self.refuse(say(refusal))
            return
        uid = self.record.uid

        def answered(action: actions.Action | None) -> None:
            if action and self.record.uid == uid:
                self.send(action)

        self.app.push_screen(dialog, answered)

    def choose(self, text: str, labels: dict[str, str], then: Callable[[str], None]) -> None:
        """Ask a question whose answers go by their keys."""
        answers = [Answer(key, label, key) for key, label in labels.items()]
        self.app.push_screen(Question(text, answers), lambda key: then(key) if key else None)

    def action_undo(self) -> None:
        self.send(actions.Undo())

    def action_scorecard(self) -> None:
        self.app.open("scorecard", self.controller)

    def action_correct(self) -> None:
        if any(turn.real_dice for turn in self.game.turns):
            self.app.open("scorecard", self.controller, correcting=True)
        else:
            self.refuse(_("Only a box that was filled from real dice can be corrected."))

    async def action_review(self) -> None:
        await self.app.review(self.controller)

    def action_players(self) -> None:
        self.app.open("lobby", self.controller)

    def action_invite(self) -> None:
        self.action_players()
        if not self.table.shared:
            self.send(actions.NewLink())

    def action_back(self) -> None:
        self.app.leave_table()
