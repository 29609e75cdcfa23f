"""A page with a row of tabs."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding
from textual.content import Content
from textual.widgets import Tab, Tabs

from yahtzee_tui.i18n import N_
from yahtzee_tui.ui.screens.page import SMALLEST, Page

_MARGINS = 2


class TabbedPage(Page):
    """Only the tab that shows has any widgets. The keys are the page's: nothing has focus."""

    DEFAULT_CSS = """
    TabbedPage { align-horizontal: center; }
    TabbedPage Tabs .underline--bar { color: $primary; background: $border-blurred; }
    TabbedPage Tab { color: $text-muted; }
    TabbedPage.-narrow Tab { padding: 0 0 0 2; }
    TabbedPage.-narrow .-tight Tab { padding: 0 0 0 1; }
    TabbedPage.-narrow #tab-0 { padding: 0; }
    TabbedPage Tab.-active { color: $foreground; text-style: bold; }
    TabbedPage Tab.-active:ansi { text-style: bold reverse; }
    """
    BINDINGS: ClassVar = [
        Binding("right,tab", "next_tab(1)", N_("tabs"), key_display="←→", tooltip=N_("Next tab")),
        Binding("left,shift+tab", "next_tab(-1)"),
    ]

    tab_number = 0

    def tabs(self, titles: Sequence[str]) -> Tabs:
        tabs = [Tab(Content(title), id=f"tab-{at}") for at, title in enumerate(titles)]
        row = Tabs(*tabs, active=f"tab-{self.tab_number}")
        row.can_focus = False
        row.set_class(len("  ".join(titles)) > SMALLEST.width - _MARGINS, "-tight")
        return row

    async def show_tab(self) -> None:
        raise NotImplementedError

    async def on_tabs_tab_activated(self, message: Tabs.TabActivated) -> None:
        await self._turn_to(int(message.tabs.active.removeprefix("tab-")))

    async def action_next_tab(self, step: int) -> None:
        row = self.query_one(Tabs)
        await self._turn_to((self.tab_number + step) % row.tab_count)
        row.active = f"tab-{self.tab_number}"

    async def _turn_to(self, number: int) -> None:
        if number != self.tab_number:
            self.tab_number = number
            with self.app.batch_update(), self.storage_faults():
                await self.show_tab()
            self.update_bars()
