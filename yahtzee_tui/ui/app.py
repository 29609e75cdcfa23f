"""The app: the way in for keys and clicks, and the ways from one screen to another."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.actions import ActionParseResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.notifications import Notification
from textual.screen import Screen

from yahtzee_tui.i18n import _
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.games import Games
from yahtzee_tui.play.intents import SeeReview
from yahtzee_tui.storage.settings import Settings
from yahtzee_tui.ui import navigation
from yahtzee_tui.ui.screens.dialog import confirm
from yahtzee_tui.ui.screens.page import key_name
from yahtzee_tui.ui.shell import Shell, Window, screen_class
from yahtzee_tui.ui.terminal.input import InputQueue, as_bound

if TYPE_CHECKING:
    from yahtzee_tui.net.guest import Guest
    from yahtzee_tui.ui.screens.lobby.stay import Stay

_WAYS_OUT = {"q", "ctrl+c", "ctrl+q", "ctrl+z"}  # all that acts in too small a window
_SECONDS_TO_READ = 1.5


class _Backdrop(Screen[None]):
    """Textual needs a screen beneath the first page. It is never seen, so it is not laid out."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.prevent_default()


class YahtzeeApp(Shell):
    TITLE = "Yahtzee"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar = [
        Binding("ctrl+c,ctrl+q", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(self, games: Games, settings: Settings, controller: Controller | None = None):
        super().__init__(games, settings)
        self.input = InputQueue(self, self._deliver)
        self.first_guest: Guest | None = None
        """A shared table to open with."""
        self.stay: Stay | None = None
        self._first_game = controller
        self._last_press: tuple[events.MouseDown, Screen[Any]] | None = None

    def get_default_screen(self) -> Screen[None]:
        return _Backdrop()

    async def on_mount(self) -> None:
        if self.first_guest:
            await self._sit_down(self.first_guest)
        elif self._first_game:
            self.post_message(navigation.OpenGame(self._first_game))
        else:
            self.post_message(navigation.OpenSetup())

    async def on_unmount(self) -> None:
        if self.stay:
            await self.stay.end_with_app()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            await self.input.put(event)
        else:
            await super().on_event(event)

    def get_key_display(self, binding: Binding) -> str:
        return key_name(binding)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        if isinstance(default_namespace, Window) and not default_namespace.is_open:
            return False
        with self.screen.acting() if isinstance(self.screen, Window) else nullcontext():
            return await super().run_action(action, default_namespace, namespaces)
        return True  # it was refused, and the page has said why

    async def action_quit(self) -> None:
        if self.screen.id == "quit" or not self.games.any_at_risk():
            self.exit()
            return

        text = _("A game in progress is not saved. Quit, and lose it?")
        confirm(self, text, no=_("Keep playing"), yes=_("Quit"), then=self.exit, id="quit")

    async def on_open_setup(self, message: navigation.OpenSetup) -> None:
        if self.stay and not self.stay.is_over:
            await self.stay.ask_to_leave()
            return
        self.stay = self.input.answered = None

        await self.show_alone(screen_class("setup")(message.continuing))

    async def on_open_game(self, message: navigation.OpenGame) -> None:
        name = "results" if message.controller.view.game.finished else "board"
        await self.show_alone(screen_class(name)(message.controller))

    async def on_open_scorecard(self, message: navigation.OpenScorecard) -> None:
        await self.open("scorecard", message.controller, message.from_records, message.correcting)

    async def on_open_review(self, message: navigation.OpenReview) -> None:
        message.controller.send(SeeReview())
        await self.open("review", message.controller)

    async def on_open_players(self, message: navigation.OpenPlayers) -> None:
        await self.open("players", message.controller)

    async def on_open_records(self) -> None:
        await self.open("records")

    async def on_open_learn(self) -> None:
        await self.open("records", "learn")

    async def on_open_guide(self) -> None:
        self.change_settings(guide_offered=True)
        await self.open("guide")

    async def on_open_host(self) -> None:
        from yahtzee_tui.ui.screens.lobby.stay import host_from_setup

        if self.stay:
            await self.stay.open_lobby()
        elif host := await host_from_setup(self):
            await self._sit_down(host)

    async def _sit_down(self, guest: "Guest") -> None:
        from yahtzee_tui.ui.screens.lobby.screen import LobbyScreen
        from yahtzee_tui.ui.screens.lobby.stay import Stay

        if guest.snapshot.record is None:
            await self.show_alone(LobbyScreen(guest))
        self.stay, self.input.answered = Stay(self, guest), guest.answered

    async def _deliver(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            focused = self.focused
            if not (focused and focused.check_consume_key(event.key, event.character)):
                event = as_bound(event)
        if isinstance(event, events.MouseDown) and self._falls_through(event):
            return
        if self.notice and isinstance(event, events.Key | events.MouseUp):
            self._withdraw_if_read(self.notice)
        if not self.too_small or (isinstance(event, events.Key) and event.key in _WAYS_OUT):
            await super().on_event(event)

    def _withdraw_if_read(self, notice: Notification) -> None:
        """Playing on gives its room back. An error stays for its full time."""
        if notice.severity != "error" and notice.timeout - notice.time_left >= _SECONDS_TO_READ:
            self.withdraw(notice)

    def _falls_through(self, press: events.MouseDown) -> bool:
        """The second half of a double click is not meant for the screen that the first opened."""
        earlier, self._last_press = self._last_press, (press, self.screen)
        if earlier is None:
            return False
        first, screen = earlier
        quick = press.time - first.time <= self.CLICK_CHAIN_TIME_THRESHOLD
        return quick and press.screen_offset == first.screen_offset and screen is not self.screen
