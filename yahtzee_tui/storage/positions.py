"""Positions and choices as text. Reading raises ValueError for damaged text."""

import json
from functools import lru_cache

from yahtzee_tui.engine import Box, Card, Choice, Dice, Keep, Position, RuleSet
from yahtzee_tui.engine.dice import DICE_COUNT, checked, positions_of
from yahtzee_tui.storage.codec import decode

Boxes = dict[Box, int]


def bare(position: Position) -> Position:
    """As it reads back: without rivals, and with its dice in order."""
    return Position(position.card, tuple(sorted(position.dice)), position.rolls_left)


def position_text(position: Position) -> str:
    card = position.card
    parts = dict(card.filled), card.yahtzees, card.yahtzee_bonus
    return json.dumps([*parts, bare(position).dice, position.rolls_left], sort_keys=True)


def read_position(rules: RuleSet, text: str) -> Position:
    filled, yahtzees, bonus, dice, rolls_left = decode(text, tuple[Boxes, int, int, Dice, int])
    card = Card(rules, checked_boxes(rules, filled), yahtzees, bonus)
    if not (card.open_boxes and rolls_left in range(rules.rolls) and min(yahtzees, bonus) >= 0):
        raise ValueError(text)
    return Position(card, checked(dice), rolls_left)


def checked_boxes(rules: RuleSet, filled: Boxes) -> Boxes:
    if not _possible_entries(rules).issuperset(filled.items()):
        raise ValueError(filled)
    return filled


@lru_cache(maxsize=4)
def _possible_entries(rules: RuleSet) -> set[tuple[Box, int]]:
    return {(box, points) for box in rules.boxes for points in rules.possible_points(box)}


def choice_key(choice: Choice) -> str:
    return "".join(map(str, choice.faces)) if isinstance(choice, Keep) else choice


def read_choice(position: Position, key: str) -> Choice:
    if key in position.card.legal_points(position.dice):
        return key
    keep = Keep(tuple(sorted(map(int, key))))
    if len(positions_of(position.dice, keep.faces)) == DICE_COUNT or not position.rolls_left:
        raise ValueError(key)
    return keep
