"""Rules of thumb, and the casual play that they improve on. None of it needs a solution.

A rule of thumb names a move where its sentence applies, and None elsewhere. It may be bad advice
under some rules: `thumb_worth` finds out.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from yahtzee_tui.coach.bots import choose
from yahtzee_tui.coach.error_kinds import Kind
from yahtzee_tui.engine import (
    UPPER_BOXES,
    UPPER_FACE,
    Box,
    Card,
    Choice,
    Dice,
    Keep,
    Level,
    Phrase,
    Position,
    RuleSet,
)
from yahtzee_tui.engine.dice import DICE_COUNT

_CHANCE, _FULL_HOUSE = "chance", "full-house"
_SMALL, _LARGE = "small-straight", "large-straight"
_PAIRS = "two-pairs", "one-pair"
_GOOD_CHANCE = 22


class Thumb(Struct, frozen=True):
    move: Callable[[Position], Choice | None]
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


def casual_move(position: Position) -> Choice:
    """The easy computer player's, but without an odd die beside matching ones."""
    move = choose(Level.EASY, position, None)
    if not isinstance(move, Keep):
        return move
    matching = tuple(face for face in move.faces if move.faces.count(face) > 1)
    return Keep(matching) if matching else move


def bonus_at_stake(card: Card) -> bool:
    return bool(card.rules.upper_bonus) and not (card.upper_bonus or card.bonus_out_of_reach)


def thumbs(rules: RuleSet, cheapest: Sequence[Box]) -> list[Thumb]:
    """In the order of a turn. `cheapest` has the boxes in which a zero costs least."""
    small, large, chance = map(rules.label, (_SMALL, _LARGE, _CHANCE))
    spare = [box for box in cheapest if box in rules.lower_boxes][:1]
    flat_house = _FULL_HOUSE in rules.patterns and isinstance(rules.patterns[_FULL_HOUSE].pays, int)
    breaking = Phrase("Break a full house if the upper box of its three is open, and only then.")
    if flat_house:
        breaking = Phrase(
            "Break a full house only if the upper box of its three is open: "
            "always on the first roll, later just for 4s, 5s or 6s."
        )
    return [
        Thumb(
            _one_of_two_pairs,
            Phrase("With two pairs, keep just one: the higher whose upper box is open."),
            (Kind.KEPT_TWO_PAIRS,),
        ),
        Thumb(
            _open_pair,
            Phrase(
                "Without four in a row, keep a pair of 4s or better whose upper box is open, "
                "and nothing else."
            ),
            (Kind.CHASED_STRAIGHT, Kind.KEPT_TOO_MANY, Kind.KEPT_TOO_FEW, Kind.WRONG_DICE),
        ),
        Thumb(
            _single_die,
            Phrase(
                "With no straight left to go for and no useful pair, "
                "keep one die: the highest whose upper box is open."
            ),
            (Kind.WRONG_DICE, Kind.KEPT_TOO_MANY),
        ),
        Thumb(
            _three_in_a_row,
            Phrase(
                "While {box} is open, 3-4-5 or 2-3-4 beats single dice, "
                "and a pair whose upper box is filled.",
                box=small,
            ),
            (Kind.MISSED_STRAIGHT, Kind.KEPT_TOO_FEW),
        ),
        Thumb(
            _open_ended,
            Phrase(
                "With {small} filled and {box} open, 2-3-4-5 still beats any pair.",
                box=large,
                small=small,
            ),
            (Kind.MISSED_STRAIGHT,),
        ),
        Thumb(
            _one_short,
            Phrase(
                "One die short of {box}, keep the four, unless you have a pair of 4s or better.",
                box=large,
            ),
            (Kind.MISSED_STRAIGHT,),
        ),
        Thumb(
            _free_roll,
            Phrase(
                "With {small} made and a roll left, roll the fifth die for {large}.",
                small=small,
                large=large,
            ),
            (Kind.STOPPED_EARLY,),
        ),
        Thumb(
            partial(_full_house, 4 if flat_house else 1),
            breaking,
            (Kind.ROLLED_ON, Kind.STOPPED_EARLY),
        ),
        Thumb(
            _rolling_for_chance,
            Phrase(
                "With only {box} to fill, keep 5s and 6s, and for the last roll 4s too.", box=chance
            ),
            (Kind.KEPT_TOO_MANY, Kind.KEPT_TOO_FEW),
        ),
        Thumb(
            _alike_go_up,
            Phrase(
                "While the bonus is at stake, three or four alike go in their upper box, "
                "unless they make a full house."
            ),
            (Kind.MISSED_UPPER, Kind.WRONG_BOX),
        ),
        Thumb(
            _pair_goes_down,
            Phrase(
                "While the bonus is at stake, two 5s or two 6s go in {two} or {one}, "
                "not in their upper box.",
                two=rules.label(_PAIRS[0]),
                one=rules.label(_PAIRS[1]),
            ),
            (Kind.POOR_UPPER, Kind.WRONG_BOX),
        ),
        Thumb(
            _save_chance,
            Phrase(
                "Save {box} for {points} or more. "
                "A poorer roll that fits nothing goes in Ones or Twos.",
                box=chance,
                points=_GOOD_CHANCE,
            ),
            (Kind.SPENT_CHANCE,),
        ),
        Thumb(
            _spare_high_boxes,
            Phrase(
                "Rather than put one or two dice in Fours, Fives or Sixes, "
                "use Ones or Twos, even for 0."
            ),
            (Kind.POOR_UPPER, Kind.AVOIDED_ZERO),
        ),
        Thumb(
            partial(_give_up, spare),
            Phrase(
                "With nowhere else to put a poor roll, give up {boxes} "
                "rather than Fours, Fives or Sixes.",
                boxes=[*map(rules.label, spare)],
            ),
            (Kind.AVOIDED_ZERO, Kind.POOR_UPPER),
        ),
        Thumb(
            partial(_cheapest_zero, cheapest),
            Phrase(
                "When nothing scores, give up boxes in this order: {boxes}.",
                boxes=[*map(rules.label, cheapest)],
            ),
            (Kind.WRONG_ZERO, Kind.AVOIDED_ZERO),
        ),
    ]


def _is_open(position: Position, box: Box) -> bool:
    return box in position.card.open_boxes


def _open_faces(position: Position, count: int) -> list[int]:
    """The faces that `count` dice show and whose upper box is open, highest first."""
    faces = (face for face in set(position.dice) if position.dice.count(face) == count)
    return sorted(
        (face for face in faces if _is_open(position, UPPER_BOXES[face - 1])), reverse=True
    )


def _groups(dice: Dice) -> list[int]:
    """The sizes of the groups of matching dice, smallest first."""
    return sorted(count for count in map(dice.count, set(dice)) if count > 1)


def _run(dice: Dice, *runs: Dice) -> Keep | None:
    return next((Keep(run) for run in runs if set(run) <= set(dice)), None)


def _four_in_a_row(dice: Dice) -> Keep | None:
    return _run(dice, (2, 3, 4, 5), (3, 4, 5, 6), (1, 2, 3, 4))


def _pair(dice: Dice) -> int | None:
    return max(dice, key=dice.count) if _groups(dice) == [2] else None


def _is_poor(position: Position) -> bool:
    """Whether the turn is over with nothing for a lower box but Chance, nor three for an upper."""
    return not position.rolls_left and not any(
        points >= 3 * UPPER_FACE[box] if box in UPPER_FACE else points and box != _CHANCE
        for box, points in position.legal_points.items()
    )


def _one_of_two_pairs(position: Position) -> Choice | None:
    if position.rolls_left and _groups(position.dice) == [2, 2]:
        return next((Keep((face, face)) for face in _open_faces(position, 2)), None)
    return None


def _open_pair(position: Position) -> Choice | None:
    face = _pair(position.dice)
    if not (position.rolls_left and face and face >= 4) or _four_in_a_row(position.dice):
        return None
    return Keep((face, face)) if _open_faces(position, 2) else None


def _single_die(position: Position) -> Choice | None:
    dice = position.dice
    if not position.rolls_left or _is_open(position, _SMALL) or _is_open(position, _LARGE):
        return None
    if _groups(dice) and (_pair(dice) not in (1, 2, 3) or _open_faces(position, 2)):
        return None
    return next((Keep((face,)) for face in _open_faces(position, 1)), None)


def _three_in_a_row(position: Position) -> Choice | None:
    dice = position.dice
    if not (position.rolls_left and _is_open(position, _SMALL)) or _four_in_a_row(dice):
        return None
    if _groups(dice) == [3] or _open_faces(position, 2):
        return None
    return _run(dice, (3, 4, 5), (2, 3, 4))


def _open_ended(position: Position) -> Choice | None:
    points = position.legal_points
    if position.rolls_left and points.get(_LARGE) == 0 and _SMALL in position.card.filled:
        return _run(position.dice, (2, 3, 4, 5))
    return None


def _one_short(position: Position) -> Choice | None:
    dice, rules = position.dice, position.card.rules
    if not position.rolls_left or position.legal_points.get(_LARGE) != 0:
        return None
    if _pair(dice) in (4, 5, 6):
        return None
    fours = Counter(
        shared
        for hand in rules.patterns[_LARGE].fitting
        if len(shared := tuple(sorted({*hand} & {*dice}))) == DICE_COUNT - 1
    )
    return Keep(max(fours, key=lambda four: (fours[four], four))) if fours else None


def _free_roll(position: Position) -> Choice | None:
    points = position.legal_points
    if position.rolls_left and points.get(_SMALL) and points.get(_LARGE) == 0:
        return _four_in_a_row(position.dice)
    return None


def _full_house(least: int, position: Position) -> Choice | None:
    if not (position.rolls_left and position.legal_points.get(_FULL_HOUSE)):
        return None
    if _groups(position.dice) != [2, 3]:
        return None
    faces = [face for face in _open_faces(position, 3) if position.served or face >= least]
    return Keep((faces[0],) * 3) if faces else _FULL_HOUSE


def _rolling_for_chance(position: Position) -> Choice | None:
    if not position.rolls_left or position.card.allowed_boxes != (_CHANCE,):
        return None
    least = 4 if position.rolls_left == 1 else 5
    high = tuple(sorted(face for face in position.dice if face >= least))
    return Keep(high) if len(high) < len(position.dice) else _CHANCE


def _alike_go_up(position: Position) -> Choice | None:
    if (
        position.rolls_left
        or not bonus_at_stake(position.card)
        or position.legal_points.get(_FULL_HOUSE)
    ):
        return None
    faces = _open_faces(position, 3) + _open_faces(position, 4)
    boxes = (UPPER_BOXES[face - 1] for face in faces)
    return next((box for box in boxes if box in position.legal_points), None)


def _pair_goes_down(position: Position) -> Choice | None:
    if position.rolls_left or not bonus_at_stake(position.card):
        return None
    if max(_open_faces(position, 2), default=0) < 5 or 3 in _groups(position.dice):
        return None
    return next((box for box in _PAIRS if position.legal_points.get(box)), None)


def _low_box(position: Position) -> Box | None:
    """Ones, unless Twos takes a pair and Ones does not."""
    low = (box for box in UPPER_BOXES[:2] if box in position.legal_points)
    return max(low, key=lambda box: position.dice.count(UPPER_FACE[box]) > 1, default=None)


def _save_chance(position: Position) -> Choice | None:
    points = position.legal_points
    if _CHANCE not in points or not _is_poor(position):
        return None
    return _CHANCE if points[_CHANCE] >= _GOOD_CHANCE else _low_box(position)


def _spare_high_boxes(position: Position) -> Choice | None:
    points = position.legal_points
    if _CHANCE in points or not _is_poor(position):
        return None
    return _low_box(position) if any(map(points.get, UPPER_BOXES[3:])) else None


def _give_up(spare: Sequence[Box], position: Position) -> Choice | None:
    points = position.legal_points
    if not _is_poor(position) or _low_box(position) or _CHANCE in points:
        return None
    return (
        next((box for box in spare if box in points), None)
        if any(map(points.get, UPPER_BOXES[3:]))
        else None
    )


def _cheapest_zero(cheapest: Sequence[Box], position: Position) -> Choice | None:
    points = position.legal_points
    if position.rolls_left or len(points) == 1 or any(points.values()):
        return None
    return next((box for box in cheapest if box in points), None)
