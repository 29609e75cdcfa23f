"""The coach's advice on one position: marks for the dice and the card, and lines to read."""

from collections.abc import Sequence

from yahtzee_tui.coach.advice import advise
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.engine import Box, Choice, Keep, Position
from yahtzee_tui.engine.dice import DICE_COUNT, faces_at, positions_of
from yahtzee_tui.i18n import _
from yahtzee_tui.reports.commentary import cost_text, expected_text, move_text, prospects
from yahtzee_tui.ui.picture import Line, Span, cell_len, wrapped
from yahtzee_tui.ui.styles import Ink

_MOST_LISTED = 5
_MOST_OUTCOMES = 4
_BRIEF_HEIGHT = 5


class Tip:
    def __init__(self, table: Solution, position: Position) -> None:
        self.position = position
        self._moves = advise(table, position)
        self.best = self._moves[0].choice
        self._prospects = (
            prospects(table, position, self.best) if isinstance(self.best, Keep) else []
        )

    @property
    def box(self) -> Box | None:
        return None if isinstance(self.best, Keep) else self.best

    def dice(self, held: frozenset[int] = frozenset()) -> frozenset[int]:
        faces = self.best.faces if isinstance(self.best, Keep) else ()
        return positions_of(self.position.dice, faces, prefer=held)

    def cost_of(self, choice: Choice) -> float:
        return next(move.loss for move in self._moves if move.choice == choice)

    def reason(self, width: int, height: int = 1, template: str = "{}") -> str:
        """Where the best hold is likely to end, in as many outcomes as fit."""
        return _as_many_as_fit(template, self._prospects[:_MOST_OUTCOMES], width, height)

    def lines(self, width: int, height: int, held: frozenset[int] | None) -> list[Line]:
        """Three lines where room is short, else a list. `held` is rated too, if given."""
        best = f"★ {move_text(self.position, self.best)}"
        expected = expected_text(self.position, self._moves[0])
        rating = self._rating(held)
        others = [(move_text(self.position, move.choice), _loss(move.loss)) for move in self._moves]
        if height <= _BRIEF_HEIGHT:
            reason = self.reason(width - cell_len(best) - 3)
            next_best = [f"{text} ({loss})" for text, loss in others[1:]]
            lines = [
                [Span(best, Ink.ADVICE | Ink.STRONG), Span(reason and f" → {reason}", Ink.ADVICE)],
                [Span(f"  {expected} {rating}", Ink.ADVICE)],
            ]
            if text := _as_many_as_fit(_("Next: {moves}", moves="{}"), next_best, width - 2):
                lines.append([Span(f"  {text}", Ink.MUTED)])
            return lines
        told = [self.reason(width - 2), f"{expected} {rating}"]
        lines = [[Span(best, Ink.ADVICE | Ink.STRONG)]]
        lines += [
            [Span("  "), *line] for text in told for line in wrapped(text, width - 2, Ink.ADVICE)
        ]
        if listed := others[1:][: max(0, min(_MOST_LISTED, height - len(lines) - 1))]:
            lines.append([Span("  " + _("Next best, and the points given up:"), Ink.MUTED)])
            lines += [[Span(f"{loss:>9}  {text}", Ink.MUTED)] for text, loss in listed]
        return lines

    def _rating(self, held: frozenset[int] | None) -> str:
        if held is None or not self.position.rolls_left:
            return ""
        if len(held) == DICE_COUNT:
            cost = next(move.loss for move in self._moves if not isinstance(move.choice, Keep))
        else:
            cost = self.cost_of(Keep(faces_at(self.position.dice, held)))
        if not cost:
            return _("Your hold is the best.")
        if not held:
            return _("Holding none gives up {cost}.", cost=cost_text(cost))
        return _("Your hold gives up {cost}.", cost=cost_text(cost))


def _loss(loss: float) -> str:
    return f"−{cost_text(loss)}" if loss else "="


def _as_many_as_fit(template: str, items: Sequence[str], width: int, height: int = 1) -> str:
    texts = (template.format(", ".join(items[:count])) for count in range(len(items), 0, -1))
    return next((text for text in texts if len(wrapped(text, width)) <= height), "")
