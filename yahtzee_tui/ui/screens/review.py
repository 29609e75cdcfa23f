"""The review: luck and skill in a finished game, and each decision behind them."""

from textual.geometry import Region

from yahtzee_tui.coach.review import PlayerReview, review
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.words import decimal
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.reports.commentary import (
    cost_text,
    headline,
    real_dice_text,
)
from yahtzee_tui.ui.keyboard import bind
from yahtzee_tui.ui.layout import TOP
from yahtzee_tui.ui.picture import Line, Picture, Span, fit, joined, width_of, wrapped
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.screens.practice import PracticeScreen
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.chart import Chart
from yahtzee_tui.ui.widgets.controls import solving, tabs
from yahtzee_tui.ui.widgets.decision import (
    TALL_DECISION,
    costliest_errors,
    decision_card,
    decision_lines,
)
from yahtzee_tui.ui.widgets.names import short_names

_HALVES_WIDTH = 44
_LARGE_CHART_HEIGHT = 10


class ReviewScreen(Page):
    BINDINGS = bind(
        {
            "right,space": "step(1)",
            "left": "step(-1)",
            "home": "go_to(0)",
            "end": "go_to(-1)",
            "tab,down": "next_player(1)",
            "shift+tab,up": "next_player(-1)",
            "n": "next_error",
            "t": "try_again",
        }
    )

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller.game.rules)
        self._game = controller.game
        self._table: Solution | None = None
        self._reviews: tuple[PlayerReview, ...] = ()
        people = [seat for seat, player in enumerate(self._game.players) if not player.bot]
        self._seat = people[0] if people else 0
        self._at = 0

    def settle(self) -> None:
        if not self._table and not self._game.setup.real_dice:
            self._table = self.app.tables.get(self.rules)
            self._reviews = review(self._table, self._game) if self._table else ()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        possible = bool(self._reviews) or action in {"back", "help"}
        return possible and super().check_action(action, parameters)

    def action_step(self, step: int) -> None:
        self._at = min(max(self._at + step, 0), len(self._review.decisions) - 1)

    def action_go_to(self, index: int) -> None:
        self._at = index % len(self._review.decisions)

    def action_point(self, index: int) -> None:
        """The chart has par, and then two points for each decision: before it, and after."""
        self._at = max(0, index - 1) // 2

    def action_player(self, seat: int) -> None:
        self._seat, self._at = seat, 0

    def action_next_player(self, step: int) -> None:
        self.action_player((self._seat + step) % len(self._reviews))

    def action_next_error(self) -> None:
        errors = [at for at, decision in enumerate(self._review.decisions) if decision.severity]
        if errors:
            self._at = next((at for at in errors if at > self._at), errors[0])
        else:
            self._praise()

    def action_try_again(self) -> None:
        if self._table and self._review.errors:
            self.app.push_screen(PracticeScreen(self._table, self._name_shown, self._review.errors))
        else:
            self._praise()

    def top_line(self) -> list[Span]:
        return [Span(_("Review"), Ink.STRONG)]

    def hints(self) -> list[Hint]:
        if not self._reviews:
            return super().hints()
        return [
            Hint("←→", _("step"), "step(1)"),
            Hint("n", _("next error"), "next_error"),
            Hint("t", _("try again"), "try_again"),
            *[Hint("tab", _("player"), "next_player(1)")] * (len(self._reviews) > 1),
            *super().hints(),
        ]

    def paint(self, picture: Picture) -> None:
        layout = self.arrangement()
        panel = layout.panel
        if not (self._table and self._reviews):
            waiting = solving(self.app.tables.progress(self.rules), panel.width)
            text = wrapped(real_dice_text(), 60) if self._game.setup.real_dice else waiting
            picture.put_centred(picture.height // 2 - TOP, *text)
            return
        decision = self._review.decisions[self._at]
        card = decision_card(self._name_shown, decision)
        summary = self._summary(panel.width, airy=layout.side_by_side)
        if layout.side_by_side:
            panel, detail = panel.split_horizontal(len(summary) + _LARGE_CHART_HEIGHT + 2)
            panel = panel.shrink((0, 0, 1, 0))
            layout.put_card(picture, card)
        else:
            spare = layout.rest.height
            panel = Region(*panel.offset, panel.width, panel.height + spare)
            halves, detail = layout.card.translate((0, spare)).split_vertical(
                max(_HALVES_WIDTH, layout.card.width // 2)
            )
            picture.put(*halves.offset, *card.halves(halves.width))
            detail = detail.shrink((0, 0, 0, 1))
        chart = self._chart().lines(panel.width, panel.height - len(summary) - 1)
        picture.put_in(panel, [*summary, *chart, self._legend(panel.width)])
        lines = decision_lines(self._table, self._review, self._at, self.app.look, *detail.size)
        picture.put_in(detail, lines)
        if layout.side_by_side:
            errors = detail.shrink((TALL_DECISION, 0, 0, 0))
            picture.put_in(errors, costliest_errors(self._review, self._at, *errors.size))

    @property
    def _review(self) -> PlayerReview:
        return self._reviews[self._seat]

    @property
    def _name_shown(self) -> str:
        return self._game.players[self._seat].name

    def _praise(self) -> None:
        self.notice = Span(_("No errors in this game. Well played!"), Ink.GOOD)

    def _summary(self, width: int, airy: bool) -> list[Line]:
        players, reviewed = self._game.players, self._review
        only_person = [player for player in players if not player.bot] == [players[self._seat]]
        lines = wrapped(
            headline(reviewed, None if only_person else self._name_shown), width, Ink.STRONG
        )
        par, luck, mistakes = reviewed.rounded
        equation = _(
            "Par {par} {sign} luck {luck} − mistakes {mistakes} = {total}",
            par=par,
            sign="−" if luck < 0 else "+",
            luck=abs(luck),
            mistakes=mistakes,
            total=reviewed.total,
        )
        strength = Span(
            _("Playing strength {strength}", strength=reviewed.rounded_strength), Ink.ACCENT
        )
        lines.append([*fit([Span(equation, Ink.MUTED)], width - width_of([strength])), strength])
        gap: list[Line] = [[]] * airy
        if len(players) > 1:
            names = tuple(player.name for player in players)
            short = short_names(names, (width + 1) // len(players) - 3)
            lines = [tabs(short, self._seat, "player"), *gap, *lines]
        return [*lines, *gap]

    def _chart(self) -> Chart:
        reviewed = self._review
        values = [reviewed.par]
        for roll, decision in zip(reviewed.rolls, reviewed.decisions, strict=True):
            values += [roll.expected, decision.expected]
        marks = {2 * reviewed.rolls.index(reviewed.luckiest) + 1: Span("▲", Ink.GOOD)}
        if reviewed.worst:
            marks[2 * reviewed.decisions.index(reviewed.worst) + 2] = Span("▼", Ink.BAD)
        return Chart(values, reviewed.par, marks, cursor=2 * self._at + 2, action="point")

    def _legend(self, width: int) -> Line:
        reviewed = self._review
        luckiest, worst = reviewed.luckiest, reviewed.worst
        text = _("▲ luckiest roll +{points}", points=decimal(luckiest.luck))
        items = [
            [Span(_("Expected final score"), Ink.ADVICE)],
            [Span(text, Ink.GOOD, f"go_to({reviewed.rolls.index(luckiest)})")],
        ]
        if worst:
            text = _("▼ worst decision −{points}", points=cost_text(worst.cost))
            items.append([Span(text, Ink.BAD, f"go_to({reviewed.decisions.index(worst)})")])
        line = joined(items, "   ")
        return [Span(" " * ((width - width_of(line)) // 2)), *line]
