"""Rules of thumb, and the casual play that they improve on. None of it needs a solution.

A rule of thumb names a move where its sentence applies, and None elsewhere. It may be bad advice
under some rules: `thumb_worth` finds out.
"""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.error_kinds import Kind
from yahtzee_tui.engine import UPPER_BOXES, UPPER_FACE, Box, Card, Choice, Keep, Level, Position
from yahtzee_tui.engine.refusal import Phrase
from yahtzee_tui.engine.rules import RuleSet

_CHANCE, _FULL_HOUSE = "chance", "full-house"
_SMALL, _LARGE = "small-straight", "large-straight"
_ONE_PAIR, _TWO_PAIRS = "one-pair", "two-pairs"
_NAMED = {"chance": _CHANCE, "small": _SMALL, "large": _LARGE, "one": _ONE_PAIR, "two": _TWO_PAIRS}
_FOURS_IN_A_ROW = (2, 3, 4, 5), (3, 4, 5, 6), (1, 2, 3, 4)

Move = Callable[[Position], Choice | None]


class Thumb(Struct, frozen=True):
    move: Move
    rule: Phrase
    mends: tuple[Kind, ...]
    """The kinds of mistake that it speaks of, the nearest first."""


class Worth(Struct, frozen=True):
    """A rule of thumb, as measured under one rule set."""

    thumb: Thumb
    agreement: float
    """The share of its moves that are as good as best play's."""
    saving: float
    """Points a game, against the casual moves."""
    example: Position
    move: Choice
    """The rule's move in the example, which is also the best."""
    worse: Choice | None
    """The casual move there, if it is clearly worse."""


_THUMBS: list[Thumb] = []


def thumbs(rules: RuleSet, cheapest: Sequence[Box]) -> list[Thumb]:
    """With the boxes as `rules` call them. `cheapest` are those in which a zero costs least."""
    labels = {name: rules.label(box) for name, box in _NAMED.items()}
    zeros = Phrase(
        "When nothing scores, give up boxes in this order: {boxes}.",
        boxes=[*map(rules.label, cheapest)],
    )
    return [
        *(Thumb(each.move, Phrase(each.rule.message, **labels), each.mends) for each in _THUMBS),
        Thumb(partial(_cheapest_zero, cheapest), zeros, (Kind.WRONG_ZERO, Kind.AVOIDED_ZERO)),
    ]


def casual_move(position: Position) -> Choice:
    """The easy computer player's, but without an odd die beside matching ones."""
    move = choose(Level.EASY, position, None)
    if not isinstance(move, Keep):
        return move
    matching = tuple(face for face in move.faces if move.faces.count(face) > 1)
    return Keep(matching) if matching else move


def bonus_at_stake(card: Card) -> bool:
    return bool(card.rules.upper_bonus) and not (card.upper_bonus or card.bonus_out_of_reach)


def needs_a_zero(at: Position) -> bool:
    """Whether the turn is over, with a choice of boxes and no points in any."""
    return not at.rolls_left and len(at.legal_points) > 1 and not any(at.legal_points.values())


def _thumb(rule: Phrase, *mends: Kind) -> Callable[[Move], None]:
    return lambda move: _THUMBS.append(Thumb(move, rule, mends))


@_thumb(
    Phrase("With two pairs, keep just one: the higher whose upper box is open."),
    Kind.KEPT_TWO_PAIRS,
)
def _one_of_two_pairs(at: Position) -> Choice | None:
    face = _open_face(at, 2)
    return Keep((face, face)) if at.rolls_left and face and _groups(at) == [2, 2] else None


@_thumb(
    Phrase("Without four in a row, keep just a pair of 4s or better whose upper box is open."),
    Kind.KEPT_TOO_MANY,
    Kind.CHASED_STRAIGHT,
    Kind.KEPT_TOO_FEW,
    Kind.WRONG_DICE,
)
def _open_pair(at: Position) -> Choice | None:
    if not at.rolls_left or _groups(at) != [2] or _run(at, *_FOURS_IN_A_ROW):
        return None
    return Keep((face, face)) if (face := _open_face(at, 2)) >= 4 else None


@_thumb(
    Phrase("Keep just three or four alike whose upper box is open, and use every roll."),
    Kind.KEPT_TOO_FEW,
    Kind.WRONG_DICE,
    Kind.STOPPED_EARLY,
)
def _many_alike(at: Position) -> Choice | None:
    face = len(_groups(at)) == 1 and (_open_face(at, 3) or _open_face(at, 4))
    return Keep((face,) * at.dice.count(face)) if at.rolls_left and face else None


@_thumb(
    Phrase("With no pair and no straight to go for, keep the highest die whose upper box is open."),
    Kind.WRONG_DICE,
    Kind.KEPT_TOO_MANY,
)
def _single_die(at: Position) -> Choice | None:
    if not at.rolls_left or _groups(at) or {_SMALL, _LARGE} & {*at.card.open_boxes}:
        return None
    return Keep((face,)) if (face := _open_face(at, 1)) else None


@_thumb(
    Phrase("While {small} is open, 3-4-5 or 2-3-4 beats a pair whose upper box is filled."),
    Kind.MISSED_STRAIGHT,
    Kind.KEPT_TOO_FEW,
)
def _three_in_a_row(at: Position) -> Choice | None:
    if not at.rolls_left or at.legal_points.get(_SMALL) != 0 or _run(at, *_FOURS_IN_A_ROW):
        return None
    return _run(at, (3, 4, 5), (2, 3, 4)) if _groups(at) == [2] and not _open_face(at, 2) else None


@_thumb(
    Phrase("While {large} is open, 2-3-4-5 beats any pair."),
    Kind.MISSED_STRAIGHT,
)
def _open_ended(at: Position) -> Choice | None:
    wanted = at.legal_points.get(_LARGE) == 0 and not at.legal_points.get(_SMALL)
    return _run(at, (2, 3, 4, 5)) if at.rolls_left and wanted else None


@_thumb(
    Phrase("With {small} made and a roll left, roll the fifth die for {large}."),
    Kind.STOPPED_EARLY,
)
def _free_roll(at: Position) -> Choice | None:
    wanted = at.legal_points.get(_SMALL) and at.legal_points.get(_LARGE) == 0
    return _run(at, *_FOURS_IN_A_ROW) if at.rolls_left and wanted else None


@_thumb(
    Phrase(
        "Break a full house only if the upper box of its three is open: "
        "always on the first roll, later just for 4s, 5s or 6s."
    ),
    Kind.ROLLED_ON,
    Kind.STOPPED_EARLY,
)
def _flat_full_house(at: Position) -> Choice | None:
    return _break_house(at, 1 if at.served else 4) if _is_flat(at.card.rules) else None


@_thumb(
    Phrase("Break a full house if the upper box of its three is open, and only then."),
    Kind.ROLLED_ON,
    Kind.STOPPED_EARLY,
)
def _summed_full_house(at: Position) -> Choice | None:
    return None if _is_flat(at.card.rules) else _break_house(at, 1)


@_thumb(
    Phrase("With only {chance} to fill, keep 5s and 6s, and for the last roll 4s too."),
    Kind.KEPT_TOO_MANY,
    Kind.KEPT_TOO_FEW,
)
def _rolling_for_chance(at: Position) -> Choice | None:
    if not at.rolls_left or at.card.allowed_boxes != (_CHANCE,):
        return None
    high = tuple(face for face in sorted(at.dice) if face >= (4 if at.rolls_left == 1 else 5))
    return Keep(high) if len(high) < len(at.dice) else _CHANCE


@_thumb(
    Phrase(
        "While the bonus is at stake, three or four alike go in their upper box, "
        "unless they make a full house."
    ),
    Kind.MISSED_UPPER,
    Kind.WRONG_BOX,
)
def _alike_go_up(at: Position) -> Choice | None:
    if at.rolls_left or not bonus_at_stake(at.card) or at.legal_points.get(_FULL_HOUSE):
        return None
    face = _open_face(at, 3) or _open_face(at, 4)
    return UPPER_BOXES[face - 1] if face else None


@_thumb(
    Phrase(
        "While the bonus is at stake, two 5s or two 6s go in {two} or {one}, "
        "not in their upper box."
    ),
    Kind.POOR_UPPER,
    Kind.WRONG_BOX,
)
def _pair_goes_down(at: Position) -> Choice | None:
    if at.rolls_left or not bonus_at_stake(at.card) or _open_face(at, 2) < 5 or 3 in _groups(at):
        return None
    return next(filter(at.legal_points.get, (_TWO_PAIRS, _ONE_PAIR)), None)


@_thumb(
    Phrase("Save {chance} for 22 or more. A poorer roll that fits nothing goes in Ones or Twos."),
    Kind.SPENT_CHANCE,
)
def _save_chance(at: Position) -> Choice | None:
    if _CHANCE not in at.legal_points or not _is_poor(at):
        return None
    return _CHANCE if at.legal_points[_CHANCE] >= 22 else _low_box(at)


@_thumb(
    Phrase(
        "While the bonus is at stake, use Ones or Twos, even for 0, "
        "rather than put one or two dice in Fours, Fives or Sixes."
    ),
    Kind.POOR_UPPER,
    Kind.AVOIDED_ZERO,
)
def _spare_high_boxes(at: Position) -> Choice | None:
    if not (bonus_at_stake(at.card) and _is_poor(at)) or _CHANCE in at.legal_points:
        return None  # the rule for Chance has that case
    return _low_box(at) if any(map(at.legal_points.get, UPPER_BOXES[3:])) else None


@_thumb(
    Phrase(
        "With no bonus to play for, use Ones or Twos rather than put one die in Fives or Sixes."
    ),
    Kind.POOR_UPPER,
)
def _spare_single_die(at: Position) -> Choice | None:
    if bonus_at_stake(at.card) or not _is_poor(at) or _CHANCE in at.legal_points:
        return None
    return _low_box(at) if _open_face(at, 1) >= 5 and _open_face(at, 2) < 3 else None


def _cheapest_zero(cheapest: Sequence[Box], at: Position) -> Choice | None:
    return next((box for box in cheapest if needs_a_zero(at) and box in at.legal_points), None)


def _is_flat(rules: RuleSet) -> bool:
    return _FULL_HOUSE in rules.patterns and isinstance(rules.patterns[_FULL_HOUSE].pays, int)


def _break_house(at: Position, least_face: int) -> Choice | None:
    if not (at.rolls_left and at.legal_points.get(_FULL_HOUSE) and _groups(at) == [2, 3]):
        return None
    return Keep((face,) * 3) if (face := _open_face(at, 3)) >= least_face else _FULL_HOUSE


def _open_face(at: Position, count: int) -> int:
    """The highest face that just `count` dice show, and whose upper box may be filled; or 0."""
    faces = (UPPER_FACE[box] for box in at.card.allowed_boxes if box in UPPER_FACE)
    return max((face for face in faces if at.dice.count(face) == count), default=0)


def _groups(at: Position) -> list[int]:
    """The sizes of the groups of matching dice, smallest first."""
    return sorted(count for count in map(at.dice.count, set(at.dice)) if count > 1)


def _run(at: Position, *runs: tuple[int, ...]) -> Keep | None:
    return next((Keep(run) for run in runs if set(run) <= set(at.dice)), None)


def _is_poor(at: Position) -> bool:
    """Whether the turn is over with nothing for a lower box but Chance, nor three for an upper."""
    return not at.rolls_left and not any(
        points >= 3 * UPPER_FACE[box] if box in UPPER_FACE else points and box != _CHANCE
        for box, points in at.legal_points.items()
    )


def _low_box(at: Position) -> Box | None:
    """Ones, unless Twos takes a pair and Ones does not."""
    low = (box for box in UPPER_BOXES[:2] if box in at.legal_points)
    return max(low, key=lambda box: at.dice.count(UPPER_FACE[box]) > 1, default=None)
