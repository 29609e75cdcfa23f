"""Positions and choices as text. Reading raises ValueError or TypeError for damaged text."""

import json
from functools import lru_cache

from yahtzee_tui.engine import Box, Card, Choice, IllegalMove, Keep, Position, RuleSet
from yahtzee_tui.engine.dice import checked, positions_of


def bare(position: Position) -> Position:
    """As it reads back: without rivals, and with its dice in order."""
    return Position(position.card, tuple(sorted(position.dice)), position.rolls_left)


def position_text(position: Position) -> str:
    card = position.card
    parts = dict(card.filled), card.yahtzees, card.yahtzee_bonus
    return json.dumps([*parts, bare(position).dice, position.rolls_left], sort_keys=True)


def read_position(rules: RuleSet, text: str) -> Position:
    filled, yahtzees, bonus, dice, rolls_left = json.loads(text)
    card = Card(rules, read_boxes(rules, filled), int(yahtzees), int(bonus))
    possible = card.open_boxes and rolls_left in range(rules.rolls)
    if not possible or min(card.yahtzees, card.yahtzee_bonus) < 0:
        raise ValueError(text)
    try:
        return Position(card, checked(dice), int(rolls_left))
    except IllegalMove as error:
        raise ValueError(text) from error


def read_boxes(rules: RuleSet, filled: dict[str, int]) -> dict[Box, int]:
    boxes = {box: int(points) for box, points in dict(filled).items()}
    if not _possible_entries(rules).issuperset(boxes.items()):
        raise ValueError(filled)
    return boxes


@lru_cache(maxsize=4)
def _possible_entries(rules: RuleSet) -> set[tuple[Box, int]]:
    return {(box, points) for box in rules.boxes for points in rules.possible_points(box)}


def choice_key(choice: Choice) -> str:
    return "".join(map(str, choice.faces)) if isinstance(choice, Keep) else choice


def read_choice(position: Position, key: str) -> Choice:
    if key in position.card.legal_points(position.dice):
        return key
    keep = Keep(tuple(sorted(map(int, key))))
    try:
        positions_of(position.dice, keep.faces)
    except IllegalMove as error:
        raise ValueError(key) from error
    if not position.rolls_left or len(keep.faces) == len(position.dice):
        raise ValueError(key)
    return keep
