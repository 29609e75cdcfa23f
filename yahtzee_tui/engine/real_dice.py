"""Turns of real dice, which are written down by their faces or just by their points."""

from typing import NamedTuple

from yahtzee_tui.engine.boxes import Box
from yahtzee_tui.engine.card import Card
from yahtzee_tui.engine.dice import FIVE_ALIKE, HANDS, Dice, five_alike
from yahtzee_tui.engine.moves import Entry, Move, Roll, Turn
from yahtzee_tui.engine.refusal import IllegalMove

_FIVE_ALIKE_LAST = sorted(HANDS, key=five_alike)


class Written(NamedTuple):
    """What goes in `box`: the five `dice`, or else `points`."""

    box: Box
    dice: Dice = ()
    points: int | None = None
    served: bool = False
    """The dice came with the turn's first roll."""

    @classmethod
    def of(cls, turn: Turn) -> "Written":
        return cls(turn.box, turn.dice, None if turn.dice else turn.points, turn.served)

    @property
    def moves(self) -> tuple[Move, ...]:
        if self.dice:
            return Roll(frozenset(), self.dice), Entry(self.box, served=self.served)
        return (Entry(self.box, self.points, self.served),)


def points_for(card: Card, box: Box, dice: Dice) -> set[int]:
    """What `dice` may score in `box`: two figures if the roll matters, none if they may not."""
    rolls = (False, True) if box in card.rules.served_boxes else (False,)
    return {legal[box] for served in rolls if box in (legal := card.legal_points(dice, served))}


def possible_points(card: Card, box: Box) -> list[int]:
    """What `box` can get now. Raises IllegalMove unless it may be filled."""
    card.require_open(box)
    return sorted({points for hand in HANDS for points in points_for(card, box, hand)})


def hidden_five_alike(card: Card, box: Box) -> list[Dice]:
    """The five alike that may go in `box`, but that their points alone would not give away."""

    def hidden(hand: Dice) -> bool:
        guesses = (hand_scoring(card, box, points) for points in points_for(card, box, hand))
        return not all(map(five_alike, guesses))

    return [*filter(hidden, FIVE_ALIKE)]


def hand_scoring(card: Card, box: Box, points: int) -> Dice:
    """Dice that score `points` in `box`, after some roll: five alike only if no others do."""
    card.require_open(box)
    for hand in _FIVE_ALIKE_LAST:
        if points in points_for(card, box, hand):
            return hand
    raise IllegalMove(
        "{box} can hold only: {choices}.",
        box=card.rules.label(box),
        choices=possible_points(card, box),
    )
