"""What screens may use of the app: its games, its settings, its look and its other screens."""

import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.geometry import Size
from textual.notifications import Notification, Notify
from textual.reactive import var
from textual.screen import Screen
from textual.widget import AwaitMount
from textual.widgets import Select

from yahtzee_tui.engine import Refusal
from yahtzee_tui.i18n import _, say
from yahtzee_tui.i18n.catalogue import Viewer, choose_language, speak_to
from yahtzee_tui.play.actions import SeeReview
from yahtzee_tui.play.controller import Changed, Controller, Event
from yahtzee_tui.play.games import Games
from yahtzee_tui.storage.settings import Settings, remember
from yahtzee_tui.ui import themes
from yahtzee_tui.ui.terminal.glyphs import Glyphs, screen_encoding

if TYPE_CHECKING:
    from yahtzee_tui.storage.statistics import Statistics
    from yahtzee_tui.ui.together import Together

SCREENS = {
    "setup": "setup:SetupScreen",
    "settings": "settings:SettingsScreen",
    "lobby": "lobby:LobbyScreen",
    "rule editor": "rule_editor:RuleEditorScreen",
    "board": "board:BoardScreen",
    "entry": "entry:EntryDialog",
    "scorecard": "scorecard:ScorecardScreen",
    "results": "results:ResultsScreen",
    "guide": "guide:GuideScreen",
    "practice": "practice:PracticeScreen",
    "review": "review:ReviewScreen",
    "records": "records:RecordsScreen",
    "help": "help:HelpScreen",
}
"""Each is imported when it is first opened, so that the first frame waits for one only."""

SMALLEST = Size(44, 20)

Result = TypeVar("Result")
Value = TypeVar("Value")


def screen_class(name: str) -> Any:
    return resolve_name(f"yahtzee_tui.ui.screens.{SCREENS[name]}")


class Shell(App[None], inherit_bindings=False):
    """It knows no screen, so that every screen can import it."""

    notice: var[Notification | None] = var(None)
    """What the player was last told. Every page has a line for it."""

    def __init__(self, games: Games, settings: Settings) -> None:
        # Told so, Textual leaves colours out; otherwise it would turn them into greys.
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self.games, self.store, self.solutions = games, games.store, games.solutions
        self.settings = settings
        self.exit_lines: dict[object, str] = {}
        """Lines to print on exit, each under a key by which it can be replaced."""
        self.controller: Controller | None = None
        """That of the table at which the player sits."""
        self.together: Together | None = None
        self.viewer = Viewer()
        self._apply_settings()
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_for = self.theme

    @cached_property
    def statistics(self) -> "Statistics":
        from yahtzee_tui.storage.statistics import Statistics

        return Statistics(self.store.database)

    @property
    def solid(self) -> bool:
        """Whether shapes can be solid colour. Otherwise they are drawn in outline."""
        return not (self.glyphs.plain or self.current_theme.ansi)

    @property
    def theme_name(self) -> str:
        """The theme that was chosen, or else the one that suits the terminal."""
        chosen = self.settings.theme
        return chosen if chosen and chosen in themes.THEME_NAMES else themes.default_theme()

    def change_settings(self, **changes: Any) -> None:
        """Remember them, and redraw what they change."""
        before = self.viewer.language, self.glyphs.plain
        self.settings = replace(self.settings, **changes)
        remember(**changes)
        self._apply_settings()
        if (self.viewer.language, self.glyphs.plain) != before:
            for screen in self.screen_stack:
                screen.refresh(recompose=True)

    @property
    def too_small(self) -> bool:
        return self.size.width < SMALLEST.width or self.size.height < SMALLEST.height

    @property
    def awaited(self) -> bool:
        """Whether a shared table is waiting for this device's move."""
        at = self.controller
        return bool(at and at.table.shared and at.table.game and at.table.awaited == at.device)

    async def share(self, controller: Controller) -> None:
        """Open its table to other devices; or, if it is open, take part in it."""
        from yahtzee_tui.ui.together import Together  # a game at one keyboard loads no network

        self.together = self.together or Together(self.games)
        if controller not in self.together.followed:
            self.together.followed.append(controller)
            controller.watch(partial(self._follow, controller))
        try:
            await self.together.serve(controller)
        except Refusal as refusal:
            self.notify(say(refusal), severity="error", timeout=10)

    def _follow(self, controller: Controller, event: Event) -> None:
        """What a shared table has to say to a player who may be on any screen."""
        table, is_here = controller.table, self.controller is controller
        before = event.before if isinstance(event, Changed) else table
        begun = not before.game and table.game and not table.game.turns
        if controller.ended:
            self.notify(say(controller.ended), severity="error", timeout=30)
            if is_here and (table.game or not table.record):
                self.leave_table()  # results can still be read
        elif is_here and before.record and not table.record:  # deleted, or hidden from us
            self.sit_at(controller)
        elif begun and not table.is_run_by(controller.device):
            self.bell()
            if getattr(self.screen, "controller", None) is not controller:  # or else it shows
                self.notify(_("The game has begun."))

    def sit_at(self, controller: Controller, lobby: bool = False) -> None:
        """Show the screen that its table calls for, in place of all that are open."""
        if self.controller and self.controller is not controller:
            self.controller.pause()
        self.controller = controller
        if controller.table.shared:
            self.run_worker(self.share(controller))

        async def show() -> None:
            table = controller.table  # only now, as it may have changed meanwhile
            name = "board" if table.game else "results" if table.record and not lobby else "lobby"
            await self.show_alone(screen_class(name)(controller))

        self.call_later(show)

    async def review(self, controller: Controller) -> None:
        """It gives the best moves away, so it opens only once the table has ended undo."""
        controller.send(SeeReview())
        if not _is_final(controller):
            await controller.answered()
        if _is_final(controller):
            self.open("review", controller)

    def leave_table(self) -> None:
        """For the first screen. The table waits."""
        controller, self.controller = self.controller, None
        record = controller.table.record if controller else None
        if controller:
            controller.pause()
        goes_on = record and (not record.game.finished or record.standing.undecided)
        shared = controller and controller.table.shared
        self.open_alone("setup", continuing=bool(goes_on or shared))

    def open(self, name: str, *arguments: Any, **options: Any) -> AwaitMount:
        """One of `SCREENS`, over the one that is showing."""
        return self.push_screen(screen_class(name)(*arguments, **options))

    def open_alone(self, name: str, *arguments: Any, **options: Any) -> None:
        """One of `SCREENS`, in place of all that are open."""
        self.call_later(lambda: self.show_alone(screen_class(name)(*arguments, **options)))

    async def show_alone(self, screen: Screen[Any]) -> None:
        with self.batch_update():
            while len(self.screen_stack) > 1:
                await self.pop_screen()
            pushed = self.push_screen(screen)
        await pushed  # outside the batch, which would throw the first frame away

    def on_notify(self, message: Notify) -> None:
        """In place of a toast, which would cover the card."""
        message.prevent_default()
        self.notice = notice = message.notification
        self.set_timer(notice.timeout, lambda: self.withdraw(notice))

    def withdraw(self, notice: Notification) -> None:
        if self.notice is notice:
            self.notice = None

    def on_load(self) -> None:
        speak_to(self.viewer)  # in the app's own task, which starts all the others

    def refresh_css(self, animate: bool = True) -> None:
        """Not for the first theme: that would parse the stylesheet twice before the first frame."""
        if self.theme != self._styled_for:
            self._styled_for = self.theme
            super().refresh_css(animate)

    def get_line_filters(self) -> list[LineFilter]:
        return [*super().get_line_filters(), self.glyphs]

    def _apply_settings(self) -> None:
        settings, encoding = self.settings, screen_encoding()
        self.viewer.language = choose_language(settings.language, encoding)
        self.glyphs = Glyphs(encoding, settings.ascii)
        self.set_class(self.glyphs.plain, "-ascii")
        self.games.pace = settings.pace
        self.animation_level = "basic" if settings.animation else "none"
        self.theme = self._suitable_theme()

    def _suitable_theme(self) -> str:
        """Registers the chosen theme, as far as the terminal can show it, and gives its name."""
        theme = themes.THEMES[self.theme_name]
        if self.no_color or self.console.color_system not in {"256", "truecolor"}:
            theme = themes.ansi_theme(theme.dark)
        self.register_theme(themes.completed(theme))
        return theme.name


class Window(Screen[Result]):
    """A page or a dialog. All that reaches it comes through its queue, and ends when it closes.

    So nothing runs while its widgets are being mounted, replaced or removed.
    """

    app: Shell

    STYLES = Path(__file__).parent
    """The folder of the stylesheets."""
    HAS_CONTROLS = True

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        sheet = self.app.stylesheet  # left to Textual, a new file has all others parsed again
        paths = [self.STYLES / "controls.tcss"] * self.HAS_CONTROLS + self.css_path
        if unread := [path for path in paths if not sheet.has_source(str(path))]:
            sheet.read_all(unread)

    @property
    def is_open(self) -> bool:
        return self in self.app.screen_stack

    def queued(self, handler: Callable[..., object]) -> Callable[..., None]:
        """`handler`, made safe to call at any moment: by a table, a timer or a task."""

        def post(*arguments: object) -> None:
            self.call_later(lambda: self.is_open and handler(*arguments))

        return post

    def when_done(self, work: Awaitable[Value], then: Callable[[Value], object]) -> None:
        async def wait() -> None:
            self.queued(then)(await work)

        self.run_worker(wait())

    def dismiss(self, result: Result | None = None) -> AwaitComplete:
        """Only the screen on top can close, and only once."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """A click beside an open list closes it."""
        chooser = self.focused and self.focused.parent
        beside = event.widget and chooser not in event.widget.ancestors_with_self
        if isinstance(chooser, Select) and beside:
            chooser.focus()

    def tell(self, text: str) -> None:
        if text:
            self.notify(text)

    def complain(self, text: str) -> None:
        self.notify(text, severity="error", timeout=10)

    @contextmanager
    def storage_faults(self) -> Iterator[None]:
        """Within this, whatever the store refuses ends the block with a complaint."""
        try:
            yield
        except Refusal as error:
            self.complain(say(error))

    @contextmanager
    def acting(self) -> Iterator[None]:
        """The app puts this around each action."""
        with self.storage_faults():
            yield


def _is_final(controller: Controller) -> bool:
    record = controller.table.record
    return bool(record and record.final and record.game.finished)


def shell_of(node: DOMNode) -> Shell:
    assert isinstance(node.app, Shell)
    return node.app
