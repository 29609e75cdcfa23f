"""The review: the race for the win, and each player's luck, skill and decisions."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static
from textual.worker import get_current_worker

from yahtzee_tui.coach.race import Race, follow_race
from yahtzee_tui.coach.review import Decision, PlayerReview, review
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.engine import RuleSet
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.drills import Puzzle
from yahtzee_tui.ui.players import names_within, player_class
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.screens.practice import PracticeScreen
from yahtzee_tui.ui.screens.review.race import RaceView, in_order
from yahtzee_tui.ui.screens.review.seat import SeatView, decision_near
from yahtzee_tui.ui.widgets.button import Button
from yahtzee_tui.ui.widgets.chart import Chart
from yahtzee_tui.ui.widgets.waiting import PROGRESS_SECONDS, SolutionWait
from yahtzee_tui.views.commentary import real_dice_text
from yahtzee_tui.views.words import game_name

_ALWAYS = {"back", "help", "more", "app.quit"}
_RACE_TAB_WIDTH = 8


class ReviewScreen(Page):
    """It shows the race or one seat. Keys that are about a player leave the race."""

    HEADING = N_("Review")
    CSS_PATH = "review.tcss"
    BINDINGS: ClassVar = [
        Binding(
            "right,space",
            "step(1)",
            N_("step"),
            key_display="←→",
            tooltip=N_("The next or the previous move"),
        ),
        Binding(
            "tab,down", "next_tab(1)", N_("player"), tooltip=N_("The next player, or the race")
        ),
        Binding("enter", "open_turn", N_("look"), tooltip=N_("In the race: this turn’s decisions")),
        Binding("n", "next_error", N_("next error")),
        Binding(
            "t", "try_again", N_("try again"), tooltip=N_("Try the errors again, costliest first")
        ),
        Binding("s", "card", N_("card"), tooltip=N_("In a small window: the card or the chart")),
        Binding("r", "race", N_("The race: everyone’s chance of winning"), show=False),
        Binding("1", "point(0)", N_("In the race: a turning point"), show=False, key_display="1-5"),
        *(Binding(str(at + 1), f"point({at})") for at in range(1, 5)),
        Binding("left", "step(-1)"),
        Binding("home", "go_to(0)"),
        Binding("end", "go_to(-1)"),
        Binding("shift+tab,up", "next_tab(-1)"),
    ]

    @dataclass
    class Followed(Message):
        race: Race
        whole: bool

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._record = controller.view.record
        self._game = game = self._record.game
        self._has_race = len(game.seats) > 1 and bool(game.turns)
        self._solution: Solution | None = None
        self._race = Race((), ())
        self._whole = False
        self._when_whole: Callable[[], None] | None = None
        people = [seat for seat, player in enumerate(game.players) if not player.bot]
        own = [seat for seat in people if seat in controller.view.role.seats]
        self._seat = (own or people or [0])[0]
        self._at = 0
        self._in_race = self._has_race
        self._turn: int | None = None

    @property
    def rules(self) -> RuleSet:
        return self._game.rules

    def compose_body(self) -> ComposeResult:
        if self._game.setup.real_dice:
            yield Static(Content(real_dice_text()), id="no-review")
            return
        yield SolutionWait(None if self._solution else self.rules)
        with Vertical(id="review"):
            with HorizontalGroup(id="tabs"):
                if self._has_race:
                    yield Button(_("Race"), "race", focusable=False, id="race")
                for seat in range(len(self._game.seats)):
                    yield Button(
                        "", f"seat({seat})", focusable=False, classes=f"seat {player_class(seat)}"
                    )
            yield RaceView(self._game)
            yield SeatView(self._game)
        self.call_after_refresh(self._redraw)

    def top_aside(self) -> str:
        return game_name(self.rules, self._record.daily)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self._race.reviews:
            return action in _ALWAYS
        possible = {
            "next_tab": len(self._game.seats) > 1,
            "race": self._has_race,
            "point": self._has_race,
            "open_turn": self._in_race and self._turn is not None,
            "card": self.has_class("-narrow") and not self._in_race,
        }
        return possible.get(action, True)

    def on_solution_wait_arrived(self, message: SolutionWait.Arrived) -> None:
        self._solution = message.solution
        self._follow(message.solution)

    def on_review_screen_followed(self, message: Followed) -> None:
        self._race, self._whole = message.race, message.whole
        self._redraw()
        if self._whole and self._when_whole and self.is_active:
            self._when_whole()

    def on_resize(self) -> None:
        self.call_after_refresh(self._redraw)

    def on_chart_clicked(self, message: Chart.Clicked) -> None:
        self._move_to(message.index - 1 if self._in_race else decision_near(message.index))

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        at = message.option_index
        if not self._in_race:
            self._show_decision(self._review.errors[at])
        elif [point.turn for point in in_order(self._race)][at : at + 1] == [self._turn]:
            self.action_open_turn()
        else:
            self.action_point(at)

    def action_step(self, step: int) -> None:
        if not self._in_race:
            self._move_to(self._at + step)
        elif self._turn is None:
            self.action_go_to(0 if step > 0 else -1)
        else:
            self._move_to(self._turn + step)

    def action_go_to(self, index: int) -> None:
        self._move_to(index % max(self._steps, 1))

    def action_race(self) -> None:
        self._in_race, self._when_whole = True, None
        self._redraw()

    def action_seat(self, seat: int) -> None:
        self._in_race, self._seat = False, seat
        self._move_to(0)

    def action_next_tab(self, step: int) -> None:
        tabs: list[int | None] = [*range(len(self._game.seats))]
        if self._has_race:
            tabs.append(None)
        seat = tabs[(tabs.index(None if self._in_race else self._seat) + step) % len(tabs)]
        if seat is None:
            self.action_race()
        else:
            self.action_seat(seat)

    def action_point(self, at: int) -> None:
        if at < len(points := in_order(self._race)):
            self._in_race = True
            self._move_to(points[at].turn)

    def action_open_turn(self) -> None:
        """At the decision that gave up most of the chance, or else at the first."""
        turn = self._game.turns[self._turn or 0]
        self._seat = turn.seat
        made = (decision for decision in self._review.decisions if decision.round == turn.round)
        self._show_decision(max(made, key=lambda decision: decision.win_cost or 0))

    def action_luckiest(self) -> None:
        if luckiest := self._review.luckiest:
            self._move_to(self._review.rolls.index(luckiest))

    def action_worst(self) -> None:
        if worst := self._review.worst:
            self._show_decision(worst)

    def action_card(self) -> None:
        self.toggle_class("-card")

    def action_next_error(self) -> None:
        if self._has_errors(then=self.action_next_error):
            decisions = self._review.decisions
            later = () if self._in_race else decisions[self._at + 1 :]
            self._show_decision(next(each for each in (*later, *decisions) if each.is_error))

    def action_try_again(self) -> None:
        if self._solution and self._has_errors(then=self.action_try_again):
            puzzles = [Puzzle(error.position, error.made) for error in self._review.errors]
            name = self._game.players[self._seat].name
            self.app.push_screen(PracticeScreen(self._solution, name, puzzles))

    @property
    def _review(self) -> PlayerReview:
        return self._race.reviews[self._seat]

    @property
    def _steps(self) -> int:
        return len(self._game.turns if self._in_race else self._review.decisions)

    @work(thread=True, exclusive=True)
    def _follow(self, solution: Solution) -> None:
        """Textual cancels it when the screen closes."""
        if len(self._game.seats) == 1:
            self.post_message(self.Followed(Race(review(solution, self._game), ()), whole=True))
            return
        worker, due = get_current_worker(), 0.0
        for race in follow_race(solution, self._game):
            if worker.is_cancelled:
                return
            if monotonic() >= due:
                self.post_message(self.Followed(race, whole=False))
                due = monotonic() + PROGRESS_SECONDS
        self.post_message(self.Followed(race, whole=True))

    def _has_errors(self, then: Callable[[], None]) -> bool:
        """They are known only once the review is whole: until then, the key's action waits."""
        self._when_whole = None if self._whole else then
        if self._whole and not self._review.errors:
            self.tell(_("No errors in this game. Well played!"))
        return self._whole and bool(self._review.errors)

    def _show_decision(self, decision: Decision) -> None:
        self._in_race = False
        self._move_to(self._review.decisions.index(decision))

    def _move_to(self, index: int) -> None:
        index = max(min(index, self._steps - 1), 0)
        if self._in_race:
            self._turn = index
        else:
            self._at = index
        self._when_whole = None
        self._redraw()

    def _redraw(self) -> None:
        if not (self._solution and self._race.reviews and self.query(SeatView)):
            return
        race, seat = self.query_one(RaceView), self.query_one(SeatView)
        self.query_one("#review").display = True
        race.display, seat.display = self._in_race, not self._in_race
        if self._in_race:
            race.show(self._race, self._whole, self._turn)
        else:
            seat.show(self._solution, self._review, self._seat, self._at, self._whole)
        self._show_tabs()
        self.update_bars()

    def _show_tabs(self) -> None:
        count = len(self._game.seats)
        room = self.size.width - _RACE_TAB_WIDTH - 2 * count
        self.query_one("#tabs").display = count > 1
        self.query("#race").set_class(self._in_race, "-shown")
        tabs = self.query(".seat").results(Button)
        for seat, (tab, name) in enumerate(zip(tabs, names_within(self._game, room), strict=True)):
            if str(tab.label) != name:
                tab.label = Content(name)
                tab.refresh(layout=True)
            tab.set_class(seat == self._seat and not self._in_race, "-shown")
