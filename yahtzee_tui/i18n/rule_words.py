"""The rules in words, made from a rule set's own values so that the two cannot part."""

from yahtzee_tui.engine import UPPER_BOXES, UPPER_TARGET, Box, Card, Dice, Joker, RuleSet
from yahtzee_tui.engine.boxes import Alike, FaceSum, FullHouse, Groups, Pattern, Straight
from yahtzee_tui.engine.dice import five_alike
from yahtzee_tui.i18n.catalogue import _
from yahtzee_tui.i18n.words import box_label, dice_text


def how_it_scores(rules: RuleSet, box: Box) -> str:
    match rules.scoring[box]:
        case FaceSum(face):
            return _("Add the {face}s", face=face)
        case Groups(size=2, groups=1):
            return _("Add the highest pair")
        case Groups(size=2, groups=2):
            return _("Add two different pairs")
        case Groups(size):
            return _("Add the {count} alike", count=size)
        case Pattern(fixed=None) as pattern:
            return _("{pattern}: add all", pattern=_pattern_text(pattern))
        case Pattern(fixed=points) as pattern:
            return f"{_pattern_text(pattern)}: {points}"
        case scoring:
            raise NotImplementedError(scoring)


def _pattern_text(pattern: Pattern) -> str:
    match pattern:
        case Alike(at_least):
            return _("{count} alike", count=at_least)
        case FullHouse():
            return _("3 alike and a pair")
        case Straight(length, start=int(start)):
            return dice_text(tuple(range(start, start + length)))
        case Straight(length):
            return _("{count} in a row", count=length)
    return _("Any dice")


def upper_bonus_rule(rules: RuleSet) -> str:
    if not rules.upper_bonus:
        return _("The upper boxes earn no bonus.")
    return _(
        "Upper boxes that add up to {target} or more earn a bonus of {bonus}. Three dice in "
        "each just make it; the pace shows how far ahead of that or behind you are.",
        target=UPPER_TARGET,
        bonus=rules.upper_bonus,
    )


def yahtzee_bonus_in_brief(rules: RuleSet) -> str:
    extra = rules.extra_yahtzees
    if extra is None:
        return ""
    if extra.paid is None:
        return _("{bonus} each after a 50", bonus=extra.bonus)
    return _(
        "{bonus} each: no. {first} to {last}",
        bonus=extra.bonus,
        first=extra.paid[0],
        last=extra.paid[-1],
    )


def five_alike_rules(rules: RuleSet) -> list[str]:
    extra = rules.extra_yahtzees
    if extra is None:
        return [_("Five alike earn no bonus and are no joker.")]
    if extra.paid is None:
        bonus = _(
            "Each further Yahtzee earns a bonus of {bonus} while your Yahtzee box holds 50.",
            bonus=extra.bonus,
        )
    else:
        bonus = _(
            "You make a Yahtzee when your turn ends with five alike, whichever box takes them. "
            "Your Yahtzees number {first} to {last} earn a bonus of {bonus} each, whatever your "
            "Yahtzee box holds.",
            first=extra.paid[0],
            last=extra.paid[-1],
            bonus=extra.bonus,
        )
    upper = (
        _("Once the Yahtzee box is filled, five alike must go in their upper box if it is open.")
        if extra.forces_upper
        else _("While their upper box is open, five alike may go anywhere for ordinary points.")
    )
    lower = (
        _("A joker must go in a lower box; only when none is open, in an upper one for 0.")
        if extra.forces_lower
        else _("A joker may go in any open box; in an upper one it scores 0.")
    )
    joker = _(
        "When both their upper box and the Yahtzee box are filled, five alike are a joker: "
        "they also count as a full house or a straight."
    )
    return [bonus, upper, joker, lower]


def five_alike_note(card: Card, dice: Dice) -> str:
    """Why these dice may go only where they may, and their bonus. Empty for ordinary dice."""
    if not five_alike(dice):
        return ""
    own_box = box_label(card.rules, UPPER_BOXES[dice[0] - 1])
    joker = card.joker(dice)
    parts = []
    if joker is Joker.UPPER_FORCED:
        parts.append(_("The Yahtzee box is filled, so these must go in {box}.", box=own_box))
    elif joker is Joker.LOWER_FORCED:
        parts.append(_("Joker, as {box} is filled: take a lower box.", box=own_box))
    elif joker is Joker.ZERO_FORCED:
        parts.append(_("Joker, but no lower box is open: 0 in an upper one."))
    elif joker is Joker.FREE:
        parts.append(_("Joker, as {box} is filled: take any open box.", box=own_box))
    if bonus := card.bonus_for(dice):
        parts.append(_("Yahtzee bonus: +{points}!", points=bonus))
    elif joker:
        parts.append(_("No bonus."))
    return " ".join(parts)
