"""A tip: `study_position` works it out, once and slowly, and `tip` words it for any held dice."""

from collections.abc import Collection, Iterator, Mapping

from msgspec import Struct

from yahtzee_tui.coach.advice import Advice, Outlook
from yahtzee_tui.coach.reach import highest_total, lowest_total
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.thumb import casual_move
from yahtzee_tui.coach.why import explain, sure_of, without_upper_bonus
from yahtzee_tui.coach.winning import advise_to_win, chances, outlook_to_win
from yahtzee_tui.engine import UPPER_FACE, Box, Card, Choice, Keep, Position
from yahtzee_tui.engine.dice import DICE_COUNT, faces_at, positions_of
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.views.commentary import (
    chance_text,
    cost_text,
    doing_text,
    leads_to_text,
    move_text,
)
from yahtzee_tui.views.stakes import percentages
from yahtzee_tui.views.why import why_text
from yahtzee_tui.views.words import box_label, decimal, dice_text

_NEXT_BEST = 2
_LIKELY = 0.3  # a rarer ending is not what dice are kept for, unless a single die is rolled


class Tip(Struct, frozen=True):
    line: str
    """The move, in about 40 columns."""
    dice: tuple[int, ...]
    """The positions, from 0, of the dice to star."""
    box: Box | None
    """The box to star, if the move is an entry."""
    more: tuple[str, ...]
    """Paragraphs for a second request. The first ones matter most."""


class Study(Struct, frozen=True):
    """What the coach makes of a position, in no language."""

    solution: Solution
    position: Position
    target: int | None
    moves: tuple[Advice, ...]
    """The best first."""
    outlook: Outlook
    """That of the best move; empty if it is an entry."""

    @property
    def best(self) -> Advice:
        return self.moves[0]

    def rated(self, choice: Choice) -> Advice:
        return next(move for move in self.moves if move.choice == choice)

    def is_best(self, move: Advice) -> bool:
        return (move.win, move.loss) == (self.best.win, self.best.loss)


def study_position(solution: Solution, position: Position, record: int | None = None) -> Study:
    """It plays to beat the rivals; alone, to beat `record` while that is open; else for points."""
    card, target = position.card, None
    if record and not position.rivals:
        to_beat = record + card.head_start
        target = to_beat + 1 if lowest_total(card) <= to_beat < highest_total(card) else None
    moves = advise_to_win(solution, position, target)
    best = moves[0].choice
    outlook = outlook_to_win(solution, position, best, target) if isinstance(best, Keep) else ()
    if card.rules.upper_bonus:
        without_upper_bonus(solution)  # solved now, so that no later reason waits for it
    return Study(solution, position, target, moves, outlook)


def winning_percentages(solution: Solution, cards: Mapping[int, Card]) -> dict[int, int]:
    """By seat, as `cards` are."""
    return dict(zip(cards, percentages(chances(solution, [*cards.values()])), strict=True))


def tip(study: Study, held: Collection[int] = ()) -> Tip:
    """`held` has the positions of the held dice. Each new hold takes some milliseconds."""
    best = study.best.choice
    kept = best.faces if isinstance(best, Keep) else ()
    return Tip(
        _line(study),
        tuple(sorted(positions_of(study.position.dice, kept, prefer=held))),
        None if isinstance(best, Keep) else best,
        tuple(filter(None, _paragraphs(study, _own_move(study, held)))),
    )


def _paragraphs(study: Study, own: Advice | None) -> Iterator[str]:
    """The reason is against the player's move; else the one for points, or the casual one."""
    position, best = study.position, study.best
    most = next(move for move in study.moves if not move.loss)
    tempting = most if best.loss else study.rated(casual_move(position))
    other = own if own and not study.is_best(own) else tempting
    yield _why(study, other, with_cost=other is not own)
    if own:
        yield _rating(study, own)
    parts = [_("Expected final score {score}.", score=decimal(position.card.total + best.to_come))]
    if best.win is not None and study.target is None:
        parts.append(_("Chance of winning {chance}.", chance=chance_text(best.win)))
    elif best.win is not None and study.target:
        text, record = N_("Chance of beating {record}: {chance}."), study.target - 1
        parts.append(
            _(text, record=record - position.card.head_start, chance=chance_text(best.win))
        )
    if best.loss:
        move = move_text(position, most.choice)
        parts.append(_("Most points: {move} (+{points}).", move=move, points=cost_text(best.loss)))
    yield " ".join(parts)
    yield leads_to_text(position, study.outlook)
    if others := [_worth_text(study, move) for move in study.moves[1:][:_NEXT_BEST]]:
        yield _("Next best: {moves}", moves=", ".join(others))


def _own_move(study: Study, held: Collection[int]) -> Advice | None:
    """To hold all five dice is to stop, and is rated as the best entry."""
    if not (held and study.position.rolls_left):
        return None
    if len(held) == DICE_COUNT:
        return next(move for move in study.moves if not isinstance(move.choice, Keep))
    return study.rated(Keep(faces_at(study.position.dice, held)))


def _line(study: Study) -> str:
    position, best = study.position, study.best.choice
    move = move_text(position, best)
    if study.best.loss:
        return _(N_("{move}, for the record") if study.target else N_("{move}, to win"), move=move)
    if isinstance(best, Keep) and (goal := _goal(study, best)):
        label = box_label(position.card.rules, goal)
        return _("Keep {dice} for {box}", dice=dice_text(best.faces), box=label)
    return move


def _goal(study: Study, keep: Keep) -> Box | None:
    """The likeliest box to score in, of those that need all the held dice and may yet be missed."""
    rules, faces = study.position.card.rules, set(keep.faces)
    for box, scores, chance in study.outlook if faces else ():
        needs_them = (
            faces == {UPPER_FACE[box]} if box in UPPER_FACE else not sure_of(rules, keep, box)
        )
        if scores and needs_them:
            return box if chance >= _LIKELY or len(keep.faces) == DICE_COUNT - 1 else None
    return None


def _why(study: Study, other: Advice, with_cost: bool) -> str:
    if len(study.moves) == 1:
        return _("It is the only move.")
    if other is study.best:
        return _("The obvious move is the best one here.")
    best, aimed = study.best, study.target is not None
    wins = None if best.win is None or other.win is None else (best.win, other.win)
    if reason := explain(study.solution, study.position, best.choice, other.choice, wins, aimed):
        return why_text(reason, with_cost)
    return _("You do just as well by {move}.", move=doing_text(study.position, other.choice))


def _rating(study: Study, own: Advice) -> str:
    if study.is_best(own):
        return _("Your hold is the best.")
    if own.win is not None and own.loss <= study.best.loss:
        return _("With your hold the chance is {chance}.", chance=chance_text(own.win))
    return _("Your hold costs {cost} on average.", cost=cost_text(own.loss - study.best.loss))


def _worth_text(study: Study, move: Advice) -> str:
    if move.win is not None and move.win != study.best.win:
        worth = chance_text(move.win)
    else:
        worth = "=" if study.is_best(move) else f"−{cost_text(move.loss - study.best.loss)}"
    return f"{move_text(study.position, move.choice)} ({worth})"
