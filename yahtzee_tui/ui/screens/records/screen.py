"""The screen that holds the tabs."""

import sys
from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical
from textual.widgets import Select

from yahtzee_tui.engine import DEFAULT_RULES, RULE_SETS, RuleSet
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.ui.screens.records.figures import DailyTab, FacesTab, ScoresTab
from yahtzee_tui.ui.screens.records.games import GamesTab, WaitingTab
from yahtzee_tui.ui.screens.records.player import PlayerTab
from yahtzee_tui.ui.screens.records.renaming import ask_new_name, rename
from yahtzee_tui.ui.screens.records.tab import RecordsTab, Subject
from yahtzee_tui.ui.screens.tabbed import TabbedPage
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.controls import Chooser, Value
from yahtzee_tui.views.words import rules_name

_LINES_TO_A_PAGE = 10


class RecordsScreen(TabbedPage):
    HEADING = N_("Records")
    CSS_PATH = "records.tcss"
    TABS: ClassVar[tuple[type[RecordsTab], ...]] = (
        ScoresTab,
        GamesTab,
        PlayerTab,
        DailyTab,
        FacesTab,
    )
    BINDINGS: ClassVar = [
        Binding("down", "move(1)", N_("Choose a game or a player"), key_display="↑↓"),
        Binding("up", "move(-1)"),
        Binding("pagedown", "turn_page(1)", N_("Turn the page"), key_display="pgup pgdn"),
        Binding("pageup", "turn_page(-1)"),
        Binding("home", f"jump({-sys.maxsize})"),
        Binding("end", f"jump({sys.maxsize})"),
        Binding("r", "next_rules", N_("The next rule set")),
        Binding("enter", "open", N_("The full scorecard")),
        Binding("v", "review", N_("Review a finished game")),
        Binding("c", "continue", N_("Continue an unfinished game")),
        Binding("e", "correct", N_("Real dice: correct a filled box")),
        Binding("x,delete", "delete", N_("Delete a game")),
        Binding("n", "rename", N_("Rename a player, or merge two")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._subject = Subject(DEFAULT_RULES)
        self._people: list[str] = []
        self._rule_sets: list[RuleSet] = []
        self._composed_for = self.app.size
        with self.storage_faults():
            self._subject.rules = self.app.statistics.latest_rules()

    @property
    def rules(self) -> RuleSet:
        return self._subject.rules

    def compose_body(self) -> ComposeResult:
        with Vertical(id="records"):
            yield self.tabs([_(tab.TITLE) for tab in self.TABS])
            yield from self._tab_widgets()

    async def show_tab(self) -> None:
        await self.query("#subject, RecordsTab").remove()
        await self.query_one("#records").mount_all(self._tab_widgets())
        self.update_bars()

    def hints(self) -> list[Hint]:
        hints = self._tab.hints()
        if self._tab.BY_PERSON and len(self._people) > 1:
            hints.append(Hint("↑↓", _("player"), "move(1)", spare=True))
        if self._tab.BY_RULES:
            hints.append(Hint("r", _("rules"), "next_rules", spare=True))
        if len(self.TABS) > 1:
            hints.insert(0, Hint("←→", _("tabs"), "next_tab(1)"))
        return [*hints, Hint("esc", _("back"), "back"), *self.last_hints()]

    def on_screen_resume(self) -> None:
        if games := self._games:  # a card may have been corrected meanwhile
            games.reload()

    async def on_resize(self) -> None:
        before, self._composed_for = self._composed_for, self.app.size
        if before != self._composed_for and not self._games:
            await self.show_tab()

    @on(Select.Changed)
    async def _subject_changed(self, message: Select.Changed) -> None:
        if isinstance(message.value, RuleSet):
            self._subject.rules = message.value
        else:
            self._subject.name = str(message.value)
        await self._replace_tab()

    def action_move(self, step: int) -> None:
        if self._tab.BY_PERSON and len(self._people) > 1:
            self.query_one("#person", Chooser).action_turn(step)
        else:
            self._tab.move(step)

    def action_turn_page(self, step: int) -> None:
        self._tab.move(step * (self._games.page_length if self._games else _LINES_TO_A_PAGE))

    def action_jump(self, step: int) -> None:
        self._tab.move(step)

    def action_next_rules(self) -> None:
        if self._tab.BY_RULES:
            self.query_one("#rules", Chooser).action_turn(1)

    def action_open(self) -> None:
        if self._games:
            self._games.open()

    def action_correct(self) -> None:
        if self._games and self._games.game and self._games.game.real_dice:
            self._games.open(correcting=True)

    def action_review(self) -> None:
        if self._games:
            self._games.review()

    def action_continue(self) -> None:
        if self._games:
            self._games.resume()

    def action_delete(self) -> None:
        if self._games:
            self._games.delete()

    def action_rename(self) -> None:
        if isinstance(self._tab, PlayerTab) and (old := self._subject.name):
            ask_new_name(self.app, old, self._people, partial(self._rename, old))

    @property
    def _games(self) -> GamesTab | None:
        return self._tab if isinstance(self._tab, GamesTab) and self._tab.is_mounted else None

    async def _rename(self, old: str, new: str) -> None:
        with self.storage_faults():
            rename(self.app, old, new)
            self._subject.name = new
        await self.show_tab()

    async def _replace_tab(self) -> None:
        with self.app.batch_update():
            await self._tab.remove()
            await self.query_one("#records").mount(self._new_tab())
        self.update_bars()

    def _new_tab(self) -> RecordsTab:
        self._tab = self.TABS[self.tab_number](self, self._subject)
        return self._tab

    def _tab_widgets(self) -> ComposeResult:
        kind, choosers = self.TABS[self.tab_number], HorizontalGroup(id="subject")
        with self.storage_faults():
            if kind.BY_PERSON and (people := self._read_people(kind)):
                choosers.compose_add_child(_chooser(people, self._subject.name, "person"))
            if kind.BY_RULES:
                choosers.compose_add_child(_chooser(self._read_rules(), self.rules, "rules"))
        yield choosers
        yield self._new_tab()

    def _read_people(self, kind: type[RecordsTab]) -> dict[str, str]:
        """The chosen person stays, as now spelled, if they are among them."""
        names = self.app.statistics.people()
        if kind is DailyTab:  # its scores outlast deleted games
            names = [*self.app.store.daily_players(), *names]
        by_key = {name_key(name): name for name in names}
        self._people = list(by_key.values())
        self._subject.name = by_key.get(name_key(self._subject.name), next(iter(self._people), ""))
        return {name: name for name in self._people}

    def _read_rules(self) -> dict[RuleSet, str]:
        """The built-in rule sets, and any other that has games."""
        if not self._rule_sets:
            known = [*RULE_SETS.values(), *self.app.statistics.rule_sets(), self.rules]
            self._rule_sets = list({rules.fingerprint: rules for rules in known}.values())
        return {rules: rules_name(rules) for rules in self._rule_sets}


class WaitingScreen(RecordsScreen):
    """The unfinished games alone, to choose one to continue."""

    HEADING = ""
    TABS = (WaitingTab,)


def _chooser(labels: Mapping[Value, str], value: Value, id: str) -> Chooser[Value]:
    chooser = Chooser(labels, value, id=id)
    chooser.can_focus = False
    return chooser
