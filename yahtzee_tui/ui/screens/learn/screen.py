"""The Learn screen: the two ways to practise, and three tabs on one player's games."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Select, Static

from yahtzee_tui.engine import RuleSet
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.engine.record import now
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play.daily import daily_player
from yahtzee_tui.play.drills import SET_SIZE, Puzzle, is_due, is_resting
from yahtzee_tui.play.learner import Learner
from yahtzee_tui.ui.navigation import OpenGame, OpenGuide
from yahtzee_tui.ui.screens.learn.averages import AveragesTab
from yahtzee_tui.ui.screens.learn.days import DaysTab
from yahtzee_tui.ui.screens.learn.leaks import LeaksTab
from yahtzee_tui.ui.screens.tabbed import TabbedPage
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.button import Button
from yahtzee_tui.ui.widgets.controls import Chooser
from yahtzee_tui.ui.widgets.lines import Span
from yahtzee_tui.ui.widgets.waiting import SolutionWait, progress_line
from yahtzee_tui.views.words import rules_name

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution

_TITLES = N_("Errors"), N_("Boxes"), N_("Past days")
_LEAKS, _AVERAGES, _DAYS = range(len(_TITLES))


class LearnScreen(TabbedPage):
    HEADING = N_("Learn")
    CSS_PATH = "learn.tcss"
    AUTO_FOCUS = ".-primary"
    BINDINGS: ClassVar = [
        Binding("g", "guide", N_("A guided first game"), show=False),
        Binding("d", "drills", N_("Ten positions to practise"), show=False),
        Binding("p", "next_player", N_("player")),
        Binding("r", "next_rules", N_("rules")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._player = daily_player(self.app.settings.players, self.app.store)
        self._rules = self.app.settings.rules
        self._people, self._rule_sets = [self._player], [self._rules]
        self._learner: Learner | None = None
        self._coach = asyncio.Lock()  # one analysis at a time, as they share the progress line

    @property
    def rules(self) -> RuleSet:
        return self._rules

    def top_line(self) -> list[Span]:
        """It names the player and the rules only where no chooser does."""
        player = [Span(self._player)] if len(self._people) == 1 else []
        return [*super().top_line(), *player]

    def top_aside(self) -> str:
        return rules_name(self._rules) if len(self._rule_sets) == 1 else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        choices = {"next_player": len(self._people), "next_rules": len(self._rule_sets)}
        return choices.get(action) != 1

    def hints(self) -> list[Hint]:
        """Enter belongs to the list, and is offered here for the footer's sake."""
        hints = [each._replace(spare=each.key in {"p", "r"}) for each in super().hints()]
        if not isinstance(self.focused, OptionList) or self.focused.id != "list":
            return hints
        label = _("play") if self.tab_number == _DAYS else _("try again")
        return [Hint("enter", label, "focused.select"), *hints]

    def compose_body(self) -> ComposeResult:
        """The tab is filled in after the first frame, as reading its games takes a while."""
        has_played = self._read_choices()
        self.call_after_refresh(self.show_tab)
        self._about_drills, self._progress = Static(id="about-drills"), Static(id="progress")
        self._holder, self._wait = Container(id="tab"), SolutionWait()
        suggested = "drills" if has_played else "guide"
        with Vertical(id="learn"):
            with Container(id="ways"):
                for way, key, label in (
                    ("guide", "g", _("Guided game")),
                    ("drills", "d", _("Drills")),
                ):
                    yield Button(label, way, key=key, primary=way == suggested, id=way)
                yield Static(Content(_("How to play, in three minutes")), id="about-guide")
                yield self._about_drills
            with Container(id="heading"):
                yield self.tabs([_(title) for title in _TITLES])
                yield HorizontalGroup(*self._choosers(), id="whose")
            yield self._holder
            yield self._wait
            yield self._progress

    def on_screen_resume(self) -> None:
        self._about_drills.update(Content(_drills_text(self._learner)))

    async def on_select_changed(self, message: Select.Changed) -> None:
        if isinstance(message.value, RuleSet):
            self._rules = message.value
        else:
            self._player = str(message.value)
        self.workers.cancel_node(self)
        self._progress.display = False
        self._learner = None
        await self.show_tab()

    def on_leaks_tab_chosen(self, message: LeaksTab.Chosen) -> None:
        puzzles = [Puzzle(slip.position, slip.made) for slip in message.leak.slips[:SET_SIZE]]
        self._try_again(puzzles)

    def on_days_tab_chosen(self, message: DaysTab.Chosen) -> None:
        self.post_message(OpenGame(self.app.games.daily(self._player, message.day)))

    def action_next_player(self) -> None:
        self.query_one("#player", Chooser).action_turn(1)

    def action_next_rules(self) -> None:
        self.query_one("#rules", Chooser).action_turn(1)

    def action_guide(self) -> None:
        self.post_message(OpenGuide())

    def action_drills(self) -> None:
        if learner := self._read_learner():
            self._drill(learner)

    async def show_tab(self) -> None:
        self._read_learner()
        async with self._holder.batch():
            await self._holder.remove_children()
            await self._holder.mount_all(self._tab())
        self._settle()
        self.update_bars()

    def _read_choices(self) -> bool:
        """The usual player and rules come first. True if that player has games."""
        with self.storage_faults():
            people, rule_sets = self.app.statistics.people(), self.app.statistics.rule_sets()
            key, fingerprint = name_key(self._player), self._rules.fingerprint
            self._people = [self._player, *(each for each in people if name_key(each) != key)]
            others = (each for each in rule_sets if each.fingerprint != fingerprint)
            self._rule_sets = [self._rules, *others]
            return key in map(name_key, people)
        return False

    def _read_learner(self) -> Learner | None:
        with self.storage_faults():
            self._learner = self._learner or Learner(self.app.store, self._player, self._rules)
        return self._learner

    def _choosers(self) -> Iterator[Widget]:
        if len(self._people) > 1:
            yield Chooser({name: name for name in self._people}, self._player, "player")
        if len(self._rule_sets) > 1:
            yield Chooser(
                {each: rules_name(each) for each in self._rule_sets}, self._rules, "rules"
            )

    def _tab(self) -> Iterator[Widget]:
        if self.tab_number == _DAYS:
            with self.storage_faults():
                yield DaysTab(self.app.statistics.daily_totals(self._player))
        elif self._learner:
            yield (LeaksTab if self.tab_number == _LEAKS else AveragesTab)(self._learner)

    def _settle(self) -> None:
        """Once a tab is mounted: point to what to do next, and start on what the tab lacks."""
        learner = self._learner
        self.set_focus(self.query("#list, .-primary").last(), scroll_visible=False)
        self._about_drills.update(Content(_drills_text(learner)))
        if learner and self.tab_number == _AVERAGES:
            self._find_best_play(learner)
        elif learner and not learner.analysed and self.tab_number == _LEAKS:
            self._find_leaks(learner)

    async def _solution(self) -> "Solution":
        self._wait.fetch(self._rules)
        return await self.app.solutions.get(self._rules)

    @work
    async def _find_leaks(self, learner: Learner) -> None:
        await self._analyse(learner)

    async def _analyse(self, learner: Learner) -> None:
        solution = await self._solution()
        async with self._coach:
            with self.storage_faults():
                if not learner.analysed:
                    await learner.analyse(solution, partial(self._report, _("Analysing games")))
                    self.call_later(self._finished, _LEAKS)

    @work
    async def _find_best_play(self, learner: Learner) -> None:
        async with self._coach:
            if not learner.best_play:
                report = partial(self._report, _("Simulating"))
                await learner.find_best_play(await self._solution(), report)
                self.call_later(self._finished, _AVERAGES)

    @work(group="practice", exclusive=True)
    async def _try_again(self, puzzles: Sequence[Puzzle]) -> None:
        await self._practise(puzzles)

    @work(group="practice", exclusive=True)
    async def _drill(self, learner: Learner) -> None:
        if not learner.analysed:
            await self._analyse(learner)
        await self._practise(await learner.next_drills(await self._solution()), learner)

    def _report(self, text: str, share: float) -> None:
        self._progress.update(progress_line(text, share))
        self._progress.display = True

    async def _finished(self, tab_number: int) -> None:
        self._progress.display = False
        if tab_number == self.tab_number:
            await self.show_tab()

    async def _practise(self, puzzles: Sequence[Puzzle], learner: Learner | None = None) -> None:
        """With a learner they are drills, whose progress is kept."""
        solution = await self._solution()  # which brings NumPy in on another thread
        from yahtzee_tui.ui.screens.practice import DRILL, TRY_AGAIN, PracticeScreen

        if puzzles and self.is_active:
            heading, answered = (DRILL, learner.answered) if learner else (TRY_AGAIN, None)
            self.app.push_screen(PracticeScreen(solution, self._player, puzzles, heading, answered))


def _drills_text(learner: Learner | None) -> str:
    if not (learner and learner.progress):
        return _("Find the best move in ten positions")
    drills = learner.progress.values()
    due = sum(is_due(drill, now()) for drill in drills)
    resting = sum(map(is_resting, drills))
    later = len(drills) - due - resting
    text = N_("{due} due, {later} later, {resting} learnt")
    return _(text, due=due, later=later, resting=resting)
