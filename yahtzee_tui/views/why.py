"""Why a move is better, as a person would put it: the plain cause, and then one figure."""

from collections.abc import Iterator
from functools import partial

from yahtzee_tui.coach.thumb import bonus_at_stake
from yahtzee_tui.coach.why import Factor, Reason, sure_of
from yahtzee_tui.engine import UPPER_FACE, YAHTZEE, Box, Card, Choice, Keep, Position
from yahtzee_tui.engine.boxes import STRAIGHTS
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, FIVE_ALIKE, HANDS
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.views.commentary import chance_text, cost_text, doing_text
from yahtzee_tui.views.words import box_label, decimal, dice_text

_MOST_PLACES = 4
_TELLING_SHARE = 0.25  # the largest of four factors always has it
_AIMS = {
    Factor.WIN: N_("You win {ours}% of the time by {better}, but {theirs}% by {other}."),
    Factor.TARGET: N_(
        "You beat the record {ours}% of the time by {better}, but {theirs}% by {other}."
    ),
}
_IN_GENERAL = {
    Factor.UPPER_BONUS: N_("Your shot at the bonus is better after {better}."),
    Factor.BOX: N_("You are left with better boxes after {better}."),
    Factor.LATER_YAHTZEES: N_("Later bonuses for five alike are worth more after {better}."),
}


def why_text(reason: Reason, with_cost: bool = True) -> str:
    """If no figure says more, it gives the other move's cost: unless that is shown beside it."""
    better, other = (doing_text(reason.position, move) for move in reason.moves)
    if reason.factor in _AIMS:
        ours, theirs = _told_apart(*(100 * chance for chance in reason.figures))
        return _(_AIMS[reason.factor], ours=ours, theirs=theirs, better=better, other=other)
    cause, figure = next(_causes(reason), ""), _figure(reason, better, other)
    if figure:
        return f"{cause} {figure}".strip()
    cause = cause or _(_IN_GENERAL[reason.factor], better=better)
    if not with_cost:
        return cause
    if cause.endswith(f"{other}."):
        return f"{cause} " + _("That costs {cost} on average.", cost=cost_text(reason.cost))
    loss = _("You lose {cost} on average by {other}.", cost=cost_text(reason.cost), other=other)
    return f"{cause} {loss}"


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
    ours, theirs = _faces(better), _faces(other)
    if (
        reason.factor is Factor.POINTS
        and not reason.box
        and ours
        and theirs
        and min(ours) > max(theirs)
    ):
        yield _("Higher dice score more.")


def _hold_causes(reason: Reason, keep: Keep) -> Iterator[str]:
    position, other, box = reason.position, reason.moves[1], reason.box
    card, rules, held = position.card, position.card.rules, keep.faces
    if isinstance(other, Box) and 0 < position.legal_points[other] <= sure_of(rules, keep, other):
        yield _("{box} is safe either way, so the roll is free.", box=box_label(rules, other))
    if box in STRAIGHTS and len(held) == DICE_COUNT - 1:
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
    if len(_faces(keep)) == 1 and spare and len(held) + len(spare) == len(other.faces):
        text = N_("Rolling the {dice} too gives more tries for another {face}.")
        yield _(text, dice=dice_text(spare), face=held[0])


def _bonus_causes(position: Position, better: Choice, other: Choice) -> Iterator[str]:
    card = position.card
    ours, theirs = _after(position, better), _after(position, other)
    if ours.upper_bonus > theirs.upper_bonus:
        yield _("You earn the bonus by {move}.", move=doing_text(position, better))
    if theirs.bonus_out_of_reach and not ours.bonus_out_of_reach:
        yield _("The bonus is out of reach after {move}.", move=doing_text(position, other))
    if theirs.pace < min(card.pace, ours.pace, 0):
        text = N_("You would be {points} behind for the bonus after {move}.")
        yield _(text, points=-theirs.pace, move=doing_text(position, other))
    if ours.pace > max(card.pace, 0):
        text = N_("You are {points} ahead for the bonus after {move}.")
        yield _(text, points=ours.pace, move=doing_text(position, better))
    if card.pace < 0:
        yield _("You are {points} behind for the bonus.", points=-card.pace)
    for box in card.allowed_boxes:
        if _faces(better) == {UPPER_FACE.get(box)}:
            yield _("{box} is open, and counts toward the bonus.", box=box_label(card.rules, box))


def _box_causes(position: Position, better: Choice, saved: Box) -> Iterator[str]:
    card, label = position.card, partial(box_label, position.card.rules)
    fitting = {box: pattern.fitting.keys() for box, pattern in card.rules.lower}
    points = position.legal_points[better] if isinstance(better, Box) else 0
    on_pace = bonus_at_stake(card) and _after(position, better).pace >= card.pace
    if saved in fitting and isinstance(better, Box) and better in UPPER_FACE and points and on_pace:
        text = N_("{points} in {box} does its share for the bonus, and {saved} can wait.")
        yield _(text, points=points, box=label(better), saved=label(saved))
    if len(fitting.get(saved, ())) == len(HANDS):
        yield _("{box} takes any dice, so it is worth saving.", box=label(saved))
    if isinstance(better, Keep):
        return
    if saved in fitting and better in fitting and points and fitting[better] < fitting[saved]:
        yield _("{hard} is harder to get than {easy}.", hard=label(better), easy=label(saved))
    yield _("{saved} is worth more later than {used}.", saved=label(saved), used=label(better))


def _figure(reason: Reason, doing_better: str, doing_other: str) -> str:
    """A chance, or this turn's points. Empty if the reason lies in later turns."""
    rules, (better, other) = reason.position.card.rules, reason.moves
    values = {"better": doing_better, "other": doing_other}
    if reason.box:
        values["ours"], values["theirs"] = (chance_text(round(at, 9), 0) for at in reason.chances)
        values["box"] = box_label(rules, reason.box)
        if isinstance(other, Keep):
            return _("You get {box} {ours} of the time by {better}, {theirs} by {other}.", **values)
        return _("You get {box} {ours} of the time by {better}.", **values)
    if reason.factor is not Factor.POINTS:
        return ""
    if isinstance(better, Box) and isinstance(other, Box):
        labels = {"better": box_label(rules, better), "other": box_label(rules, other)}
        gain = round(reason.figures[0] - reason.figures[1])
        return _("{better} scores {gain} more now than {other}.", gain=gain, **labels)
    values["ours"], values["theirs"] = _told_apart(*reason.figures)
    if isinstance(better, Box):
        return _("A sure {ours} beats the {theirs} that you average by {other}.", **values)
    if isinstance(other, Box):
        return _("This turn averages {ours} by {better}, against {theirs} now.", **values)
    return _("This turn averages {ours} by {better}, {theirs} by {other}.", **values)


def _faces(move: Choice) -> set[int]:
    return set(move.faces) if isinstance(move, Keep) else set()


def _after(position: Position, move: Choice) -> Card:
    return position.card if isinstance(move, Keep) else position.card.enter(move, position.dice)


def _told_apart(first: float, second: float) -> tuple[str, str]:
    """Both numbers, with as many places as it takes for them to differ. A whole one has none."""
    places = 1
    while places < _MOST_PLACES and round(first, places) == round(second, places):
        places += 1
    return _number(first, places), _number(second, places)


def _number(value: float, places: int) -> str:
    whole = round(value, _MOST_PLACES) == round(value)
    return decimal(value, 0 if whole else places)
