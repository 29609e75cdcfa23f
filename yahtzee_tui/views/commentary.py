"""Moves, costs and chances in a player's words. None of it needs NumPy."""

from typing import TYPE_CHECKING

from yahtzee_tui.engine import Choice, Keep, Position
from yahtzee_tui.i18n import _
from yahtzee_tui.views.words import box_label, decimal, dice_text

if TYPE_CHECKING:
    from yahtzee_tui.coach.advice import Outlook

_WORTH_TELLING = 0.005  # a smaller chance would read as 0%
_MOST_ENDINGS = 3


def move_text(position: Position, choice: Choice) -> str:
    """A hold, or a box with the points that it would get."""
    if not isinstance(choice, Keep):
        label = box_label(position.card.rules, choice)
        return _("{box} for {points}", box=label, points=position.legal_points[choice])
    return _("Keep {dice}", dice=dice_text(choice.faces)) if choice.faces else _("Roll all five")


def doing_text(position: Position, choice: Choice) -> str:
    """A move as part of a sentence: "keeping 5-5"."""
    if not isinstance(choice, Keep):
        label = box_label(position.card.rules, choice)
        return _("taking {points} in {box}", points=position.legal_points[choice], box=label)
    if choice.faces:
        return _("keeping {dice}", dice=dice_text(choice.faces))
    return _("rolling all five")


def cost_text(cost: float) -> str:
    """Points given up, with enough places that a real loss does not read as nothing."""
    return decimal(max(cost, 0.01), 2) if 0 < cost < 0.1 else decimal(cost)


def chance_text(chance: float, places: int = 1) -> str:
    """A percentage that reads as 0 or 100 only if it is that."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    least = 10**-places
    if 100 * chance < least:
        return f"<{decimal(least, places)}%"
    if 100 * chance > 100 - least:
        return f">{decimal(100 - least, places)}%"
    return f"{decimal(100 * chance, places)}%"


def moment_text(position: Position) -> str:
    roll = position.card.rules.rolls - position.rolls_left
    return _("Round {round}, roll {roll}", round=len(position.card.filled) + 1, roll=roll)


def prospects(position: Position, outlook: "Outlook") -> list[str]:
    """Where a hold is likely to end up, likeliest first: "Large straight 56%"."""
    endings = []
    for box, scores, chance in outlook:
        if chance >= _WORTH_TELLING:
            label = box_label(position.card.rules, box)
            ending = label if scores else _("0 in {box}", box=label)
            endings.append(f"{ending} {chance:.0%}")
    return endings


def leads_to_text(position: Position, outlook: "Outlook") -> str:
    endings = ", ".join(prospects(position, outlook)[:_MOST_ENDINGS])
    return endings and _("The best move ends up in: {boxes}", boxes=endings)


def real_dice_text() -> str:
    return _(
        "This game was played with real dice. Without the rolls, luck cannot be told from skill."
    )
