"""The Learn screen: whose games under which rules, the ways to practise, and three tabs."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Select, Static, Tab, Tabs

from yahtzee_tui.engine import RULE_SETS, RuleSet
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.i18n.words import rules_name
from yahtzee_tui.play.daily import daily_player
from yahtzee_tui.play.drills import SET_SIZE, Puzzle, is_due, is_resting
from yahtzee_tui.play.learner import Learner
from yahtzee_tui.storage.record import now
from yahtzee_tui.ui.navigation import OpenGame, OpenGuide
from yahtzee_tui.ui.screens.learn.averages import AveragesTab
from yahtzee_tui.ui.screens.learn.days import DaysTab
from yahtzee_tui.ui.screens.learn.leaks import LeaksTab
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.widgets.bars import Hint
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
        self._coach = asyncio.Lock()  # one analysis at a time, as they share the progress line

    @property
    def rules(self) -> RuleSet:
        return self._rules

    def top_line(self) -> list[Span]:
        return [Span(_("Learn"), "strong")]

    def hints(self) -> list[Hint]:
        """Enter belongs to the list, and is offered here for the footer's sake."""
        if not isinstance(self.focused, OptionList) or self.focused.id != "list":
            return super().hints()
        label = _("play") if self._tab == "days" else _("try again")
        return [Hint("enter", label, "focused.select"), *super().hints()]

    def compose_body(self) -> ComposeResult:
        people, rule_sets = [self._player], [self._rules]
        with self.storage_faults():
            people += self.app.statistics.people()
            rule_sets += self.app.statistics.rule_sets()
        names: dict[str, tuple[Content, str]] = {}
        rules: dict[str, tuple[Content, RuleSet]] = {}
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
        player, rules = (self.query_one(id, Select).selection for id in ("#player", "#rules"))
        if self._learner and (player, rules) == (self._player, self._rules):
            return
        self.workers.cancel_node(self)
        self._player, self._rules, self._learner = (
            player or self._player,
            rules or self._rules,
            None,
        )
        with self.storage_faults():
            self._learner = Learner(self.app.store, self._player, self._rules)
        await self._show_tab()

    async def on_tabs_tab_activated(self, message: Tabs.TabActivated) -> None:
        self._tab = message.tab.id or self._tab
        await self._show_tab()

    def on_screen_resume(self) -> None:
        self._show_drills()

    def on_leaks_tab_chosen(self, message: LeaksTab.Chosen) -> None:
        puzzles = [Puzzle(slip.position, slip.made) for slip in message.leak.slips[:SET_SIZE]]
        self._try_again(puzzles)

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
        if self._learner:
            self._drill(self._learner)

    async def _show_tab(self) -> None:
        holder = self.query_one("#tab")
        async with holder.batch():
            await holder.remove_children()
            with self.storage_faults():
                if self._learner:
                    await holder.mount(self._tab_for(self._learner))
        if not any(select.expanded for select in self.query(Select)):
            self.set_focus(next(iter(self.query("#list")), None) or self.query_one("#drills"))
        self._show_drills()

    def _tab_for(self, learner: Learner) -> Widget:
        """It also starts on what the tab still lacks."""
        if self._tab == "days":
            return DaysTab(self.app.statistics.daily_totals(self._player))
        if self._tab == "averages":
            if not learner.best_play:
                self._find_best_play(learner)
            return AveragesTab(learner)
        if not learner.analysed:
            self._find_leaks(learner)
        elif learner.leaks:
            self.query_one(SolutionWait).fetch(self._rules)
        return LeaksTab(learner)

    async def _solution(self) -> "Solution":
        self.query_one(SolutionWait).fetch(self._rules)
        return await self.app.solutions.get(self._rules)

    @work
    async def _find_leaks(self, learner: Learner) -> None:
        await self._analyse(learner)

    async def _analyse(self, learner: Learner) -> None:
        async with self._coach:
            with self.storage_faults():
                if not learner.analysed:
                    report = partial(self._report, _("Analysing games"))
                    await learner.analyse(await self._solution(), report)
                    self.call_later(self._finished, "leaks")

    @work
    async def _find_best_play(self, learner: Learner) -> None:
        async with self._coach:
            if not learner.best_play:
                report = partial(self._report, _("Simulating"))
                await learner.find_best_play(await self._solution(), report)
                self.call_later(self._finished, "averages")

    @work(group="practice", exclusive=True)
    async def _try_again(self, puzzles: Sequence[Puzzle]) -> None:
        await self._practise(puzzles)

    @work(group="practice", exclusive=True)
    async def _drill(self, learner: Learner) -> None:
        if not learner.analysed:
            await self._analyse(learner)
        await self._practise(await learner.next_drills(await self._solution()), learner)

    async def _finished(self, tab: str) -> None:
        self._show_drills()
        if tab == self._tab:
            await self._show_tab()

    def _report(self, text: str, share: float) -> None:
        self.query_one("#progress", Static).update(progress_line(text, share))

    def _show_drills(self) -> None:
        text = _drills_text(self._learner) if self._learner else ""
        self.query_one("#progress", Static).update(Content(text))

    async def _practise(self, puzzles: Sequence[Puzzle], learner: Learner | None = None) -> None:
        """With a learner they are drills, whose progress is kept."""
        solution = await self._solution()  # which brings NumPy in on another thread
        from yahtzee_tui.ui.screens.practice import DRILL, TRY_AGAIN, PracticeScreen

        if puzzles and self.is_active:
            heading, answered = (DRILL, learner.answered) if learner else (TRY_AGAIN, None)
            self.app.push_screen(PracticeScreen(solution, self._player, puzzles, heading, answered))


def _drills_text(learner: Learner) -> str:
    drills = learner.progress.values()
    if not drills:
        return _("Drills: ten positions to solve")
    due = sum(is_due(drill, now()) for drill in drills)
    resting = sum(map(is_resting, drills))
    later = len(drills) - due - resting
    text = N_("Drills: {due} due, {later} later, {resting} learnt")
    return _(text, due=due, later=later, resting=resting)
