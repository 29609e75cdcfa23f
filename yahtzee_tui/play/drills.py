"""Which positions to practise next, and when each comes back."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain

from yahtzee_tui.coach.holds import TIE
from yahtzee_tui.engine import Choice, Position
from yahtzee_tui.play.leaks import Leak
from yahtzee_tui.storage.drills import Practised
from yahtzee_tui.storage.positions import position_text

SET_SIZE = 10
_RIGHT_WITHIN = 0.1  # points
_WAITS = (timedelta(0), timedelta(days=3))  # by times solved in a row; after that it rests
_OF_A_KIND_IN_A_ROW = 4  # more, and the answer could be guessed from the one before


@dataclass(frozen=True)
class Puzzle:
    position: Position
    made: Choice | None = None
    """What the player did there in a game."""


def is_right(cost: float) -> bool:
    return cost <= _RIGHT_WITHIN + TIE


def is_resting(drill: Practised) -> bool:
    return drill.solved >= len(_WAITS)


def is_due(drill: Practised, now: datetime) -> bool:
    return not is_resting(drill) and (drill.solved <= 0 or drill.last + _WAITS[drill.solved] <= now)


def after_answer(
    before: Practised | None, position: Position, right: bool, now: datetime
) -> Practised:
    solved = before.solved if before else 0
    return Practised(position, solved + 1 if right else 0, now)


def next_set(
    leaks: Sequence[Leak],
    progress: Mapping[str, Practised],
    instructive: Iterable[Position],
    now: datetime,
) -> list[Puzzle]:
    """What is due, missed ones first; then mistakes not yet practised; then the coach's finds."""
    ranked = [(rank, slip) for leak in leaks for rank, slip in enumerate(leak.slips)]
    ranked.sort(key=lambda each: each[0] // _OF_A_KIND_IN_A_ROW)
    own = {position_text(slip.position): Puzzle(slip.position, slip.made) for _rank, slip in ranked}
    by_need = sorted(progress.items(), key=lambda item: item[1].solved)
    due = (own.get(text, Puzzle(drill.position)) for text, drill in by_need if is_due(drill, now))
    others = chain(own.values(), map(Puzzle, instructive))
    fresh = (puzzle for puzzle in others if position_text(puzzle.position) not in progress)
    return _varied(chain(due, fresh))


def set_on(leak: Leak, instructive: Iterable[Position]) -> list[Puzzle]:
    """For one kind of mistake: the player's own, costliest first, and then the coach's finds."""
    own = (Puzzle(slip.position, slip.made) for slip in leak.slips)
    return _varied(chain(own, map(Puzzle, instructive)))


def nearly_equal(one: Position, other: Position) -> bool:
    """The same dice, or the same matching ones; or the same card, with all but one die the same."""

    def gist(position: Position) -> list[int]:
        dice = sorted(position.dice)
        return [face for face in dice if dice.count(face) > 1] or dice

    differing = (Counter(one.dice) - Counter(other.dice)).total()
    same_turn = one.card.open_boxes == other.card.open_boxes and differing <= 1
    same_question = gist(one) == gist(other) and bool(one.rolls_left) == bool(other.rolls_left)
    return not differing or same_turn or same_question


def _varied(candidates: Iterable[Puzzle]) -> list[Puzzle]:
    """A due drill that is passed over stays due, and so comes in a later set."""
    chosen: list[Puzzle] = []
    for puzzle in candidates:
        if not any(nearly_equal(puzzle.position, each.position) for each in chosen):
            chosen.append(puzzle)
        if len(chosen) == SET_SIZE:
            break
    return chosen
