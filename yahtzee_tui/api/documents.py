"""The dicts that the Python API returns, and that the commands print as JSON."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from yahtzee_tui.engine import Box, Card, Choice, Dice, Keep, Position

if TYPE_CHECKING:
    from yahtzee_tui.coach.advice import Advice

Document = dict[str, Any]


def by_key(points: Mapping[Box, int]) -> dict[str, int]:
    return dict(points)


def score_document(card: Card, dice: Dice) -> Document:
    return {"boxes": by_key(card.legal_points(dice)), "yahtzee_bonus": card.bonus_for(dice)}


def choice_document(position: Position, choice: Choice) -> Document:
    if isinstance(choice, Keep):
        return {"keep": list(choice.faces)}
    return {"box": choice, "points": position.card.points_in(choice, position.dice)}


def advice_document(position: Position, moves: Iterable["Advice"]) -> Document:
    return {"moves": [_move_document(position, move) for move in moves]}


def _move_document(position: Position, move: "Advice") -> Document:
    points = {**choice_document(position, move.choice), "to_come": move.to_come, "loss": move.loss}
    return points if move.win is None else {**points, "win": move.win}
