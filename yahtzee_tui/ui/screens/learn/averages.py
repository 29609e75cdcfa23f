"""A player's average in each box, and rates of the bonus and of Yahtzees, beside best play's."""

from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from yahtzee_tui.engine import UPPER_BOXES, Box, RuleSet
from yahtzee_tui.engine.boxes import YAHTZEE
from yahtzee_tui.i18n import _
from yahtzee_tui.play.leaks import LEAST_GAMES
from yahtzee_tui.play.learner import Learner
from yahtzee_tui.storage.analyses import Averages
from yahtzee_tui.ui.columns import Row, aligned
from yahtzee_tui.ui.screens.learn.leaks import too_few_text
from yahtzee_tui.views.words import box_label, decimal


class AveragesTab(VerticalScroll):
    def __init__(self, learner: Learner) -> None:
        super().__init__(id="list")
        self._learner = learner

    def compose(self) -> ComposeResult:
        rules, cards, best = self._learner.rules, self._learner.cards, self._learner.best_play
        own = Averages.of(cards) if len(cards) >= LEAST_GAMES else None
        if own is None:
            yield Static(Content(too_few_text(len(cards))), classes="muted")
        titles = _("You"), _("Best play"), ""
        upper, lower = _rows(rules, own, best)
        rows = aligned([(_("Upper"), *titles), *upper, (_("Lower"), *titles), *lower])
        with Container(id="halves"):
            for heading, *half in (rows[: len(upper) + 1], rows[len(upper) + 1 :]):
                yield Static(Content("\n").join([heading.stylize("$text-muted"), *half]))
        if own and best:
            source = _(
                "Averages of your last {count} games, and of {simulated} with best play.",
                count=own.games,
                simulated=best.games,
            )
            yield Static(Content(source), classes="muted source")


def _rows(
    rules: RuleSet, own: Averages | None, best: Averages | None
) -> tuple[list[Row], list[Row]]:
    """As on the card: the upper half with its bonus, and the lower."""

    def box_row(box: Box) -> Row:
        points = [each.boxes[box] if each else None for each in (own, best)]
        return _row(box_label(rules, box), *points, places=1, unit="")

    upper, lower = list(map(box_row, UPPER_BOXES)), list(map(box_row, rules.lower_boxes))
    if rules.upper_bonus:
        rates = [100 * each.bonus_rate if each else None for each in (own, best)]
        upper.append(_row(_("Upper bonus"), *rates, places=0, unit="%"))
    rates = [100 * each.yahtzee_rate if each else None for each in (own, best)]
    with_yahtzee = _("With {box}", box=box_label(rules, YAHTZEE))
    return upper, [*lower, _row(with_yahtzee, *rates, places=0, unit="%")]


def _row(label: str, own: float | None, best: float | None, *, places: int, unit: str) -> Row:
    figures = ("–" if each is None else decimal(each, places) + unit for each in (own, best))
    if own is None or best is None or not (gap := round(own, places) - round(best, places)):
        return label, *figures, ""
    sign, colour = ("+", "$text-success") if gap > 0 else ("−", "$text-error")
    return label, *figures, Content.styled(f"{sign}{decimal(abs(gap), places)}", colour)
