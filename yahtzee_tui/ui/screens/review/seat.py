"""One seat's game: its luck and mistakes, and each decision with the card as it stood."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from yahtzee_tui.coach.review import Decision, PlayerReview
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.engine import Box, Game, Keep
from yahtzee_tui.engine.dice import positions_of
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.ui.screens.review.decision import facts, reasons
from yahtzee_tui.ui.widgets.button import Button
from yahtzee_tui.ui.widgets.card_view import CardView
from yahtzee_tui.ui.widgets.chart import Chart, Curve, Mark, Plot
from yahtzee_tui.ui.widgets.dice import DiceRow, Tray
from yahtzee_tui.ui.widgets.note import Note
from yahtzee_tui.ui.widgets.scorecard import Scorecard
from yahtzee_tui.views.commentary import cost_text, headline, move_text
from yahtzee_tui.views.learning import moment_text
from yahtzee_tui.views.words import decimal


class SeatView(Container):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self._summed_up: object = None
        self._explained: Decision | None = None

    def compose(self) -> ComposeResult:
        with Vertical(id="overview"):
            yield Static(id="summary")
            yield Chart()
            with HorizontalGroup(id="legend"):
                yield Static(Content(_("Expected final score")), classes="advice")
                yield Button("", "luckiest", focusable=False, id="luckiest", classes="good")
                yield Button("", "worst", focusable=False, id="worst", classes="bad")
        yield Scorecard()
        with Vertical(id="decision"):
            with HorizontalGroup(id="stepper"):
                yield Button("‹", "step(-1)", focusable=False)
                yield Static(id="count")
                yield Button("›", "step(1)", focusable=False)
                yield Static(id="moment")
            yield DiceRow()
            yield Note(id="facts")
        errors = OptionList(id="errors", classes="coloured", compact=True)
        errors.can_focus, errors.border_title = False, Content(_("The costliest errors"))
        yield errors
        yield Note(id="why")

    def show(
        self, solution: Solution, review: PlayerReview, seat: int, at: int, whole: bool
    ) -> None:
        """Until the review is `whole`, it cannot tell an error from a move made to win."""
        self.set_class(not review.decisions, "-unplayed")
        if self._summed_up != (seat, whole, self.app.size):
            self._summed_up = seat, whole, self.app.size
            self._sum_up(review, seat, whole)
        if not review.decisions:
            return
        decision = review.decisions[at]
        self.query_one(Chart).plot = _plot(review, at, whole)
        self._show_position(decision, self._game.players[seat].name)
        self.query_one("#count", Static).update(f"{at + 1}/{len(review.decisions)}", layout=False)
        checked = whole or decision.win is not None
        self.query_one("#facts", Note).show(*facts(decision, review.rolls[at], checked))
        listed = whole and decision.is_error
        self.query_one(OptionList).highlighted = review.errors.index(decision) if listed else None
        if decision != self._explained:
            self._explained = decision
            self.query_one("#why", Note).show()
            self._explain(solution, decision)

    @work(exclusive=True)
    async def _explain(self, solution: Solution, decision: Decision) -> None:
        why = self.query_one("#why", Note)
        why.show(*await asyncio.to_thread(reasons, solution, decision))

    def _sum_up(self, review: PlayerReview, seat: int, whole: bool) -> None:
        players, narrow = self._game.players, self.screen.has_class("-narrow")
        only_person = [player for player in players if not player.bot] == [players[seat]]
        sentences = headline(review, None if only_person else players[seat].name)
        lines = [Content.styled(sentences, "bold"), _sum(review, whole, narrow)]
        self.query_one("#summary", Static).update(Content("\n").join(lines))
        self.query_one(Scorecard).set_classes(f"-seat-{seat}")

        luckiest, worst = self.query("#legend Button").results(Button)
        luckiest.display, worst.display = bool(review.luckiest), whole and bool(review.worst)
        if review.luckiest:
            luck = decimal(max(review.luckiest.luck, 0))
            text = f"▲ +{luck}" if narrow else _("▲ luckiest roll +{points}", points=luck)
            luckiest.label = Content(text)
        if review.worst:
            cost = cost_text(review.worst.cost)
            text = f"▼ −{cost}" if narrow else _("▼ worst decision −{points}", points=cost)
            worst.label = Content(text)
        for button in (luckiest, worst):
            button.refresh(layout=True)  # a new label alone leaves the width as it was
        self.query_one(OptionList).set_options(map(_error_row, review.errors if whole else ()))

    def _show_position(self, decision: Decision, name: str) -> None:
        position, made, best = decision.position, decision.made, decision.best
        kept = positions_of(position.dice, made.faces if isinstance(made, Keep) else ())
        self.query_one("#moment", Static).update(Content(moment_text(position)), layout=False)
        tray = Tray(position.dice, kept, numbered=False)
        self.query_one(DiceRow).tray = tray.in_order()  # as the words beside them have them
        self.query_one(Scorecard).view = CardView(
            (name,),
            (position.card,),
            seat=0,
            dice=position.dice,
            cursor=made if isinstance(made, Box) else None,
            advised=best if isinstance(best, Box) and not decision.for_the_win else None,
        )


def decision_near(index: int) -> int:
    """The chart has par, and then two values for each decision: before it, and after."""
    return max(0, index - 1) // 2


def _plot(review: PlayerReview, at: int, whole: bool) -> Plot:
    values = [review.par]
    marks = []
    for roll, decision in zip(review.rolls, review.decisions, strict=True):
        if roll is review.luckiest:
            marks.append(Mark(len(values), roll.expected, "▲", "good"))
        values += [roll.expected, decision.expected]
    if whole and (worst := review.worst):
        marks.append(Mark(2 * review.decisions.index(worst) + 2, worst.expected, "▼", "bad"))
    return Plot([Curve(values)], review.par, marks, cursor=2 * at + 2)


def _sum(review: PlayerReview, whole: bool, narrow: bool) -> Content:
    par, luck, mistakes = review.rounded
    terms = {"par": par, "sign": "−" if luck < 0 else "+", "luck": abs(luck), "mistakes": mistakes}
    if unplayed := round(review.unplayed):
        text = N_(
            "Par {par} {sign} luck {luck} − mistakes {mistakes} − unplayed {unplayed} = {total}"
        )
    else:
        text = N_("Par {par} {sign} luck {luck} − mistakes {mistakes} = {total}")
    equation = Content.styled(
        _(text, total=review.total, unplayed=unplayed, **terms), "$text-muted"
    )
    if not whole or review.rounded_strength is None:
        return equation
    strength = _("Playing strength {strength}", strength=review.rounded_strength)
    return Content.assemble(equation, "\n" if narrow else "   ", (strength, "bold $text-primary"))


def _error_row(error: Decision) -> Content:
    round_label = _("Round")
    return Content.assemble(
        (f"−{cost_text(error.cost)}".rjust(5), "$text-error"),
        (f"  {round_label} {error.round:<2}  ", "$text-muted"),
        move_text(error.position, error.made),
    )
