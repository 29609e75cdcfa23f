"""The rules in words, made from a rule set's own values so that the two cannot part."""

from collections.abc import Iterator
from dataclasses import replace

from yahtzee_tui.engine import UPPER_BOXES, UPPER_FACE, Box, Card, Dice, Joker, Order, RuleSet
from yahtzee_tui.engine.boxes import YAHTZEE, Pattern, Sum
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, HANDS, five_alike
from yahtzee_tui.engine.rules import JokerRule
from yahtzee_tui.i18n.catalogue import N_, _, ngettext
from yahtzee_tui.views.words import box_label, dice_text, either, listed

_MOST_FACES = 6


def how_it_scores(rules: RuleSet, box: Box) -> str:
    """In a few words, for the side of a card."""
    if box in UPPER_FACE:
        return _("Add the {face}s", face=UPPER_FACE[box])
    pattern = rules.patterns[box]
    if rules.rolls == 1:  # every roll is the first
        pattern = replace(pattern, plus=pattern.plus + pattern.served)
    text = _payment(pattern)
    if pattern.plus and not isinstance(pattern.pays, int):
        text += f" +{pattern.plus}"
    if box in rules.served_boxes:
        text = _("{points}, +{more} on roll 1", points=text, more=pattern.served)
    return text


def _payment(pattern: Pattern) -> str:
    if isinstance(pattern.pays, int):
        return f"{_takes(pattern)}: {pattern.pays + pattern.plus}"
    fewest = max(sum(pattern.alike), min(map(len, pattern.faces), default=0))
    if pattern.pays is Sum.ALL or fewest in (0, DICE_COUNT):
        return _("{pattern}: add all", pattern=_takes(pattern))
    match pattern:
        case Pattern(alike=(2,), faces=()):
            return _("Add the highest pair")
        case Pattern(alike=(2, 2), faces=(), same_face=False):
            return _("Add two different pairs")
        case Pattern(alike=(size,), faces=()) if size > 1:
            return _("Add the {count} alike", count=size)
    return _("{pattern}: add those", pattern=_takes(pattern))


def _takes(pattern: Pattern) -> str:
    parts = [*filter(None, [alike_text(pattern), _faces_text(pattern)])]
    return listed(parts) if parts else _("Any dice")


def alike_text(pattern: Pattern) -> str:
    groups = "+".join(map(str, pattern.alike))
    match pattern.alike, pattern.same_face:
        case (), _:
            return ""
        case (1,), _:
            return _("Any die")
        case (size,), _:
            return _("{count} alike", count=size)
        case _, True:
            return _("{groups} or {count} alike", groups=groups, count=sum(pattern.alike))
        case (2, 2), _:
            return _("Two pairs")
        case (3, 2), _:
            return _("3 alike and a pair")
        case (1, *others), _:
            return _("{count} different faces", count=1 + len(others))
    return _("{count} alike", count=groups)


def _faces_text(pattern: Pattern) -> str:
    if not pattern.faces:
        return ""
    length = len(pattern.faces[0])
    runs = tuple(tuple(FACES[low : low + length]) for low in range(len(FACES) - length + 1))
    if length > 1 and pattern.faces == runs:
        return _("{count} in a row", count=length)
    shown = [*map(dice_text, pattern.faces)]
    return either(shown if len(shown) <= _MOST_FACES else [*shown[: _MOST_FACES - 1], "..."])


def example_dice(rules: RuleSet, box: Box) -> Dice:
    """Dice that show what `box` is for: they score in it, and in few other lower boxes."""

    def merit(hand: Dice) -> tuple[bool, int, int]:
        points = rules.ordinary_points(hand)
        misses = sum(not points[other] for other in rules.lower_boxes)
        return points[box] > 0, misses, points[box]

    if face := UPPER_FACE.get(box):
        return max((hand for hand in HANDS if hand.count(face) == 3), key=merit)
    return max(HANDS, key=merit)


def what_it_needs(rules: RuleSet, box: Box) -> str:
    """A sentence for a player who has chosen a box that the dice do not fit."""
    label = box_label(rules, box)
    if box in UPPER_FACE:
        return _("{box} counts only the dice that show {face}.", box=label, face=UPPER_FACE[box])
    pattern, example = rules.patterns[box], dice_text(example_dice(rules, box))
    if len(pattern.fitting) == 1:
        return _("{box} needs exactly {dice}.", box=label, dice=example)
    need = _takes(pattern).lower()
    return _("{box} needs {need}, such as {dice}.", box=label, need=need, dice=example)


def rolls_rule(rules: RuleSet) -> str:
    if rules.rolls == 1:
        return _("Roll all five dice once.")
    return _(
        "Roll up to {count} times. Before each roll after the first, hold any dice that you want "
        "to keep.",
        count=rules.rolls,
    )


def order_rule(rules: RuleSet) -> str:
    return {
        Order.FREE: _("Enter the dice in any open box."),
        Order.DOWN: _("Enter the dice in the next open box, from top to bottom."),
        Order.UP: _("Enter the dice in the next open box, from bottom to top."),
        Order.UPPER_FIRST: _("Enter the dice in an upper box, or once all are filled a lower one."),
    }[rules.order]


def upper_bonus_rule(rules: RuleSet) -> str:
    if not rules.upper_bonus:
        return _("The upper boxes earn no bonus.")
    return _(
        "Upper boxes that add up to {target} or more earn a bonus of {bonus}. That takes about "
        "{count} of each face; the pace shows how far ahead or behind you are.",
        target=rules.upper_target,
        bonus=rules.upper_bonus,
        count=max(round(rules.upper_target / sum(FACES)), 1),
    )


def yahtzee_bonus_in_brief(rules: RuleSet) -> str:
    each, limit = _("{bonus} each", bonus=rules.yahtzee_bonus), rules.yahtzee_bonus_limit
    return _("{each}, {count} at most", each=each, count=limit) if limit else each


def five_alike_rules(rules: RuleSet) -> list[str]:
    """A paragraph on the bonus, and one on the joker."""
    if not rules.has_yahtzee_box:
        return []
    if not rules.yahtzee_bonus and not rules.has_joker:
        return [_("Five alike earn no bonus and are no joker.")]
    return [_yahtzee_bonus_rule(rules), " ".join(_joker_rules(rules))]


def _yahtzee_bonus_rule(rules: RuleSet) -> str:
    if not rules.yahtzee_bonus:
        return _("Five alike earn no bonus.")
    rule = N_(
        "Once you have scored in the {yahtzee} box, each further five alike earns {bonus} more."
    )
    if rules.counts_yahtzees:
        rule = N_(
            "After your first, each turn that ends with five alike earns {bonus} more, whichever "
            "box takes them and whatever your {yahtzee} box holds."
        )
    text = _(rule, yahtzee=box_label(rules, YAHTZEE), bonus=rules.yahtzee_bonus)
    if limit := rules.yahtzee_bonus_limit:
        text += " " + ngettext(
            "It is paid {count} time at most.", "It is paid {count} times at most.", limit
        )
    return text


def _joker_rules(rules: RuleSet) -> Iterator[str]:
    joker, yahtzee = rules.joker_rule, box_label(rules, YAHTZEE)
    if joker is JokerRule.NONE:
        yield _("Five alike are no joker: they score ordinary points.")
        return
    if joker is JokerRule.ALWAYS:
        when = N_("Once the {yahtzee} box is filled, five alike are a joker.")
    elif joker is JokerRule.FREE or rules.order is not Order.FREE:
        when = N_(
            "When both their upper box and the {yahtzee} box are filled, five alike are a joker."
        )
    else:
        when = N_(
            "Once the {yahtzee} box is filled, five alike must go in their upper box. "
            "If that is filled too, they are a joker."
        )
    yield _(when, yahtzee=yahtzee)
    if fitted := [box_label(rules, box) for box, pattern in rules.lower if pattern.takes_joker]:
        yield _("A joker also fits {boxes}.", boxes=listed(fitted))
    if rules.order is not Order.FREE:
        yield _("A joker must keep to the order of the boxes.")
    elif joker is JokerRule.FORCED:
        yield _("A joker must go in a lower box; only when none is open, in an upper one for 0.")
    else:
        yield _("A joker may go in any open box.")


def five_alike_note(card: Card, dice: Dice) -> str:
    """Why these dice may go only where they may, and their bonus. Empty for ordinary dice."""
    if not five_alike(dice):
        return ""
    rules, joker = card.rules, card.joker(dice)
    names = {
        "box": box_label(rules, UPPER_BOXES[dice[0] - 1]),
        "yahtzee": box_label(rules, YAHTZEE),
    }
    parts = []
    if joker is Joker.UPPER_FORCED:
        parts.append(_("The {yahtzee} box is filled, so these must go in {box}.", **names))
    elif joker and card.allowed_boxes != card.open_boxes:
        parts.append(_("A joker must keep to the order of the boxes."))
    elif joker is Joker.ZERO_FORCED:
        parts.append(_("Joker, but no lower box is open: 0 in an upper one."))
    elif joker is Joker.LOWER_FORCED:
        parts.append(_("Joker, as {box} is filled: take a lower box.", **names))
    elif joker:
        parts.append(_("A joker may go in any open box."))
    if bonus := card.bonus_for(dice):
        parts.append(_("Yahtzee bonus: +{points}!", points=bonus))
    elif joker and rules.yahtzee_bonus:
        parts.append(_("No bonus."))
    return " ".join(parts)
