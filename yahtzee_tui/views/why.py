"""Why a move is better, in one sentence."""

from yahtzee_tui.coach.why import Factor, Reason
from yahtzee_tui.engine import Box, Choice, Keep, Position
from yahtzee_tui.engine.boxes import YAHTZEE
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.views.words import box_label, choice_text, decimal, dice_text

_MOST_PLACES = 4
_SENTENCES = {
    Factor.POINTS: N_("On average this turn scores {ours} by {better}, but {theirs} by {other}."),
    Factor.UPPER_BONUS: N_(
        "Your shot at the upper bonus is worth {ours} points after {better}, "
        "but {theirs} after {other}."
    ),
    Factor.BOX: N_(
        "The boxes left are worth {gain} points more after {better} than after {other}."
    ),
    Factor.LATER_YAHTZEES: N_(
        "Bonuses for later Yahtzees are worth {gain} points more after {better} than after {other}."
    ),
    Factor.WIN: N_("You win {ours}% of the time by {better}, but {theirs}% by {other}."),
    Factor.TARGET: N_(
        "You reach the target {ours}% of the time by {better}, but {theirs}% by {other}."
    ),
}
_SCORES_IN_BOX = N_(
    "The turn ends in {box} {our_chance}% of the time by {better}, {their_chance}% by {other}: "
    "{ours} points a turn against {theirs}."
)
_FIVE_ALIKE = N_(
    "You get five alike {our_chance}% of the time by {better}, {their_chance}% by {other}: "
    "{ours} points a turn against {theirs}."
)
_USES_UP_BOX = N_(
    "You use up {box} {our_chance}% of the time by {better}, {their_chance}% by {other}, "
    "so the boxes left are worth {gain} points more."
)


def why_text(reason: Reason) -> str:
    position = reason.position
    better, other = reason.moves
    scale = 100 if reason.factor in (Factor.WIN, Factor.TARGET) else 1
    ours, theirs = (scale * figure for figure in reason.figures)
    values = {"better": _doing(position, better), "other": _doing(position, other)}
    values["ours"], values["theirs"] = _told_apart(ours, theirs)
    values["gain"], _zero = _told_apart(ours - theirs, 0)
    if isinstance(better, Box) and isinstance(other, Box):
        if reason.factor is Factor.POINTS:
            return _("{better} scores {gain} more now than {other}.", **values | _labels(reason))
        if reason.factor is Factor.BOX:
            return _box_saved(reason, better, other, values["gain"])
    if reason.factor is Factor.POINTS and isinstance(better, Box):
        return _("A sure {ours} beats the {theirs} that you average by {other}.", **values)
    if reason.box is None:
        return _(_SENTENCES[reason.factor], **values)
    values["our_chance"], values["their_chance"] = map(_percent, reason.chances)
    values["box"] = box_label(position.card.rules, reason.box)
    if reason.factor is Factor.BOX:
        return _(_USES_UP_BOX, **values)
    return _(_FIVE_ALIKE if reason.box == YAHTZEE else _SCORES_IN_BOX, **values)


def _box_saved(reason: Reason, used: Box, saved: Box, gain: str) -> str:
    points = reason.position.card.legal_points(reason.position.dice)
    extra = points[saved] - points[used]
    if 0 < extra < reason.figures[0] - reason.figures[1]:
        sentence = N_(
            "{other} scores {extra} more now, but left open it is worth {gain} more than {better}."
        )
    else:
        sentence = N_("Left open, {other} is worth {gain} points more than {better}.")
    return _(sentence, extra=extra, gain=gain, **_labels(reason))


def _labels(reason: Reason) -> dict[str, str]:
    better, other = (choice_text(reason.position.card.rules, move) for move in reason.moves)
    return {"better": better, "other": other}


def _doing(position: Position, choice: Choice) -> str:
    if not isinstance(choice, Keep):
        points = position.card.points_in(choice, position.dice)
        return _(
            "taking {points} in {box}", points=points, box=box_label(position.card.rules, choice)
        )
    if choice.faces:
        return _("keeping {dice}", dice=dice_text(choice.faces))
    return _("rolling all five")


def _told_apart(first: float, second: float) -> tuple[str, str]:
    """Both numbers, with as many places as it takes for them to differ. A whole one has none."""
    places = 1
    while places < _MOST_PLACES and round(first, places) == round(second, places):
        places += 1
    return _number(first, places), _number(second, places)


def _number(value: float, places: int) -> str:
    whole = round(value, _MOST_PLACES) == round(value)
    return decimal(value, 0 if whole else places)


def _percent(chance: float) -> str:
    """Only what is certain reads as 0 or 100."""
    return _number(100 * chance, 0 if 0.01 <= chance <= 0.99 else 2)
