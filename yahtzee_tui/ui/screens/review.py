"""The review of a finished game: the race for the win, and each player's decisions."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import ClassVar

from rich.cells import cell_len
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList, Static

from yahtzee_tui.coach.review import PlayerReview
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.engine import Game, RuleSet
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.drills import Puzzle
from yahtzee_tui.play.learner import keep_reviews
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.themes import coloured, player_class
from yahtzee_tui.ui.widgets.chart import Chart, Curve, Mark, Plot
from yahtzee_tui.ui.widgets.controls import Button
from yahtzee_tui.ui.widgets.dice import DiceRow, Tray
from yahtzee_tui.ui.widgets.lines import fitted
from yahtzee_tui.ui.widgets.scorecard import CardView, Scorecard
from yahtzee_tui.ui.widgets.text import (
    PROGRESS_SECONDS,
    Note,
    Paragraph,
    Row,
    SolutionWait,
    aligned,
    progress_line,
)
from yahtzee_tui.views.names import TAG_WIDTH, as_named_at, shortened
from yahtzee_tui.views.review import Findings, Review, SeatReview, Step, follow_game, review_view
from yahtzee_tui.views.words import decimal, game_name

_ALWAYS = {"back", "help", "more"}
_RACE_TAB_WIDTH = 8
_BESIDE_A_NAME = 7  # " 100%" and a gap
_VERDICTS = {
    "good": "$text-success",
    "neutral": "$text-muted",
    "poor": "bold $text-primary",
    "bad": "bold $text-error",
}


class TurningPoints(OptionList, can_focus=False):
    """A numbered list, wrapped so that the numbers stand clear of the text."""

    texts: var[tuple[tuple[int, str], ...]] = var(())
    """Each with the colour of the player whom it is about."""

    def watch_texts(self) -> None:
        width = max(self.scrollable_content_region.width - len("1 "), 1)
        highlighted = self.highlighted
        self.set_options(
            Content.assemble(
                (str(number), _badge(colour)),
                " ",
                Content("\n  ").join(line.rstrip() for line in Content(text).wrap(width)),
            )
            for number, (colour, text) in enumerate(self.texts, start=1)
        )
        self.highlighted = highlighted

    def on_resize(self) -> None:
        self.watch_texts()


class RacePane(Vertical):
    """Everyone's chance of winning through the game, and the turns that changed it."""

    def __init__(self, game: Game, colours: list[int]) -> None:
        super().__init__()
        self._game, self._colours = game, colours

    def compose(self) -> ComposeResult:
        yield Note(id="caption")
        yield Chart()
        yield Note(id="standing")
        with Container(id="findings") as findings:
            findings.border_title = Content(_("Turning points")).pad(1, 1)
            yield TurningPoints(compact=True)
            yield Static(Content(_("No single turn changed much.")), id="steady", classes="muted")
            yield Static(id="figures")

    def show(self, review: Review, turn: int | None) -> None:
        """`turn` is the one under the cursor. Without one, the names come with their totals."""
        title, points = _("Chance of winning"), review.turning_points
        caption = Content.assemble((title, "bold"), ("  " + _("round by round"), "$text-muted"))
        if not review.whole:
            caption = progress_line(title, (len(review.chances) - 1) / len(review.turns))
        self.query_one("#caption", Note).show(caption)

        to_come = [(None,) * len(review.seats)] * (len(review.turns) + 1 - len(review.chances))
        chances = [*review.chances, *to_come]
        figures = [str(seat.total) for seat in review.seats]
        if turn is not None:
            figures = ["–" if chance is None else f"{chance}%" for chance in chances[turn + 1]]
        self.query_one(Chart).plot = plot = self._plot(review, chances, figures, turn)
        lines = [Content(review.outcome if turn is None else review.turns[turn].text)]
        if not plot.lanes:
            lines.append(self._by_name(figures))
        self.query_one("#standing", Note).show(*lines)

        listed = self.query_one(TurningPoints)
        listed.texts = tuple((self._colours[point.seat], point.text) for point in points)
        listed.highlighted = next((at for at, each in enumerate(points) if each.turn == turn), None)
        listed.display = bool(points) or not review.whole
        self.query_one("#steady").display = not listed.display
        if review.whole and (table := self.query_one("#figures", Static)).display:
            headings, *seats = review.table
            rows: list[Row] = [
                (coloured(name, colour), *cells)
                for colour, (name, *cells) in zip(self._colours, seats, strict=True)
            ]
            heading, *lines = aligned([headings, *rows])
            table.update(Content("\n").join([heading.stylize("$text-muted"), *lines]))
            table.tooltip = Content(review.legend)

    def _plot(
        self,
        review: Review,
        chances: list[tuple[int | None, ...]],
        figures: list[str],
        turn: int | None,
    ) -> Plot:
        seats, colours = list(range(len(review.seats))), self._colours
        lanes = len(seats) > (2 if self.screen.has_class("-narrow") else 3)  # or lines would tangle
        self.set_class(lanes, "-lanes")
        labels = _names(self._game, self.app.size.width // 4)
        if lanes:
            width = max(map(cell_len, labels))
            labels = tuple(f"{fitted(labels[seat], width)} {figures[seat]:>4}" for seat in seats)
        else:
            seats.sort(key=lambda seat: review.seats[seat].total)  # the winner's line lies on top
        curves = [
            Curve([row[seat] for row in chances], f"${player_class(colours[seat])}", labels[seat])
            for seat in seats
        ]
        marks = []
        for number, point in enumerate(review.turning_points, start=1):
            at, seat = point.turn + 1, point.seat
            marks.append(Mark(at, chances[at][seat] or 0, str(number), _badge(colours[seat]), seat))
        starts: dict[int, int] = {}  # turns that a latecomer makes up begin no round
        for at, played in enumerate(review.turns):
            starts.setdefault(played.round, at)
        return Plot(
            curves,
            baseline=50,
            marks=marks,
            cursor=None if turn is None else turn + 1,
            scale=(0, 100),
            unit="%",
            ticks={at: str(number) for number, at in starts.items()},
            lanes=lanes,
        )

    def _by_name(self, figures: list[str]) -> Content:
        names = _names(self._game, self.app.size.width // len(figures) - _BESIDE_A_NAME)
        left = " ({})".format(_("has left"))
        return Content("  ").join(
            Content.assemble(coloured(name, colour), f" {figure}", left * seat.dropped)
            for name, colour, figure, seat in zip(
                names, self._colours, figures, self._game.seats, strict=True
            )
        )


class SeatPane(Container):
    """One seat's luck and mistakes, and each decision with the card as it stood."""

    _summed_up: object = None

    def compose(self) -> ComposeResult:
        with Vertical(id="overview"):
            yield Static(id="summary")
            yield Chart()
            with HorizontalGroup(id="legend"):
                yield Static(Content(_("Expected final score")), classes="advice")
                yield Button("", "luckiest", focusable=False, id="luckiest", classes="good")
                yield Button("", "mistake(0)", focusable=False, id="worst", classes="bad")
        yield Scorecard()
        with Vertical(id="decision"):
            with HorizontalGroup(id="stepper"):
                yield Button("‹", "step(-1)", focusable=False)
                yield Static(id="count")
                yield Button("›", "step(1)", focusable=False)
                yield Static(id="moment")
            yield DiceRow()
            yield Note(id="facts")
        mistakes = OptionList(id="mistakes", classes="coloured", compact=True)
        mistakes.can_focus, mistakes.border_title = False, Content(_("The costliest mistakes"))
        yield mistakes
        yield Note(id="why")

    def show(self, review: Review, player: PlayerReview, number: int, at: int) -> None:
        seat = review.seats[number]
        self.set_class(not seat.steps, "-unplayed")
        if self._summed_up != (number, review.whole, self.app.size):
            self._summed_up = number, review.whole, self.app.size
            self._sum_up(seat, player, review.legend)
        if not seat.steps:
            return
        step, card = seat.steps[at], player.decisions[at].position.card
        peaks = [] if seat.luckiest is None else [(2 * seat.luckiest + 1, "▲", "$text-success")]
        peaks += [(2 * worst + 2, "▼", "$text-error") for worst in seat.mistakes[:1]]
        marks = [Mark(index, seat.expected[index], sign, style) for index, sign, style in peaks]
        plot = Plot([Curve(seat.expected)], seat.expected[0], marks, cursor=2 * at + 2)
        self.query_one(Chart).plot = plot
        self.query_one("#count", Static).update(f"{at + 1}/{len(seat.steps)}", layout=False)
        self.query_one("#moment", Static).update(Content(step.moment), layout=False)
        self.query_one(DiceRow).tray = Tray(step.dice, frozenset(step.kept), numbered=False)
        self.query_one(Scorecard).view = CardView(
            (seat.name,), (card,), 0, step.dice, cursor=step.box, advised=step.better_box
        )
        self.query_one("#facts", Note).show(*_facts(step))
        why = Content(step.why), Content.styled(step.leads_to, "$text-muted")
        self.query_one("#why", Note).show(*filter(None, why))
        listed = seat.mistakes.index(at) if at in seat.mistakes else None
        self.query_one(OptionList).highlighted = listed

    def _sum_up(self, seat: SeatReview, player: PlayerReview, legend: str) -> None:
        narrow, summary = self.screen.has_class("-narrow"), self.query_one("#summary", Static)
        gap = ("\n" if narrow else "   ") if seat.strength else ""
        parts = (f"\n{seat.sum}{gap}", "$text-muted"), (seat.strength, "bold $text-primary")
        summary.update(Content.assemble((seat.headline, "bold"), *parts))
        summary.tooltip = Content(legend)

        luckiest, worst = self.query("#legend Button").results(Button)
        luckiest.display, worst.display = bool(player.luckiest), bool(seat.mistakes)
        luck = decimal(max(player.luckiest.luck, 0)) if player.luckiest else ""
        cost = seat.steps[seat.mistakes[0]].cost if seat.mistakes else ""
        _relabel(luckiest, f"▲ +{luck}" if narrow else _("▲ luckiest roll +{points}", points=luck))
        _relabel(worst, f"▼ −{cost}" if narrow else _("▼ worst decision −{points}", points=cost))
        self.query_one(OptionList).set_options(_mistake(seat.steps[at]) for at in seat.mistakes)


class ReviewScreen(Page):
    """It shows the race or one seat. Keys that are about a player leave the race."""

    HEADING = N_("Review")
    CSS_PATH = "../records.tcss"
    BINDINGS: ClassVar = [
        Binding(
            "right",
            "step(1)",
            N_("step"),
            key_display="←→",
            tooltip=N_("The next or the previous move"),
        ),
        Binding("p", "next_tab(1)", N_("player"), tooltip=N_("The next player, or the race")),
        Binding("enter", "open_turn", N_("look"), tooltip=N_("In the race: this turn’s decisions")),
        Binding("e", "next_mistake", N_("next mistake")),
        Binding(
            "z", "practise", N_("practise"), tooltip=N_("Try the mistakes again, costliest first")
        ),
        Binding("s", "card", N_("card"), tooltip=N_("In a small window: the card or the chart")),
        Binding("1", "point(0)", N_("In the race: a turning point"), show=False, key_display="1-5"),
        *(Binding(str(at + 1), f"point({at})") for at in range(1, 5)),
        Binding("left", "step(-1)"),
        Binding("home", "go_to(0)"),
        Binding("end", "go_to(-1)"),
        Binding("tab,down", "next_tab(1)"),
        Binding("shift+tab,up", "next_tab(-1)"),
    ]

    _solution: Solution
    _findings: Findings | None = None
    _review: Review

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        table = controller.table
        assert table.record
        self._record = record = table.record
        self._game = game = as_named_at(table, record.game)
        persons = [table.person(player.id) for player in game.players]
        self._colours = [person.colour for person in persons]
        people = [seat for seat, player in enumerate(game.players) if not player.bot]
        own = [seat for seat in people if persons[seat].device == controller.device]
        self._you = people[0] if len(people) == 1 else None
        self._seat, self._at = (own or people or [0])[0], 0
        self._in_race = self._has_race = len(game.seats) > 1 and bool(game.turns)
        self._turn: int | None = None
        self._when_whole: Callable[[], None] | None = None

    @property
    def rules(self) -> RuleSet:
        return self._game.rules

    def top_aside(self) -> str:
        return game_name(self.rules, self._record.daily)

    def compose_body(self) -> ComposeResult:
        yield SolutionWait(None if self._findings else self.rules)
        with Vertical(id="review"):
            with HorizontalGroup(id="tabs"):
                if self._has_race:
                    yield Button(_("Race"), "race", focusable=False, id="race")
                for seat, colour in enumerate(self._colours):
                    classes = f"seat {player_class(colour)}"
                    yield Button("", f"seat({seat})", focusable=False, classes=classes)
            yield RacePane(self._game, self._colours)
            yield SeatPane()
        if self._findings:  # the language has changed
            self.queued(self._take)(self._findings)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self._findings:
            return action in _ALWAYS
        return {
            "next_tab": len(self._game.seats) > 1,
            "point": self._has_race,
            "open_turn": self._in_race and self._turn is not None,
            "card": self.has_class("-narrow") and not self._in_race,
        }.get(action, True)

    def on_solution_wait_arrived(self, message: SolutionWait.Arrived) -> None:
        self._solution = message.solution
        self._follow()

    def on_resize(self) -> None:
        self.call_after_refresh(self.queued(self._redraw))

    def on_chart_clicked(self, message: Chart.Clicked) -> None:
        """Both charts begin before the first move, and a seat's has two values for each."""
        self._move_to((message.index - 1) // (1 if self._in_race else 2))

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        at = message.option_index
        if not self._in_race:
            self.action_mistake(at)
        elif [point.turn for point in self._review.turning_points[at : at + 1]] == [self._turn]:
            self.action_open_turn()
        else:
            self.action_point(at)

    def action_step(self, step: int) -> None:
        at = self._turn if self._in_race else self._at
        if at is None:
            self.action_go_to(0 if step > 0 else -1)
        else:
            self._move_to(at + step)

    def action_go_to(self, index: int) -> None:
        self._move_to(index % max(self._steps, 1))

    def action_race(self) -> None:
        self._in_race, self._when_whole = True, None
        self._redraw()

    def action_seat(self, seat: int, at: int = 0) -> None:
        self._in_race, self._seat = False, seat
        self._move_to(at)

    def action_next_tab(self, step: int) -> None:
        race = len(self._game.seats)  # its place in the round of tabs
        tab = ((race if self._in_race else self._seat) + step) % (race + self._has_race)
        if tab == race:
            self.action_race()
        else:
            self.action_seat(tab)

    def action_point(self, at: int) -> None:
        for point in self._review.turning_points[at : at + 1]:
            self._in_race = True
            self._move_to(point.turn)

    def action_open_turn(self) -> None:
        """At the decision that gave up most of the chance, or else at the first."""
        turn = self._review.turns[self._turn or 0]
        decisions = self._player(turn.seat).decisions
        made = (at for at, decision in enumerate(decisions) if decision.round == turn.round)
        self.action_seat(turn.seat, max(made, key=lambda at: decisions[at].win_cost or 0))

    def action_luckiest(self) -> None:
        self._move_to(self._review.seats[self._seat].luckiest or 0)

    def action_mistake(self, rank: int) -> None:
        for at in self._review.seats[self._seat].mistakes[rank : rank + 1]:
            self._move_to(at)

    def action_card(self) -> None:
        self.toggle_class("-card")

    def action_next_mistake(self) -> None:
        if mistakes := self._mistakes(then=self.action_next_mistake):
            later = [at for at in mistakes if at > self._at and not self._in_race]
            self.action_seat(self._seat, min(later or mistakes))

    def action_practise(self) -> None:
        if self._mistakes(then=self.action_practise):
            puzzles = [Puzzle(each.position, each.made) for each in self._player(self._seat).errors]
            self.app.open("practice", self._solution, self._game.players[self._seat].name, puzzles)

    @property
    def _steps(self) -> int:
        return len(self._review.turns if self._in_race else self._review.seats[self._seat].steps)

    def _player(self, seat: int) -> PlayerReview:
        assert self._findings
        return self._findings.race.reviews[seat]

    @work(exclusive=True)
    async def _follow(self) -> None:
        """A step at a time, so that closing the screen stops it."""
        steps, due, reviews = follow_game(self._solution, self._game), 0.0, None
        while findings := await asyncio.to_thread(next, steps, None):
            if findings.whole and not reviews:
                reviews = findings.race.reviews
                await asyncio.to_thread(keep_reviews, self.app.store, self._record, reviews)
            if findings.whole or monotonic() >= due:
                self.queued(self._take)(findings)
                due = monotonic() + PROGRESS_SECONDS

    def _take(self, findings: Findings) -> None:
        self._findings, self._review = findings, review_view(findings, self._you)
        self._redraw()
        if findings.whole and self._when_whole and self.is_active:
            self._when_whole()

    def _mistakes(self, then: Callable[[], None]) -> tuple[int, ...]:
        """They are known only once the review is whole: until then, the key's action waits."""
        mistakes = self._review.seats[self._seat].mistakes
        self._when_whole = None if self._review.whole else then
        if self._review.whole and not mistakes:
            self.tell(_("No mistakes in this game. Well played!"))
        return mistakes

    def _move_to(self, index: int) -> None:
        index = max(min(index, self._steps - 1), 0)
        if self._in_race:
            self._turn = index
        else:
            self._at = index
        self._when_whole = None
        self._redraw()

    def _redraw(self) -> None:
        if not self._findings:
            return
        race, seat = self.query_one(RacePane), self.query_one(SeatPane)
        self.query_one("#review").display = True
        race.display, seat.display = self._in_race, not self._in_race
        if self._in_race:
            race.show(self._review, self._turn)
        else:
            seat.show(self._review, self._player(self._seat), self._seat, self._at)
            seat.query_one(Scorecard).set_classes(f"-seat-{self._colours[self._seat]}")
        count = len(self._game.seats)
        names = _names(self._game, (self.app.size.width - _RACE_TAB_WIDTH) // count - 2)
        self.query_one("#tabs").display = count > 1
        self.query("#race").set_class(self._in_race, "-shown")
        for number, tab in enumerate(self.query(".seat").results(Button)):
            _relabel(tab, names[number])
            tab.set_class(number == self._seat and not self._in_race, "-shown")
        self.update_bars()


def _names(game: Game, width: int) -> tuple[str, ...]:
    return shortened(tuple(player.name for player in game.players), max(width, TAG_WIDTH))


def _badge(colour: int) -> str:
    return f"bold reverse ${player_class(colour)}"


def _relabel(button: Button, label: str) -> None:
    if str(button.label) != label:
        button.label = Content(label)
        button.refresh(layout=True)  # a new label alone leaves the width as it was


def _facts(step: Step) -> list[Paragraph]:
    """After what was rolled and played come the better moves, of which a second may not fit."""
    rows = [
        (
            Content.styled(f"{label}:", "$text-muted"),
            Content.styled(text, "$text-accent" * (at > 1)),
        )
        for at, (label, text) in enumerate(step.facts)
    ]
    lines = [Paragraph(line.rstrip(), at > 2) for at, line in enumerate(aligned(rows, "<"))]
    tick = "✓ " if step.tone == "good" else ""
    return [*lines, Paragraph(Content.styled(tick + step.verdict, _VERDICTS[step.tone]))]


def _mistake(step: Step) -> Content:
    return Content.assemble(
        (f"−{step.cost}".rjust(5), "$text-error"),
        ("  {} {:<2}  ".format(_("Round"), step.round), "$text-muted"),
        step.played,
    )
