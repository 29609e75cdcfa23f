"""Why a move is better, as a person would put it: the plain cause, and then one figure."""

from collections.abc import Iterator
from functools import partial

from yahtzee_tui.coach.error_kinds import is_straight, takes_any_dice
from yahtzee_tui.coach.why import Factor, Reason, sure_of
from yahtzee_tui.engine import UPPER_FACE, YAHTZEE, Box, Choice, Keep, Position
from yahtzee_tui.engine.dice import FACES, FIVE_ALIKE
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.views.commentary import chance_text, cost_text, doing_text
from yahtzee_tui.views.words import box_label, decimal, dice_text

_MOST_PLACES = 4
_TELLING_SHARE = 0.25
_AIMS = {
    Factor.WIN: N_("You win {ours}% of the time by {better}, but {theirs}% by {other}."),
    Factor.TARGET: N_(
        "You beat the record {ours}% of the time by {better}, but {theirs}% by {other}."
    ),
}


def why_text(reason: Reason, with_cost: bool = True) -> str:
    """If no figure says more, it gives the other move's cost: unless that is shown beside it."""
    better, other = (doing_text(reason.position, move) for move in reason.moves)
    if reason.factor in _AIMS:
        ours, theirs = _told_apart(*(100 * chance for chance in reason.figures))
        return _(_AIMS[reason.factor], ours=ours, theirs=theirs, better=better, other=other)
    figure, lead = _figure(reason, better, other), reason.figures[0] - reason.figures[1]
    overstates = not reason.box and lead > 2 * reason.cost  # later turns take most of it back
    if with_cost and (overstates or not figure):
        figure = _(
            "You would lose {cost} on average by {other}.", cost=cost_text(reason.cost), other=other
        )
    return f"{next(_causes(reason), '')} {figure}".strip()


def _causes(reason: Reason) -> Iterator[str]:
    """All that are true of the two moves, the plainest first."""
    position, (better, other) = reason.position, reason.moves
    card, label = position.card, partial(box_label, position.card.rules)
    if reason.filled:
        yield _("{box} is filled.", box=label(reason.filled))
    if isinstance(better, Keep):
        yield from _hold_causes(reason, better)
    elif isinstance(other, Keep) and position.served and card.roll_matters(better, position.dice):
        extra = position.legal_points[better] - card.points_in(better, position.dice)
        yield _("{box} pays {extra} more on the first roll.", box=label(better), extra=extra)
    if not reason.box and reason.bonus >= _TELLING_SHARE * reason.cost:
        yield from _bonus_causes(position, better, other)
    if reason.factor is Factor.BOX and isinstance(other, Box):
        yield from _box_causes(position, better, other)
    if len(card.allowed_boxes) == 1:
        yield _("This turn must go in {box}.", box=label(card.allowed_boxes[0]))
    if not reason.box and reason.factor is Factor.UPPER_BONUS:
        yield _(
            "Your shot at the bonus is better after {better}.", better=doing_text(position, better)
        )
    if not reason.box and reason.factor is Factor.BOX:
        yield _(
            "You are left with better boxes after {better}.", better=doing_text(position, better)
        )


def _hold_causes(reason: Reason, keep: Keep) -> Iterator[str]:
    position, other, box = reason.position, reason.moves[1], reason.box
    card, rules, held = position.card, position.card.rules, keep.faces
    if isinstance(other, Box) and 0 < position.legal_points[other] <= sure_of(rules, keep, other):
        yield _("{box} is safe either way, so the roll is free.", box=box_label(rules, other))
    if box and is_straight(rules, box) and len(held) == 4:
        ends = [face for face in FACES if rules.ordinary_points((*held, face))[box]]
        if ends == [held[0] - 1, held[0] + len(held)]:
            yield _("{dice} is an open-ended straight.", dice=dice_text(held))
    if box == YAHTZEE and (bonus := card.bonus_for(FIVE_ALIKE[0])):
        yield _("Five alike would earn a bonus of {points}.", points=bonus)
    if isinstance(other, Box):
        return
    for made in card.allowed_boxes if reason.factor is Factor.POINTS else ():
        if made in rules.patterns and sure_of(rules, keep, made) > 0 == sure_of(rules, other, made):
            yield _("{dice} already makes {box}.", dice=dice_text(held), box=box_label(rules, made))
    spare = tuple(face for face in other.faces if face not in held)
    if len(held) > len(set(held)) == 1 and spare and len(held + spare) == len(other.faces):
        text = N_("Rolling the {dice} too gives more tries for another {face}.")
        yield _(text, dice=dice_text(spare), face=held[0])


def _bonus_causes(position: Position, better: Choice, other: Choice) -> Iterator[str]:
    card, label = position.card, partial(box_label, position.card.rules)
    ours, theirs = (
        card if isinstance(move, Keep) else card.enter(move, position.dice)
        for move in (better, other)
    )
    if ours.upper_bonus > theirs.upper_bonus:
        yield _("{box} earns you the bonus.", box=label(str(better)))
    if theirs.bonus_out_of_reach and not ours.bonus_out_of_reach:
        yield _("{box} would put the bonus out of reach.", box=label(str(other)))
    if theirs.pace < min(card.pace, ours.pace, 0):
        text = N_("{box} would leave you {points} behind for the bonus.")
        yield _(text, box=label(str(other)), points=-theirs.pace)
    if ours.pace > max(card.pace, 0):
        text = N_("{box} puts you {points} ahead for the bonus.")
        yield _(text, box=label(str(better)), points=ours.pace)
    if card.pace < 0:
        yield _("You are {points} behind for the bonus.", points=-card.pace)
    for box in card.allowed_boxes:
        if isinstance(better, Keep) and set(better.faces) == {UPPER_FACE.get(box)}:
            yield _("{box} is open, and counts toward the bonus.", box=label(box))
        elif box == better and ours.upper_sum > card.upper_sum and ours.pace >= 0:
            yield _("{box} keeps you on pace for the bonus.", box=label(box))


def _box_causes(position: Position, better: Choice, saved: Box) -> Iterator[str]:
    rules, label = position.card.rules, partial(box_label, position.card.rules)
    if takes_any_dice(rules, saved):
        yield _("{box} takes any dice, so it is worth saving.", box=label(saved))
    if isinstance(better, Keep):
        return
    if {better, saved} <= {*rules.patterns} and position.legal_points[better]:
        hard, easy = (rules.patterns[box].fitting.keys() for box in (better, saved))
        if hard < easy:
            yield _("{hard} is harder to get than {easy}.", hard=label(better), easy=label(saved))
    yield _("{saved} is worth more later than {used}.", saved=label(saved), used=label(better))


def _figure(reason: Reason, doing_better: str, doing_other: str) -> str:
    """A chance, or this turn's points. Empty if the reason lies in later turns."""
    rules, (better, other) = reason.position.card.rules, reason.moves
    values = {"better": doing_better, "other": doing_other}
    if reason.box:
        values["ours"], values["theirs"] = (chance_text(round(at, 9), 0) for at in reason.figures)
        values["box"] = box_label(rules, reason.box)
        if isinstance(other, Keep):
            return _("You get {box} {ours} of the time by {better}, {theirs} by {other}.", **values)
        return _("You get {box} {ours} of the time by {better}, instead of {other}.", **values)
    if reason.factor is not Factor.POINTS:
        return ""
    values["ours"], values["theirs"] = _told_apart(*reason.figures)
    if isinstance(better, Box) and isinstance(other, Box):
        labels = {"better": box_label(rules, better), "other": box_label(rules, other)}
        gain = round(reason.figures[0] - reason.figures[1])
        return _("{better} scores {gain} more now than {other}.", gain=gain, **labels)
    if isinstance(better, Box):
        return _("A sure {ours} beats the {theirs} that you average by {other}.", **values)
    if isinstance(other, Box):
        return _("This turn averages {ours} by {better}, against {theirs} now.", **values)
    return _("This turn averages {ours} by {better}, {theirs} by {other}.", **values)


def _told_apart(first: float, second: float) -> tuple[str, str]:
    """Both numbers, with as many places as it takes for them to differ."""
    enough = (at for at in range(1, _MOST_PLACES) if round(first, at) != round(second, at))
    places = next(enough, _MOST_PLACES)
    ours, theirs = (decimal(each, places if round(each, 6) % 1 else 0) for each in (first, second))
    return ours, theirs
