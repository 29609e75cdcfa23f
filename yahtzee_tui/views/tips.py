"""A tip: the best move, and the words for it."""

from dataclasses import dataclass

from yahtzee_tui.coach.advice import Advice, Outlook
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.winning import advise_to_win, outlook_to_win
from yahtzee_tui.engine import Keep, Position
from yahtzee_tui.i18n import _
from yahtzee_tui.views.commentary import chance_text, cost_text, move_text
from yahtzee_tui.views.words import box_label, decimal

_WORTH_TELLING = 0.005  # a smaller chance would read as 0%


@dataclass(frozen=True)
class Tip:
    position: Position
    target: int | None
    moves: tuple[Advice, ...]
    outlook: Outlook
    """That of the best move; empty if it is an entry."""

    @property
    def best(self) -> Advice:
        return self.moves[0]

    @property
    def most_points(self) -> Advice | None:
        """The move with the most points, unless that is the best one too."""
        return next(move for move in self.moves if not move.loss) if self.best.loss else None


def tip_for(solution: Solution, position: Position, target: int | None = None) -> Tip:
    """To beat the position's rivals, to end on at least `target`, or else for points."""
    moves = advise_to_win(solution, position, target)
    best = moves[0].choice
    outlook = outlook_to_win(solution, position, best, target) if isinstance(best, Keep) else ()
    return Tip(position, target, moves, outlook)


def tip_lines(tip: Tip) -> list[str]:
    """A sentence on the best move, and one on that with the most points if it is another."""
    best, other = tip.best, tip.most_points
    move = move_text(tip.position, best.choice)
    if best.win is None:
        score = decimal(tip.position.card.total + best.to_come)
        return [_("{move}: expected final score {score}.", move=move, score=score)]
    if other is None or other.win is None:
        return [_("{move}: {result}.", move=move, result=_result(tip, chance_text(best.win)))]
    places = 2 if chance_text(best.win) == chance_text(other.win) else 1
    return [
        _(
            "Best chance: {move}, {result}.",
            move=move,
            result=_result(tip, chance_text(best.win, places)),
        ),
        _(
            "Most points (+{points}): {move}, {result}.",
            points=cost_text(best.loss),
            move=move_text(tip.position, other.choice),
            result=_result(tip, chance_text(other.win, places)),
        ),
    ]


def prospects(position: Position, outlook: Outlook) -> list[str]:
    """Where a hold is likely to end up, likeliest first: "Large straight 56%"."""
    endings = []
    for box, scores, chance in outlook:
        if chance >= _WORTH_TELLING:
            label = box_label(position.card.rules, box)
            ending = label if scores else _("0 in {box}", box=label)
            endings.append(f"{ending} {chance:.0%}")
    return endings


def _result(tip: Tip, chance: str) -> str:
    if tip.target is None:
        return _("{chance} to win", chance=chance)
    return _("{chance} to reach {target}", chance=chance, target=tip.target)
