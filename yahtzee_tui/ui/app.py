"""The app: what outlives a screen, and the ways from one screen to another."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from textual import events
from textual.actions import ActionParseResult
from textual.app import App
from textual.dom import DOMNode

from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import Viewer, choose_language, speak_to
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.settings import Settings, remember
from yahtzee_tui.storage.statistics import Statistics
from yahtzee_tui.ui import terminal
from yahtzee_tui.ui.keyboard import as_bound, bind
from yahtzee_tui.ui.open_games import OpenGames
from yahtzee_tui.ui.picture import Span
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.styles import Look
from yahtzee_tui.ui.tables import Tables


class YahtzeeApp(App[None], inherit_bindings=False):
    """Screens are imported where they are opened, so that the first frame waits for one only."""

    TITLE = "Yahtzee"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = bind({"ctrl+c,ctrl+q": "quit", "ctrl+z": "suspend_process"})

    def __init__(
        self, store: GameStore, settings: Settings, controller: Controller | None = None
    ) -> None:
        super().__init__(ansi_color=True)  # the look picks every colour; Textual is to change none
        self.store = store
        self.statistics = Statistics(store.database)
        self.settings = settings
        self.games = OpenGames(store)
        self.tables = Tables(self)
        self.parting_words: dict[object, str] = {}
        """Lines to print on exit, each under a key by which it can be replaced."""
        self.last_clicked: Page | None = None
        self._first_game = controller
        self.viewer = Viewer(choose_language(settings.language, terminal.encoding()))
        speak_to(self.viewer)

    @property
    def look(self) -> Look:
        colours = None if self.no_color else self.console.color_system
        encoding = terminal.encoding()
        return Look(
            self.settings.theme, colours, self.settings.ascii or encoding != "utf-8", encoding
        )

    @property
    def page(self) -> Page | None:
        top = self.screen_stack[-1:]
        return top[0] if top and isinstance(top[0], Page) else None

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        remember(**changes)
        self.viewer.language = choose_language(self.settings.language, terminal.encoding())

    def show_setup(self) -> None:
        from yahtzee_tui.ui.screens.setup import SetupScreen

        self._show_alone(SetupScreen(self.settings))

    def show_game(self, controller: Controller, notice: Span | None = None) -> None:
        self.games.open(controller)
        if controller.game.finished:
            from yahtzee_tui.ui.screens.results import ResultsScreen

            self._show_alone(ResultsScreen(controller), notice)
        else:
            from yahtzee_tui.ui.screens.board import BoardScreen

            self._show_alone(BoardScreen(controller), notice)

    def show_review(self, controller: Controller) -> None:
        from yahtzee_tui.ui.screens.review import ReviewScreen

        if not controller.game.setup.real_dice:  # that review gives nothing away
            controller.mark_reviewed()
        self.push_screen(ReviewScreen(controller))

    def show_scorecard(self, controller: Controller, from_records: bool = False) -> None:
        from yahtzee_tui.ui.screens.scorecard import ScorecardScreen

        self.push_screen(ScorecardScreen(controller, from_records))

    def on_mount(self) -> None:
        if self._first_game:
            self.show_game(self._first_game)
        else:
            self.show_setup()

    def on_tables_progressed(self) -> None:
        if self.page:
            self.page.update()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            if self.page and self.page.take_text(event):
                return
            if isinstance(event, events.Key):
                event = as_bound(event)
        await super().on_event(event)
        if isinstance(event, events.MouseUp):
            await asyncio.sleep(0)  # lets the canvas act on the click before any later key

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Every key and click comes through here."""
        if page := self.page:
            page.notice = None
            with page.acting():
                await super().run_action(action, default_namespace, namespaces)
            return True
        return await super().run_action(action, default_namespace, namespaces)

    async def action_quit(self) -> None:
        from yahtzee_tui.ui.screens.dialog import Answer, Dialog

        page = self.page
        question = _("A game in progress is not saved. Quit, and lose it?")
        asked = isinstance(page, Dialog) and page.question == question
        if page and not asked and self.games.any_at_risk():
            answers = [Answer("n", _("Keep playing")), Answer("y", _("Quit"), self.exit)]
            self.push_screen(Dialog(page, question, answers))
        else:
            self.exit()

    def _show_alone(self, page: Page, notice: Span | None = None) -> None:
        page.notice = notice
        while len(self.screen_stack) > 2:  # Textual's own blank screen lies beneath the first
            self.pop_screen()
        if self.page:
            self.switch_screen(page)
        else:
            self.push_screen(page)
