"""The tabs of the records. Each keeps its widgets, and fills them in from the store."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING, ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from yahtzee_tui.engine import Position, RuleSet
from yahtzee_tui.engine.record import now
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.daily import today
from yahtzee_tui.play.leaks import LEAST_GAMES, Leak
from yahtzee_tui.play.learner import RECENT_GAMES, Learner
from yahtzee_tui.storage.analyses import Averages
from yahtzee_tui.storage.summaries import GameSummary
from yahtzee_tui.ui.screens.dialog import confirm
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.widgets.chart import Chart, Curve, Plot
from yahtzee_tui.ui.widgets.controls import Button
from yahtzee_tui.ui.widgets.scorecard import CardView, Scorecard
from yahtzee_tui.ui.widgets.text import Columns, SolutionWait, aligned, progress_line
from yahtzee_tui.views import records
from yahtzee_tui.views.game_list import game_headings, game_row
from yahtzee_tui.views.lessons import Lesson, lesson_for, lessons
from yahtzee_tui.views.records import Row

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution

_FEWEST_SCORES, _LINES_AROUND_SCORES = 10, 13
_GAMES_TO_A_PAGE = 50
_LINES_TO_A_PAGE = 10
_MOST_KINDS = 5
_SECONDS_TO_SETTLE = 0.25  # so that leafing through the rule sets does not solve them all
_SHORTEST_BAR = 6
_WIDEST_CELL = 28
_MEASURING = Lock()  # a job's thread outlives its cancelling, and the next can use its result
_TONES = {"": "", "good": "$text-success", "bad": "$text-error"}
_GAME_COLUMNS = {
    "-narrow": ("day", "players"),
    "-normal": ("day", "status", "players"),
    "-large": ("id", "day", "rules", "status", "players"),
}


@dataclass
class Subject:
    """Whose records are shown, and under which rules."""

    name: str
    rules: RuleSet
    learner: Learner | None = None

    def choose(self, name: str, rules: RuleSet) -> None:
        self.name, self.rules, self.learner = name, rules, None


class Figures(Columns):
    """A small table, with bars beside it where its rows have them and there is room."""

    _bars: Sequence[float] = ()

    def show(self, rows: Sequence[Row], *headings: str) -> None:
        self._bars = [row.share for row in rows if row.share is not None]
        self.rows = _cells(rows, headings)

    def render(self) -> Content:
        lines = aligned(self.rows, self.align)
        room = self.size.width - 2 - max((line.cell_length for line in lines), default=0)
        if not self._bars or room < _SHORTEST_BAR:
            return super().render()
        return Content("\n").join(map(partial(_with_bar, room), lines, self._bars))


class Choices(OptionList, can_focus=False):
    """The page's keys move its cursor. A click chooses a line, and another click opens it."""

    def show(self, lines: Sequence[Content], cursor: int) -> None:
        self.set_options(lines)
        self.highlighted = cursor if lines else None

    def on_click(self, event: events.Click) -> None:
        if (line := event.style.meta.get("option")) not in (None, self.highlighted):
            event.prevent_default()
            self.highlighted = line

    def move(self, step: int) -> None:
        if self.option_count:
            self.highlighted = max(0, min((self.highlighted or 0) + step, self.option_count - 1))


class RecordsTab(VerticalScroll, can_focus=False):
    TITLE: ClassVar[str]
    BY_PLAYER: ClassVar[bool] = False
    BY_RULES: ClassVar[bool] = False

    def __init__(self, page: Page, subject: Subject) -> None:
        super().__init__()
        self.page, self.subject = page, subject
        self.statistics, self.store = page.app.statistics, page.app.store

    def fill(self) -> None:
        raise NotImplementedError

    def can(self, action: str) -> bool:
        return hasattr(self, f"action_{action}")

    def reload(self) -> None:
        with self.page.storage_faults():
            self.fill()
        self.page.update_bars()

    def leave(self) -> None:
        self.display = False
        self.workers.cancel_node(self)

    def move(self, step: int) -> None:
        self.scroll_relative(y=step, animate=False)

    def turn_page(self, step: int) -> None:
        self.move(step * _LINES_TO_A_PAGE)

    def write(self, id: str, text: str | Content) -> None:
        """A text takes no room while it is empty."""
        widget = self.query_one(f"#{id}", Static)
        widget.update(Content.assemble(text))
        widget.display = bool(text)

    def on_mount(self) -> None:
        self.reload()


class ScoresTab(RecordsTab):
    TITLE = N_("Scores")
    BY_RULES = True

    def compose(self) -> ComposeResult:
        with Container(classes="pair"):
            scores = Figures(align="><>", stretch=1, id="high-scores")
            yield _panel(_("High scores"), scores, Static(id="left-out", classes="muted"))
            notes = Static(id="verdict"), Static(id="counted", classes="muted")
            yield _panel(_("Dice"), Figures(id="faces"), *notes)

    def fill(self) -> None:
        count = max(_FEWEST_SCORES, self.app.size.height - _LINES_AROUND_SCORES)
        scores = self.statistics.high_scores(self.subject.rules, count)
        self.query_one("#high-scores", Figures).show(records.score_rows(scores))
        self.write("left-out", records.scores_note(scores))
        faces = self.statistics.faces_rolled()
        self.query_one("#faces", Figures).show(records.face_rows(faces))
        self.write("verdict", records.dice_verdict(faces))
        self.write("counted", records.dice_note(faces))


class GamesTab(RecordsTab):
    """Only the page of games that shows is read."""

    TITLE = N_("Games")
    UNFINISHED_ONLY: ClassVar[bool] = False

    _games: Sequence[GameSummary] = ()
    _count = _at = _first = 0

    def compose(self) -> ComposeResult:
        self._list = Choices()
        yield Static(id="heading", classes="muted")
        yield self._list
        with HorizontalGroup(id="pager"):
            yield Static(id="chosen", classes="muted")
            yield Button("‹", "page(-1)", focusable=False)
            yield Static(id="place", classes="muted")
            yield Button("›", "page(1)", focusable=False)

    @property
    def game(self) -> GameSummary:
        return self._games[self._at - self._first]

    def fill(self) -> None:
        self._count = self.store.count(unfinished_only=self.UNFINISHED_ONLY)
        self._games = ()
        self.subject.learner = None  # games are corrected, reviewed and deleted from here
        self.move(0)

    def can(self, action: str) -> bool:
        if not self._games:
            return False
        game = self.game
        return {
            "resume": game.waiting,
            "review": game.finished and not game.real_dice,
            "correct": game.real_dice,
        }.get(action, super().can(action))

    def move(self, step: int) -> None:
        at = max(0, min(self._at + step, self._count - 1))
        if at - self._first not in range(len(self._games)):
            self._read_page(at - at % _GAMES_TO_A_PAGE)
        self._at = min(at, self._first + len(self._games) - 1)  # a damaged game is left out
        self._list.highlighted = self._at - self._first if self._games else None
        self.write("chosen", records.chosen_text(self.game if self._games else None))
        self.write("place", f"{self._at + 1}/{self._count}")
        self.set_class(self._count > self._list.size.height, "-paged")
        self.page.update_bars()

    def turn_page(self, step: int) -> None:
        self.move(step * max(1, self._list.size.height))

    def on_resize(self) -> None:
        self.reload()

    def on_option_list_option_highlighted(self) -> None:
        if self._games and (step := self._first + (self._list.highlighted or 0) - self._at):
            self.move(step)

    def on_option_list_option_selected(self) -> None:
        self.app.simulate_key("enter")

    def action_card(self) -> None:
        self.page.app.open("scorecard", self._opened(), self.game.waiting)

    def action_correct(self) -> None:
        self.page.app.open("scorecard", self._opened(), self.game.waiting, correcting=True)

    def action_resume(self) -> None:
        self.page.app.sit_at(self._opened())

    async def action_review(self) -> None:
        await self.page.app.review(self._opened())
        self.reload()  # another window may have undone its last turn

    def action_delete(self) -> None:
        game = self.game

        def delete() -> None:
            with self.page.storage_faults():
                self.page.app.games.delete(game.id)
            self.reload()

        text = _("Delete game {id} for good? {players}", id=game.id, players=game_row(game).players)
        if (together := self.page.app.together) and together.has_guests_at(game.id):
            text += "\n" + _("Others are at its table now.")
        confirm(self.page.app, text, no=_("Keep it"), yes=_("Delete"), then=delete)

    def _opened(self) -> Controller:
        return self.page.app.games.by_id(self.game.id)

    def _read_page(self, first: int) -> None:
        self._games = self.store.summaries(
            unfinished_only=self.UNFINISHED_ONLY, limit=_GAMES_TO_A_PAGE, offset=first
        )
        self._first = first
        *columns, _players = _GAME_COLUMNS[self.page.size_class]
        rows = [
            [Content(getattr(row, each)).truncate(_WIDEST_CELL, ellipsis=True) for each in columns]
            + [Content(row.players)]
            for row in (game_headings(), *map(game_row, self._games))
        ]
        heading, *lines = (line.rstrip() for line in aligned(rows, "<"))
        self.write("heading", heading)
        self._list.show(lines, 0)


class WaitingTab(GamesTab):
    TITLE = N_("Unfinished games")
    UNFINISHED_ONLY = True


class CoachedTab(RecordsTab):
    """It shows what is stored at once, and more as the coach works it out."""

    BY_PLAYER = BY_RULES = True

    @property
    def learner(self) -> Learner:
        subject = self.subject
        subject.learner = subject.learner or Learner(self.store, subject.name, subject.rules)
        return subject.learner

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="busy"):
            yield SolutionWait()
            yield Static(id="progress")

    @work(exclusive=True)
    async def start(self, job: Callable[[Learner, "Solution"], Awaitable[object]]) -> None:
        """In place of any earlier job, and once the player's games are analysed."""
        await asyncio.sleep(_SECONDS_TO_SETTLE)
        with self.page.storage_faults():
            learner = self.learner
            self.later(lambda: self.query_one(SolutionWait).fetch(learner.rules))
            solution = await self.page.app.solutions.get(learner.rules)
            await learner.analyse(solution, partial(self.report, _("Analysing games")))
            await job(learner, solution)
        self.later(self.write, "progress", "")

    def stop(self) -> None:
        self.workers.cancel_node(self)
        self.write("progress", "")

    def later(self, handler: Callable[..., object], *arguments: object) -> None:
        """For a job, which may not touch a widget itself. It is dropped for another subject."""
        learner = self.subject.learner
        self.call_later(lambda: learner is self.subject.learner and handler(*arguments))

    def report(self, text: str, share: float) -> None:
        self.later(self.write, "progress", progress_line(text, share))


class PlayerTab(CoachedTab):
    TITLE = N_("Player")

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield Static(Content(_("No finished games yet under these rules.")), id="no-games")
        with Container(classes="pair", id="own"):
            yield _panel(_("Statistics"), Figures(id="figures"))
            yield _panel(_("Won-tied-lost against"), Figures(id="rivals"))
            yield _panel(_("Scores"), Chart(id="totals"))
            yield _panel(_("Playing strength"), Chart(id="strengths"), Static(id="unrated"))
            yield _panel(_("Upper"), Figures(id="upper"))
            yield _panel(_("Lower"), Figures(id="lower"))
        yield Static(id="source", classes="muted")

    def fill(self) -> None:
        self.stop()
        name, rules = self.subject.name, self.subject.rules
        figures = self.statistics.of_player(name, rules)
        self.set_class(not figures, "-empty")
        if not figures:
            self.write("source", "")
            return
        self.query_one("#figures", Figures).show(records.figure_rows(figures, rules))
        rivals = self.statistics.head_to_head(name, rules)
        self.query_one("#rivals", Figures).show(records.rival_rows(rivals))
        totals = self.statistics.recent_totals(name, rules, RECENT_GAMES)
        self.query_one("#totals", Chart).plot = Plot([Curve(totals)])
        self._show(self.learner)
        if not (self.learner.analysed and self.learner.best_play):
            self.start(self._work_out)

    async def _work_out(self, learner: Learner, solution: "Solution") -> None:
        self.later(self._show, learner)
        if not learner.best_play:
            await learner.find_best_play(solution, partial(self.report, _("Simulating")))
            self.later(self._show, learner)

    def _show(self, learner: Learner) -> None:
        chart = self.query_one("#strengths", Chart)
        chart.plot = Plot([Curve(learner.strengths, "$text-success")])
        chart.display = bool(learner.strengths)
        unrated = learner.analysed and not learner.strengths
        self.write("unrated", _("Not measured with tips or real dice.") if unrated else "")
        own = Averages.of(learner.cards) if len(learner.cards) >= LEAST_GAMES else None
        halves = records.box_rows(learner.rules, own, learner.best_play)
        for half, rows in zip(("#upper", "#lower"), halves, strict=True):
            self.query_one(half, Figures).show(rows, "", _("You"), _("Best play"), "")
        self.write("source", records.boxes_note(len(learner.cards), learner.best_play))


class LearnTab(CoachedTab):
    """The kinds of mistake that cost most, each with its rule of thumb and a costly example."""

    TITLE = N_("Learn")

    _leaks: Sequence[Leak] = ()
    _listed: Learner | None = None
    _lessons: Sequence[tuple[Content, Position | None]] = ()

    def compose(self) -> ComposeResult:
        yield from super().compose()
        with Container(id="ways"):
            yield Button(_("Guided game"), "do('guide')", key="g", focusable=False)
            yield Button(_("Drills"), "do('drills')", key="z", focusable=False)
            yield Static(Content(_("How to play, in three minutes")), id="about-guide")
            yield Static(id="about-drills")
        self._list = Choices(classes="coloured")
        yield Static(id="caption")
        yield self._list
        yield Static(id="lesson")
        yield Scorecard()

    def fill(self) -> None:
        self.stop()
        self._list_leaks(self.learner)
        self.start(self._teach)

    def move(self, step: int) -> None:
        """The rules of thumb come last, and are read by scrolling."""
        if not self._chosen and (step > 0 or self.scroll_y):
            super().move(step)
        else:
            self._list.move(step)

    def turn_page(self, step: int) -> None:
        super().move(step * _LINES_TO_A_PAGE)

    def on_option_list_option_highlighted(self) -> None:
        self._show_lesson()

    def on_option_list_option_selected(self) -> None:
        self.action_practise()

    def action_guide(self) -> None:
        self.page.app.open("guide")

    def action_drills(self) -> None:
        self.start(partial(self._drill, None))

    def action_practise(self) -> None:
        """The chosen kind of mistake; without any, what suits the player."""
        if self._chosen:
            self.start(partial(self._drill, self._chosen))
        elif self.learner.games:
            self.action_drills()
        else:
            self.action_guide()

    @property
    def _chosen(self) -> Leak | None:
        return next(iter(self._leaks[self._list.highlighted or 0 :]), None)

    def _list_leaks(self, learner: Learner) -> None:
        if learner is not self._listed:
            self._listed, self._lessons, self._list.highlighted = learner, [], None
        games, self._leaks = len(learner.games), _main_leaks(learner)
        self.set_class(not self._leaks, "-empty")
        self.write("about-drills", records.drills_text(learner.progress.values(), now()))
        known = learner.analysed or games < LEAST_GAMES
        caption = Content(records.leaks_caption(games, self._leaks) if known else "")
        heading, *lines = aligned(
            _cells(records.leak_rows(self._leaks), ("", _("Cost"), _("Trend")))
        )
        self.write("caption", caption.stylize("bold") + "\n" + heading if lines else caption)
        self._list.show([*lines, Content(_("All the rules of thumb"))], self._list.highlighted or 0)
        self._show_lesson()

    def _show_lesson(self) -> None:
        at = self._list.highlighted or 0
        text, position = self._lessons[at] if at < len(self._lessons) else (Content(), None)
        self.write("lesson", text)
        self.set_class(not position, "-all-rules")
        if position:
            name = self.subject.name
            self.query_one(Scorecard).view = CardView((name,), (position.card,), 0, position.dice)

    async def _teach(self, learner: Learner, solution: "Solution") -> None:
        self.later(self._list_leaks, learner)
        self.later(self.write, "progress", _("Working it out…"))
        self._lessons = await asyncio.to_thread(_lessons, solution, _main_leaks(learner))
        self.later(self._show_lesson)

    async def _drill(self, leak: Leak | None, learner: Learner, solution: "Solution") -> None:
        puzzles = await learner.next_drills(solution, leak)
        if puzzles and self.page.is_active:
            heading = N_("Drill {number}/{count}")
            answered = None if leak else learner.answered  # a set that was picked moves no due date
            self.page.app.open("practice", solution, learner.name, puzzles, heading, answered)


class DailyTab(RecordsTab):
    TITLE = N_("Daily")
    BY_PLAYER = True

    def compose(self) -> ComposeResult:
        self._list = Choices(classes="coloured")
        yield Static(id="streak", classes="title")
        yield self._list
        about = _("Play a past day's dice, outside the streak and the high scores.")
        yield Static(Content(about), classes="muted")

    def fill(self) -> None:
        name = self.subject.name
        self.write("streak", records.streak_text(self.statistics.streak_days(name), today()))
        days = records.day_rows(self.statistics.daily_totals(name), today())
        self._days, rows = list(days), list(days.values())
        room, shares = self.app.size.width // 2, (row.share or 0 for row in rows)
        lines = map(partial(_with_bar, room), aligned(_cells(rows, ())), shares)
        self._list.show(list(lines), self._list.highlighted or 0)

    def move(self, step: int) -> None:
        self._list.move(step)

    def on_option_list_option_selected(self) -> None:
        self.app.simulate_key("enter")

    def action_play(self) -> None:
        if (at := self._list.highlighted) is not None:
            self.page.app.sit_at(self.page.app.games.daily(self.subject.name, self._days[at]))


TABS: dict[str, type[RecordsTab]] = {
    "scores": ScoresTab,
    "games": GamesTab,
    "player": PlayerTab,
    "learn": LearnTab,
    "daily": DailyTab,
}
WAITING: dict[str, type[RecordsTab]] = {"waiting": WaitingTab}


def _panel(title: str, *contents: Widget) -> Widget:
    panel = VerticalGroup(*contents, classes="panel")
    panel.border_title = Content(title)
    return panel


def _cells(rows: Sequence[Row], headings: Sequence[str]) -> list[list[str | Content]]:
    lines: list[list[str | Content]] = [
        [*row.cells[:-1], Content.styled(row.cells[-1], _TONES[row.tone])] for row in rows
    ]
    return (
        [[Content.styled(each, "$text-muted") for each in headings], *lines] if headings else lines
    )


def _with_bar(room: int, line: Content, share: float) -> Content:
    return Content.assemble(line, "  ", ("━" * round(share * room), "$text-accent"))


def _main_leaks(learner: Learner) -> list[Leak]:
    is_known = learner.analysed and len(learner.games) >= LEAST_GAMES
    return learner.leaks[:_MOST_KINDS] if is_known else []


def _lessons(solution: "Solution", leaks: Sequence[Leak]) -> list[tuple[Content, Position | None]]:
    """For each leak, with its example; and then all the rules of thumb. Slow, and needs NumPy."""
    from yahtzee_tui.coach.thumb_worth import measure
    from yahtzee_tui.coach.why import explain
    from yahtzee_tui.views.why import why_text

    with _MEASURING:
        worths = measure(solution)
    texts: list[tuple[Content, Position | None]] = []
    for leak in leaks:
        lesson, saved = lesson_for(leak.kind, worths, leak.slips)
        slip = (saved or leak.slips)[0]
        worst = records.example(slip)
        reason = explain(solution, slip.position, slip.best, slip.made)
        example = Content.assemble(
            (worst.dice, "bold"),
            (f"  {worst.moment}\n", "$text-muted"),
            (f"× {worst.made}", "$text-error"),
            (f"  ★ {worst.best}\n", "$text-accent"),
            why_text(reason, with_cost=False) if reason else "",
        )
        texts.append((_rule(lesson) + "\n\n" + example, slip.position))
    taught = lessons(worths)
    title = Content.styled(taught.title, "bold $text-primary")
    parts = title, *map(_rule, taught.rules), Content.styled(taught.note, "$text-muted")
    return [*texts, (Content("\n\n").join(parts), None)]


def _rule(lesson: Lesson) -> Content:
    return Content.assemble(
        (lesson.rule, "bold"), f"\n{lesson.example} ", (lesson.worth, "$text-muted")
    )
