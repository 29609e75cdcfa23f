"""The screen that holds the tabs."""

from typing import ClassVar

from textual.geometry import Region

from yahtzee_tui.engine import RULE_SETS, RuleSet
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.words import rules_name
from yahtzee_tui.ui.keyboard import bind
from yahtzee_tui.ui.layout import TOP
from yahtzee_tui.ui.picture import Picture, Span
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.screens.records.daily import DailyTab
from yahtzee_tui.ui.screens.records.faces import FacesTab
from yahtzee_tui.ui.screens.records.games import GamesTab, WaitingTab
from yahtzee_tui.ui.screens.records.players import PlayersTab
from yahtzee_tui.ui.screens.records.scores import ScoresTab
from yahtzee_tui.ui.screens.records.tab import Tab
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.controls import chooser, cycled, tabs

_WIDEST = 120
_RULES_WIDTH = 23
_PAGE = 10


class RecordsScreen(Page):
    TABS: ClassVar[tuple[type[Tab], ...]] = (ScoresTab, GamesTab, PlayersTab, DailyTab, FacesTab)
    BINDINGS = bind(
        {
            "right,tab": "next_tab(1)",
            "left,shift+tab": "next_tab(-1)",
            "down": "move(1)",
            "up": "move(-1)",
            "pagedown": f"move({_PAGE})",
            "pageup": f"move({-_PAGE})",
            "home": "select(0)",
            "end": "select_last",
            "r": "change_rules()",
            "enter": "run('open')",
            "v": "run('review')",
            "c": "run('continue')",
            "x,delete": "run('delete')",
            "n": "run('rename')",
        }
    )

    def __init__(self, rules: RuleSet) -> None:
        super().__init__(rules)
        self._tabs = [kind(self) for kind in self.TABS]
        self._tab = self._tabs[0]
        self._loaded: object = None

    def settle(self) -> None:
        shown = self._tab, self._tab.selected, self.rules, self._body().height
        if shown != self._loaded:
            self._loaded = shown
            self._tab.load(self._body().height)
        self._tab.work()

    def on_mouse_scroll_down(self) -> None:
        with self.acting():
            self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        with self.acting():
            self.action_move(-1)

    def action_tab(self, index: int) -> None:
        self._tab = self._tabs[index]

    def action_next_tab(self, step: int) -> None:
        self._tab = cycled(self._tabs, self._tab, step)

    def action_change_rules(self, step: int = 1) -> None:
        if self._tab.BY_RULES:
            self.rules = cycled(list(RULE_SETS.values()), self.rules, step)

    def action_select(self, index: int) -> None:
        self._tab.select(index)

    def action_select_last(self) -> None:
        self._tab.select(self._tab.count)

    def action_move(self, step: int) -> None:
        self._tab.select(self._tab.selected + step)

    def action_run(self, command: str) -> None:
        if run := self._tab.commands().get(command):
            self._loaded = None  # it may delete a game, or rename a player
            run()

    def top_line(self) -> list[Span]:
        return [Span(_("Records"), Ink.STRONG)]

    def top_aside(self) -> str:
        return ""

    def hints(self) -> list[Hint]:
        return [
            *[Hint("←→", _("tabs"), "next_tab(1)")] * (len(self._tabs) > 1),
            *[Hint("↑↓", _("choose"), "move(1)", spare=True)] * (self._tab.count > 1),
            *[Hint("r", _("rules"), "change_rules()")] * self._tab.BY_RULES,
            *self._tab.hints(),
            *super().hints(),
        ]

    def paint(self, picture: Picture) -> None:
        body = self._body()
        titles = [_(tab.TITLE) for tab in self._tabs]
        picture.put(body.x, TOP, tabs(titles, self._tabs.index(self._tab), "tab"))
        if self._tab.BY_RULES:
            rules = chooser(rules_name(self.rules), _RULES_WIDTH, "change_rules()")
            picture.put(body.right - _RULES_WIDTH, TOP, rules)
        picture.put_in(body, self._tab.lines(*body.size))

    def _body(self) -> Region:
        screen = self.app.size
        width = min(screen.width - 2, _WIDEST)
        return Region((screen.width - width) // 2, TOP + 2, width, screen.height - TOP - 3)


class WaitingScreen(RecordsScreen):
    """The unfinished games alone, to choose one to continue."""

    TABS = (WaitingTab,)

    def top_line(self) -> list[Span]:
        return []
