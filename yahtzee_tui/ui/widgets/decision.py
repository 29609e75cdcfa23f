"""One decision of a review: the dice and card as they stood, the move made, and the best."""

from yahtzee_tui.coach.review import Decision, PlayerReview, Severity
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.engine import Keep
from yahtzee_tui.engine.dice import ROLLS_PER_TURN, positions_of
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.words import decimal
from yahtzee_tui.reports.commentary import cost_text, move_text, severity_name
from yahtzee_tui.ui.picture import Line, Span, beside, cell_len, inked, padded, wrapped
from yahtzee_tui.ui.styles import Ink, Look
from yahtzee_tui.ui.widgets.card import CardView
from yahtzee_tui.ui.widgets.columns import Column, tabulated
from yahtzee_tui.ui.widgets.controls import chip
from yahtzee_tui.ui.widgets.dice import DieSize, die
from yahtzee_tui.ui.widgets.tip import Tip

TALL_DECISION = 13


def decision_card(name: str, decision: Decision) -> CardView:
    position, made, best = decision.position, decision.made, decision.best
    return CardView(
        (name,),
        (position.card,),
        seat=0,
        dice=position.dice,
        cursor=None if isinstance(made, Keep) else made,
        advised=None if isinstance(best, Keep) else best,
    )


def when(decision: Decision) -> str:
    roll = ROLLS_PER_TURN - decision.position.rolls_left
    return _("Round {round}, roll {roll}", round=decision.round, roll=roll)


def verdict(cost: float) -> Span:
    if not cost:
        return Span("✓ " + _("The best move"), Ink.GOOD)
    severity = Severity.of(cost)
    if severity is None:
        return Span(_("Close: it cost {cost}", cost=cost_text(cost)), Ink.GOOD)
    ink = Ink.ACCENT if severity is Severity.INACCURACY else Ink.BAD
    return Span(
        _("{error}: it cost {cost}", error=severity_name(severity), cost=cost_text(cost)), ink
    )


def decision_lines(
    table: Solution, review: PlayerReview, at: int, look: Look, width: int, height: int
) -> list[Line]:
    """A click on an arrow runs `step(1)` or `step(-1)`."""
    decision = review.decisions[at]
    size = DieSize.MEDIUM if height >= TALL_DECISION else DieSize.SMALL
    position, made = decision.position, decision.made
    kept = positions_of(position.dice, made.faces) if isinstance(made, Keep) else frozenset()
    dice = [die(face, size, look.solid, index in kept) for index, face in enumerate(position.dice)]
    stepper = [
        *chip("‹", "step(-1)"),
        Span(padded(f"{at + 1}/{len(review.decisions)}", 7, "centre")),
        *chip("›", "step(1)"),
        Span(f" {when(decision)}", Ink.STRONG),
    ]
    luck = review.rolls[at].luck
    facts = [
        (_("Luck"), Span(f"{'−' if luck < 0 else '+'}{decimal(abs(luck))}")),
        (_("Played"), Span(move_text(position, made))),
        (_("Best"), Span(move_text(position, decision.best), Ink.ADVICE)),
    ]
    indent = max(cell_len(label) for label, _value in facts) + 2
    lines = [
        stepper,
        *beside(dice),
        *([Span(padded(f"{label}:", indent), Ink.MUTED), value] for label, value in facts),
        [verdict(decision.cost)],
    ]
    template = _("The best leads to: {boxes}", boxes="{}")
    reason = Tip(table, position).reason(width, min(height - len(lines), 2), template)
    return lines + wrapped(reason, width, Ink.MUTED)


def costliest_errors(review: PlayerReview, at: int, width: int, height: int) -> list[Line]:
    """A click on one runs `go_to(n)`, for the nth decision."""
    errors = review.errors[: height - 1]
    columns = [
        Column(_("Round"), "right"),
        Column(_("Played"), stretches=True),
        Column(_("Best"), stretches=True),
        Column(_("Cost"), "right"),
    ]
    rows = [
        (
            str(error.round),
            move_text(error.position, error.made),
            move_text(error.position, error.best),
            cost_text(error.cost),
        )
        for error in errors
    ]
    titles, *lines = tabulated(columns, rows, width)
    links = [
        inked(line, Ink.FOCUS if index == at else Ink.PLAIN, f"go_to({index})")
        for line, index in zip(lines, map(review.decisions.index, errors), strict=True)
    ]
    return [inked(titles, Ink.BAR), *links] if links else []
