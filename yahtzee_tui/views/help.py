"""A rule set as a player meets it: on offer in a list, in one line, and in full as its help."""

from collections.abc import Iterable

from msgspec import Struct

from yahtzee_tui.engine import DEFAULT_RULES, EXAMPLES, RULE_SETS, UPPER_BOXES, Box, Dice, RuleSet
from yahtzee_tui.engine.rule_description import RULE_KEYS, describe
from yahtzee_tui.i18n.catalogue import N_, _
from yahtzee_tui.views import rule_words
from yahtzee_tui.views.words import box_label, rules_name

Plain = int | bool | str

_SUMMARIES = {
    "house": N_("Your 2nd, 3rd and 4th Yahtzee earn {extra} each, wherever you enter them."),
    "official": N_("The retail game: extra Yahtzees earn {extra} each, and the joker is forced."),
    "free-joker": N_("The retail game, but an extra Yahtzee may go in any open box."),
    "classic": N_("The retail boxes, with no bonus and no joker for extra Yahtzees."),
    "yatzy": N_("Scandinavian: {boxes} boxes with pairs, a bonus of {upper}, and no joker."),
    "yacht": N_("The older game: {boxes} boxes, no bonus and no joker."),
    "yacht-dice": N_("As in video games: {boxes} boxes, a bonus of {upper}, and no joker."),
    "kniffel": N_("German: an extra Kniffel earns {extra}, and is always a joker."),
    "forced-yatzy": N_("Yatzy, with the boxes filled from top to bottom."),
    "yams": N_("French: {boxes} boxes, with no Chance to fall back on."),
    "generala": N_("Latin American: {boxes} boxes, and more points on the first roll."),
}
_RULE_LABELS = {
    "rolls": N_("Rolls in a turn"),
    "order": N_("Order of boxes"),
    "upper_bonus": N_("Upper bonus"),
    "upper_target": N_("Upper sum needed"),
    "yahtzee_bonus": N_("Yahtzee bonus"),
    "yahtzee_bonus_limit": N_("Most bonuses paid"),
    "yahtzee_bonus_needs_box": N_("Only after a scored Yahtzee"),
    "joker": N_("Joker"),
    "pays": N_("Points"),
    "plus": N_("Extra points"),
    "served": N_("Extra on roll 1"),
}
_VALUE_LABELS = {
    "order": {
        "free": N_("Any order"),
        "down": N_("Top to bottom"),
        "up": N_("Bottom to top"),
        "upper-first": N_("Upper boxes first"),
    },
    "yahtzee_bonus_limit": {"none": N_("No limit")},
    "joker": {
        "none": N_("None"),
        "free": N_("Any box"),
        "always": N_("Always"),
        "upper-first": N_("Upper box first"),
        "forced": N_("Forced"),
    },
    "pays": {"all": N_("All five dice"), "matching": N_("Matching dice")},
}


class Offer(Struct, frozen=True):
    rules: RuleSet
    name: str
    summary: str


class Group(Struct, frozen=True):
    title: str
    """Empty for the first, which has the default rules alone."""
    offers: tuple[Offer, ...]


class BoxHelp(Struct, frozen=True):
    box: Box
    label: str
    english: str
    """Players often know a lower box by its English name. Empty if the label is that."""
    scores: str
    dice: Dice
    points: int
    """What the example `dice` score."""


class HelpSection(Struct, frozen=True):
    title: str
    boxes: tuple[BoxHelp, ...] = ()
    paragraphs: tuple[str, ...] = ()


class Help(Struct, frozen=True):
    """Any of its strings may hold a user's text."""

    name: str
    summary: str
    sections: tuple[HelpSection, ...]


def rule_groups(own: Iterable[RuleSet] = ()) -> tuple[Group, ...]:
    """Every rule set on offer, once. `own` are the player's; the chosen one may be among them."""
    others = [rules for rules in RULE_SETS.values() if rules != DEFAULT_RULES]
    packaged = [*RULE_SETS.values(), *EXAMPLES.values()]
    groups = {
        "": [DEFAULT_RULES],
        _("Other Yahtzees"): [rules for rules in others if rules.lower == DEFAULT_RULES.lower],
        _("Other games"): [rules for rules in others if rules.lower != DEFAULT_RULES.lower],
        _("Examples"): [*EXAMPLES.values()],
        _("Your own"): [rules for rules in dict.fromkeys(own) if rules not in packaged],
    }
    return tuple(
        Group(title, tuple(Offer(each, rules_name(each), rules_summary(each)) for each in members))
        for title, members in groups.items()
        if members
    )


def rule_label(key: str) -> str:
    """What a key of a rule file is called, in a summary and in the editor."""
    return _(_RULE_LABELS[key])


def value_label(key: str, value: Plain) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return _(_VALUE_LABELS[key][value]) if isinstance(value, str) else str(value)


def rules_summary(rules: RuleSet) -> str:
    """One line. For a user's rule set it tells the base, and what differs from that."""
    key = rules.base
    if rules.name is not None:
        key = next((key for key, example in EXAMPLES.items() if example == rules), "")
    if key:
        figures = {"upper": rules.upper_bonus, "extra": rules.yahtzee_bonus}
        return _(_SUMMARIES[key], boxes=len(rules.boxes), **figures)
    if twin := RULE_SETS.get(rules.fingerprint):
        return _("Plays just like: {base}.", base=rules_name(twin))
    base = RULE_SETS[rules.base]
    ours, theirs = describe(rules), describe(base)
    changes = {
        rule_label(key): value_label(key, ours[key])
        for key in RULE_KEYS
        if ours[key] != theirs[key]
    }
    for box in base.patterns | rules.patterns:
        if box not in rules.boxes:
            changes[box_label(base, box)] = _("None")
        elif rules.patterns[box] != base.patterns.get(box):
            changes[box_label(rules, box)] = rule_words.how_it_scores(rules, box)
    told = "; ".join(f"{label} ({value.lower()})" for label, value in changes.items())
    return _("{base}, but: {changes}.", base=rules_name(base), changes=told or _("Order of boxes"))


def rules_help(rules: RuleSet) -> Help:
    zero = _("Dice that do not fit the box score 0. A filled box never changes.")
    turn = (rule_words.rolls_rule(rules), f"{rule_words.order_rule(rules)} {zero}")
    served = _("“On roll 1” is for dice that you enter straight after the turn's first roll.")
    winning = _(
        "After {count} rounds every card is full, and the highest total wins. Equal totals share "
        "the place.",
        count=len(rules.boxes),
    )
    upper = tuple(_box_help(rules, box) for box in UPPER_BOXES)
    lower = tuple(_box_help(rules, box) for box in rules.lower_boxes)
    sections = [
        HelpSection(_("A turn"), (), turn),
        HelpSection(_("Upper boxes"), upper, (rule_words.upper_bonus_rule(rules),)),
        HelpSection(_("Lower boxes"), lower, (served,) if rules.served_boxes else ()),
        HelpSection(_("Five alike"), (), tuple(rule_words.five_alike_rules(rules))),
        HelpSection(_("Who wins"), (), (winning,)),
    ]
    told = tuple(section for section in sections if section.boxes or section.paragraphs)
    return Help(rules_name(rules), rules_summary(rules), told)


def _box_help(rules: RuleSet, box: Box) -> BoxHelp:
    label, english = box_label(rules, box), str(rules.label(box))
    aside = english if box in rules.lower_boxes and english != label else ""
    scores, dice = rule_words.how_it_scores(rules, box), rule_words.example_dice(rules, box)
    return BoxHelp(box, label, aside, scores, dice, rules.ordinary_points(dice)[box])
