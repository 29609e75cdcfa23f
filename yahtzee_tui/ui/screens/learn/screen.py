"""The Learn screen: whose games under which rules, the ways to practise, and three tabs."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Select, Static, Tab, Tabs

from yahtzee_tui.engine import RULE_SETS, RuleSet
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.i18n.words import rules_name
from yahtzee_tui.play.daily import daily_player
from yahtzee_tui.play.drills import SET_SIZE, Puzzle
from yahtzee_tui.play.learner import Learner
from yahtzee_tui.reports.learning import drills_text
from yahtzee_tui.storage.record import now
from yahtzee_tui.ui.navigation import OpenGame, OpenGuide
from yahtzee_tui.ui.screens.learn.averages import AveragesTab
from yahtzee_tui.ui.screens.learn.days import DaysTab
from yahtzee_tui.ui.screens.learn.leaks import LeaksTab
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.widgets.button import Button
from yahtzee_tui.ui.widgets.lines import Span
from yahtzee_tui.ui.widgets.waiting import SolutionWait, progress_line

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution

_TABS = {"leaks": N_("Errors"), "averages": N_("Boxes"), "days": N_("Past days")}


class LearnScreen(Page):
    CSS_PATH = "learn.tcss"
    BINDINGS: ClassVar = [
        Binding("right", "next_tab(1)", N_("tabs"), key_display="← →"),
        Binding("left", "next_tab(-1)"),
        Binding("d", "drills", N_("Ten positions to practise"), show=False),
        Binding("g", "guide", N_("A guided first game"), show=False),
        Binding("p", "choose('player')", N_("player")),
        Binding("r", "choose('rules')", N_("rules")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._player = daily_player(self.app.settings.players, self.app.store)
        self._rules = self.app.settings.rules
        self._tab = "leaks"
        self._learner: Learner | None = None
        self._drills_wanted = False

    @property
    def rules(self) -> RuleSet:
        return self._rules

    def top_line(self) -> list[Span]:
        return [Span(_("Learn"), "strong")]

    def compose_body(self) -> ComposeResult:
        people, rule_sets = [self._player], [self._rules]
        with self.storage_faults():
            people += self.app.statistics.people()
            rule_sets += self.app.statistics.rule_sets()
        names, rules = {}, {}
        for name in people:
            names.setdefault(name_key(name), (Content(name), name))
        for each in [*rule_sets, *RULE_SETS.values()]:
            rules.setdefault(each.fingerprint, (Content(rules_name(each)), each))
        with Vertical(id="learn"):
            with Horizontal(classes="buttons"):
                yield Button(_("Drills"), "drills", key="d", primary=True, id="drills")
                yield Button(_("Guided game"), "guide", key="g", id="guide")
            with Horizontal(id="whose"):
                yield Select(names.values(), allow_blank=False, id="player")
                yield Select(rules.values(), allow_blank=False, id="rules")
            yield Tabs(*(Tab(_(label), id=key) for key, label in _TABS.items()), active=self._tab)
            yield Container(id="tab")
            yield SolutionWait()
            yield Static(id="progress")

    async def on_select_changed(self) -> None:
        """Each Select also tells of its first value."""
        chosen = self.query_one("#player", Select).value, self.query_one("#rules", Select).value
        if self._learner and chosen == (self._player, self._rules):
            return
        self._player, self._rules = chosen
        self._learner, self._drills_wanted = None, False
        with self.storage_faults():
            self._learner = Learner(self.app.store, self._player, self._rules)
        await self._show_tab()
        self._work()

    async def on_tabs_tab_activated(self, message: Tabs.TabActivated) -> None:
        self._tab = message.tab.id or self._tab
        await self._show_tab()
        self._work()

    def on_screen_resume(self) -> None:
        self._show_drills()

    def on_leaks_tab_chosen(self, message: LeaksTab.Chosen) -> None:
        if solution := self.app.solutions.ready(self._rules):
            slips = message.leak.slips[:SET_SIZE]
            self._practise(solution, [Puzzle(slip.position, slip.made) for slip in slips])

    def on_days_tab_chosen(self, message: DaysTab.Chosen) -> None:
        self.post_message(OpenGame(self.app.games.daily(self._player, message.day)))

    def action_next_tab(self, step: int) -> None:
        keys = list(_TABS)
        self.query_one(Tabs).active = keys[(keys.index(self._tab) + step) % len(keys)]

    def action_choose(self, what: str) -> None:
        self.query_one(f"#{what}", Select).action_show_overlay()

    def action_guide(self) -> None:
        self.post_message(OpenGuide())

    def action_drills(self) -> None:
        self._drills_wanted = True
        self._work()

    async def _show_tab(self) -> None:
        holder = self.query_one("#tab")
        await holder.remove_children()
        with self.storage_faults():
            await holder.mount_all(self._tab_content())
        if not any(select.expanded for select in self.query(Select)):
            self.set_focus(next(iter(self.query("#list")), None) or self.query_one("#drills"))
        self._show_drills()

    def _tab_content(self) -> list[Widget]:
        if self._tab == "days":
            return [DaysTab(self.app.statistics.daily_totals(self._player))]
        tab = LeaksTab if self._tab == "leaks" else AveragesTab
        return [tab(self._learner)] if self._learner else []

    def _work(self) -> None:
        """Start on what is wanted now. What was finished for something else stays done."""
        if self._learner:
            self.run_worker(partial(self._analyse, self._learner), exclusive=True)

    async def _analyse(self, learner: Learner) -> None:
        needs_errors = not learner.analysed and (self._drills_wanted or self._tab == "leaks")
        needs_best_play = self._tab == "averages" and not learner.best_play
        if not (needs_errors or needs_best_play or self._drills_wanted):
            return
        self.query_one(SolutionWait).fetch(learner.rules)
        solution = await self.app.solutions.get(learner.rules)
        with self.storage_faults():
            if needs_errors:
                await learner.analyse(solution, partial(self._report, _("Going through games")))
            elif needs_best_play and not self._drills_wanted:
                await learner.find_best_play(solution, partial(self._report, _("Simulating best play")))
            await self._show_tab()
            if self._drills_wanted:
                puzzles = await learner.next_drills(solution)
                self._drills_wanted = False
                self._practise(solution, puzzles, learner)

    def _report(self, text: str, share: float) -> None:
        self.query_one("#progress", Static).update(progress_line(text, share))

    def _show_drills(self) -> None:
        text = drills_text(self._learner, now()) if self._learner else ""
        self.query_one("#progress", Static).update(Content(text))

    def _practise(
        self, solution: "Solution", puzzles: Sequence[Puzzle], learner: Learner | None = None
    ) -> None:
        """With a learner they are drills, whose progress is kept."""
        from yahtzee_tui.ui.screens.practice import DRILL, TRY_AGAIN, PracticeScreen

        if puzzles and self.is_active:
            heading, answered = (DRILL, learner.answered) if learner else (TRY_AGAIN, None)
            self.app.push_screen(PracticeScreen(solution, self._player, puzzles, heading, answered))
