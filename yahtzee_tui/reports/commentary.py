"""The coach's figures in a player's words, for both screens and commands."""

from yahtzee_tui.coach.advice import Advice, outlook
from yahtzee_tui.coach.review import PlayerReview, Severity
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.engine import Choice, Keep, Position
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.i18n.words import box_label, choice_text, decimal

_SEVERITIES = {
    Severity.INACCURACY: N_("Inaccuracy"),
    Severity.MISTAKE: N_("Mistake"),
    Severity.BLUNDER: N_("Blunder"),
}
_WORTH_TELLING = 0.005  # a smaller chance would read as 0%


def severity_name(severity: Severity) -> str:
    return _(_SEVERITIES[severity])


def move_text(position: Position, choice: Choice) -> str:
    """A hold, or a box with the points that it would get."""
    text = choice_text(position.card.rules, choice)
    if isinstance(choice, Keep):
        return text
    return _("{box} for {points}", box=text, points=position.card.points_in(choice, position.dice))


def cost_text(cost: float) -> str:
    """Points given up, with enough places that a real loss does not read as nothing."""
    return decimal(max(cost, 0.01), 2) if 0 < cost < 0.1 else decimal(cost)


def prospects(solution: Solution, position: Position, keep: Keep) -> list[str]:
    """Where a hold is likely to end up, likeliest first: "Large straight 56%"."""
    endings = []
    for box, scores, chance in outlook(solution, position, keep):
        if chance >= _WORTH_TELLING:
            label = box_label(position.card.rules, box)
            ending = label if scores else _("0 in {box}", box=label)
            endings.append(f"{ending} {chance:.0%}")
    return endings


def expected_text(position: Position, move: Advice) -> str:
    return _("Expected final score {score}.", score=decimal(position.card.total + move.to_come))


def headline(review: PlayerReview, name: str | None = None) -> str:
    """A game in two sentences whose numbers add up with par. Without a name it says "you"."""
    _par, luck, mistakes = review.rounded
    values = {"name": name, "total": review.total, "luck": abs(luck), "mistakes": mistakes}
    if name is None:
        scored = _("You scored {total}.", **values)
        if luck < 0:
            why = _("The dice cost you {luck}, your choices {mistakes}.", **values)
        else:
            why = _("The dice gave you {luck}, your choices cost you {mistakes}.", **values)
    else:
        scored = _("{name} scored {total}.", **values)
        if luck < 0:
            why = _("The dice cost {luck}, the choices {mistakes}.", **values)
        else:
            why = _("The dice gave {luck}, the choices cost {mistakes}.", **values)
    return f"{scored} {why}"


def real_dice_text() -> str:
    return _(
        "This game was played with real dice. Without the rolls, luck cannot be told from skill."
    )
