"""The app: the way in for keys and clicks, and the ways from one screen to another."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any, ClassVar

from textual import events
from textual.actions import ActionParseResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.notifications import Notification
from textual.screen import Screen

from yahtzee_tui.i18n import _
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.games import Games
from yahtzee_tui.storage.settings import Settings
from yahtzee_tui.ui.screens.dialog import confirm
from yahtzee_tui.ui.screens.page import key_name
from yahtzee_tui.ui.shell import Shell, Window
from yahtzee_tui.ui.terminal.input import InputQueue, as_bound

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
        self.input.answered = self._answered
        self.controller = controller
        self._last_press: tuple[events.MouseDown, Screen[Any]] | None = None

    def get_default_screen(self) -> Screen[None]:
        return _Backdrop()

    def on_mount(self) -> None:
        if self.controller:
            self.sit_at(self.controller, lobby=self.controller.table.shared)
        else:
            self.open_alone("setup")

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            await self.input.put(event)
        else:
            await super().on_event(event)

    def simulate_key(self, key: str) -> None:
        self.input.put_first(events.Key(key, None))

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
        """It tries once more to save. Asked again while it asks, it quits."""
        question, together = "", self.together
        if self.games.unsaved() or (together and together.unsaved()):
            question = _("The latest moves are not saved. Quit, and lose them?")
        elif together and together.has_guests_waiting():
            question = _("The table runs on this machine, and stops until you host again. Quit?")
        if question and self.screen.id != "quit":
            confirm(self, question, no=_("Stay"), yes=_("Quit"), then=self.exit, id="quit")
        else:
            self.exit()

    async def _answered(self) -> bool:
        if not (self.controller and self.controller.table.shared):
            return False
        await self.controller.answered()
        return True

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
