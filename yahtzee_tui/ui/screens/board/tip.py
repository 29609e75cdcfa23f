"""A tip as the board shows it: stars for the dice or the card, and paragraphs to read."""

from textual.content import Content

from yahtzee_tui.coach.advice import Advice
from yahtzee_tui.coach.reach import highest_total, lowest_total
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.why import Reason, explain
from yahtzee_tui.engine import Box, Keep, Position
from yahtzee_tui.engine.dice import DICE_COUNT, faces_at, positions_of
from yahtzee_tui.i18n import _
from yahtzee_tui.ui.widgets.text import Paragraph
from yahtzee_tui.views.commentary import chance_text, cost_text, expected_text, move_text
from yahtzee_tui.views.tips import prospects, tip_for, tip_lines
from yahtzee_tui.views.why import why_text

_MOST_LISTED = 3


class BoardTip:
    def __init__(self, solution: Solution, position: Position, record_total: int | None) -> None:
        """Slow. It aims at `record_total` for as long as beating that is open either way."""
        card = position.card
        in_reach = record_total and lowest_total(card) <= record_total < highest_total(card)
        target = record_total + 1 if record_total and in_reach else None
        self._tip = tip_for(solution, position, target)
        self._reason = self._explain(solution)

    @property
    def box(self) -> Box | None:
        best = self._tip.best.choice
        return None if isinstance(best, Keep) else best

    def dice(self, held: frozenset[int]) -> frozenset[int]:
        best = self._tip.best.choice
        faces = best.faces if isinstance(best, Keep) else ()
        return positions_of(self._tip.position.dice, faces, prefer=held)

    def in_brief(self, held: frozenset[int] | None, width: int = 0) -> list[Paragraph]:
        """`held` is rated too, if it is given: in the first line, where `width` allows."""
        headline, *alternative = tip_lines(self._tip)
        rating = self._rating(held)
        lead = Content.styled(f"★ {headline}", "bold $text-accent")
        if lead.cell_length + len(rating) < width:
            lead, rating = Content.assemble(lead, (f" {rating}", "$text-accent")), ""
        ranked = [
            ("".join(alternative), "$text-accent", 2),
            (rating, "$text-accent", 3),
            (why_text(self._reason) if self._reason else "", "$text-muted", 4),
        ]
        rest = (Paragraph(Content.styled(text, look), rank) for text, look, rank in ranked if text)
        return [Paragraph(lead, 1), *rest]

    def in_full(self, held: frozenset[int] | None) -> list[Content]:
        tip = self._tip
        endings = ", ".join(prospects(tip.position, tip.outlook)[:_MOST_LISTED])
        others = ", ".join(
            f"{move_text(tip.position, move.choice)} ({_worth(move)})"
            for move in tip.moves[1:][:_MOST_LISTED]
        )
        details = [
            endings and _("The best leads to: {boxes}", boxes=endings),
            others and _("Next: {moves}", moves=others),
            "" if tip.best.win is None else expected_text(tip.position, tip.best),
        ]
        return [*(each.text for each in self.in_brief(held)), *map(Content, filter(None, details))]

    def _explain(self, solution: Solution) -> Reason | None:
        tip = self._tip
        best, other = tip.best, tip.most_points or next(iter(tip.moves[1:]), None)
        if other is None:
            return None
        wins = None if best.win is None or other.win is None else (best.win, other.win)
        to_beat = tip.target is not None
        return explain(solution, tip.position, best.choice, other.choice, wins, to_beat)

    def _rating(self, held: frozenset[int] | None) -> str:
        position, moves = self._tip.position, self._tip.moves
        if not (held and position.rolls_left):
            return ""
        if len(held) == DICE_COUNT:
            own = next(move for move in moves if not isinstance(move.choice, Keep))
        else:
            own = next(move for move in moves if move.choice == Keep(faces_at(position.dice, held)))
        if (own.win, own.loss) == (moves[0].win, moves[0].loss):
            return _("Your hold is the best.")
        if own.win is not None and own.win != moves[0].win:
            return _("With your hold the chance is {chance}.", chance=chance_text(own.win))
        return _("Your hold gives up {cost}.", cost=cost_text(own.loss))


def _worth(move: Advice) -> str:
    if move.win is not None:
        return chance_text(move.win)
    return f"−{cost_text(move.loss)}" if move.loss else "="
