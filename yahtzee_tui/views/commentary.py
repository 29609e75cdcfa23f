"""The coach's figures in a player's words, for both screens and commands."""

from collections.abc import Iterator

from yahtzee_tui.coach.advice import Advice, Outlook
from yahtzee_tui.coach.race import TurningPoint
from yahtzee_tui.coach.review import PlayerReview, Severity
from yahtzee_tui.engine import Choice, Game, Keep, Position
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.views.words import box_label, choice_text, decimal, dice_text

_WORTH_TELLING = 0.005  # a smaller chance would read as 0%
_MOST_ENDINGS = 3
_SEVERITIES = {
    Severity.INACCURACY: N_("Inaccuracy"),
    Severity.MISTAKE: N_("Mistake"),
    Severity.BLUNDER: N_("Blunder"),
}


def severity_name(severity: Severity) -> str:
    return _(_SEVERITIES[severity])


def move_text(position: Position, choice: Choice) -> str:
    """A hold, or a box with the points that it would get."""
    text = choice_text(position.card.rules, choice)
    if isinstance(choice, Keep):
        return text
    return _("{box} for {points}", box=text, points=position.legal_points[choice])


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


def expected_text(position: Position, move: Advice) -> str:
    return _("Expected final score {score}.", score=decimal(position.card.total + move.to_come))


def moment_text(position: Position) -> str:
    roll = position.card.rules.rolls - position.rolls_left
    return _("Round {round}, roll {roll}", round=len(position.card.filled) + 1, roll=roll)


def prospects(position: Position, outlook: Outlook) -> list[str]:
    """Where a hold is likely to end up, likeliest first: "Large straight 56%"."""
    endings = []
    for box, scores, chance in outlook:
        if chance >= _WORTH_TELLING:
            label = box_label(position.card.rules, box)
            ending = label if scores else _("0 in {box}", box=label)
            endings.append(f"{ending} {chance:.0%}")
    return endings


def leads_to_text(position: Position, outlook: Outlook) -> str:
    endings = ", ".join(prospects(position, outlook)[:_MOST_ENDINGS])
    return endings and _("The turn ends in: {boxes}", boxes=endings)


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
    return " ".join([scored, why, *_caveats(review)])


def _caveats(review: PlayerReview) -> Iterator[str]:
    if invested := round(review.invested):
        yield _("Of that, {points} went into a better chance of winning.", points=invested)
    if any(decision.stand_in for decision in review.decisions):
        yield _("The computer made some of the choices.")
    if unplayed := round(review.unplayed):
        yield _("The turns not played were worth {points}.", points=unplayed)


def turning_point_text(game: Game, point: TurningPoint) -> str:
    turn, decision = game.turns[point.turn], point.decision
    swing = _(
        "Round {round}, {name}: from {before} to {after}.",
        round=point.round,
        name=game.players[point.seat].name,
        before=chance_text(point.before, 0),
        after=chance_text(point.after, 0),
    )
    if decision and decision.best_to_win:
        moves = {
            "made": move_text(decision.position, decision.made),
            "best": move_text(decision.position, decision.best_to_win),
        }
        if decision.stand_in:
            cause = _("The computer’s decision: {made} instead of {best}.", **moves)
        else:
            cause = _("A decision: {made} instead of {best}.", **moves)
    else:
        entry = {"points": turn.points, "box": box_label(game.rules, turn.box)}
        if point.after > point.before:
            cause = _("Good luck: {points} in {box}.", **entry)
        else:
            cause = _("Bad luck: {points} in {box}.", **entry)
    return f"{swing} {cause}"


def real_dice_text() -> str:
    return _(
        "This game was played with real dice. Without the rolls, luck cannot be told from skill."
    )
