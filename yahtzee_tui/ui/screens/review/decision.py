"""One decision in words: the move made, the best one, the verdict, and why."""

from rich.cells import cell_len
from textual.content import Content

from yahtzee_tui.coach.advice import outlook
from yahtzee_tui.coach.review import Decision, RollLuck, Severity
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.why import Reason, explain
from yahtzee_tui.coach.winning import advise_to_win
from yahtzee_tui.engine import Choice, Keep
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.ui.widgets.lines import fitted
from yahtzee_tui.ui.widgets.note import Paragraph
from yahtzee_tui.views.commentary import cost_text, move_text, severity_name
from yahtzee_tui.views.tips import prospects
from yahtzee_tui.views.why import why_text
from yahtzee_tui.views.words import decimal, dice_text

_LEAST_WIN_COST = 0.005  # less is within the error of the chances
_MOST_PROSPECTS = 4


def facts(decision: Decision, roll: RollLuck, checked: bool) -> list[Paragraph]:
    """Until the rivals are `checked`, points that were given up may have bought a better chance."""
    position = decision.position
    luck = f"{'−' if roll.luck < 0 else '+'}{decimal(abs(roll.luck))}"
    rolled = _("{dice}, luck {luck}", dice=dice_text(tuple(sorted(position.dice))), luck=luck)
    rows = [(_("Rolled"), rolled, "", 0), (_("Played"), move_text(position, decision.made), "", 0)]
    to_win = _better_to_win(decision)
    if decision.cost:
        label = _("For points") if decision.for_the_win else _("Best")
        rows.append((label, move_text(position, decision.best), "$text-accent", 0))
    if to_win and not (decision.cost and to_win == decision.best):
        rows.append((_("To win"), move_text(position, to_win), "$text-accent", 1))
    indent = max(cell_len(label) for label, *_rest in rows) + 2
    lines = [
        Paragraph(
            Content.assemble((fitted(f"{label}:", indent), "$text-muted"), (text, look)), rank
        )
        for label, text, look, rank in rows
    ]
    return [*lines, Paragraph(_verdict(decision, checked))]


def reasons(solution: Solution, decision: Decision) -> list[Paragraph]:
    """Slow enough to need a thread."""
    found = []
    if reason := _reason(solution, decision):
        found.append(Paragraph(Content(why_text(reason))))
    if isinstance(decision.best, Keep) and not decision.for_the_win:
        boxes = prospects(decision.position, outlook(solution, decision.position, decision.best))
        text = _("The best leads to: {boxes}", boxes=", ".join(boxes[:_MOST_PROSPECTS]))
        found.append(Paragraph(Content.styled(text, "$text-muted"), 1))
    return found


def _better_to_win(decision: Decision) -> Choice | None:
    return decision.best_to_win if (decision.win_cost or 0) >= _LEAST_WIN_COST else None


def _verdict(decision: Decision, checked: bool) -> Content:
    cost, severity = cost_text(decision.cost), decision.severity
    if decision.stand_in:
        text = (
            N_("The computer’s move: it cost {cost}")
            if decision.cost
            else N_("The computer’s move")
        )
        return Content.styled(_(text, cost=cost), "$text-muted")
    if not decision.cost:
        text = _("The most points") if _better_to_win(decision) else _("The best move")
        return Content.styled(f"✓ {text}", "$text-success")
    if not checked:
        return Content.styled(_("It cost {cost}. Checking…", cost=cost), "$text-muted")
    if decision.for_the_win:
        return Content.styled("✓ " + _("It gave up {cost} to win", cost=cost), "$text-success")
    if severity is None:
        return Content.styled(_("Close: it cost {cost}", cost=cost), "$text-success")
    text = _("{error}: it cost {cost}", error=severity_name(severity), cost=cost)
    colour = "$text-primary" if severity is Severity.INACCURACY else "$text-error"
    return Content.styled(text, f"bold {colour}")


def _reason(solution: Solution, decision: Decision) -> Reason | None:
    position, made, best = decision.position, decision.made, decision.best
    if decision.for_the_win:
        better, other = made, best
    elif decision.cost:
        return explain(solution, position, best, made)
    elif to_win := _better_to_win(decision):
        better, other = to_win, made
    else:
        return None
    wins = {move.choice: move.win or 0.0 for move in advise_to_win(solution, position)}
    return explain(solution, position, better, other, (wins[better], wins[other]))
