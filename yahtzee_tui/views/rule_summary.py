"""A rule set in one line, and the words for the keys of a rule file."""

from yahtzee_tui.engine import RULE_SETS, RuleSet
from yahtzee_tui.engine.boxes import YAHTZEE
from yahtzee_tui.i18n.catalogue import N_, _
from yahtzee_tui.views.rule_words import how_it_scores, yahtzee_bonus_in_brief
from yahtzee_tui.views.words import box_label, rules_name

Plain = int | bool | str
_BUILT_IN_SUMMARIES = {
    "house": N_("Your 2nd, 3rd and 4th Yahtzee earn {extra} each, wherever you enter them."),
    "official": N_(
        "The retail game: extra Yahtzees earn {extra} after a {yahtzee}; the joker is forced."
    ),
    "free-joker": N_("The retail game, but an extra Yahtzee may go in any open box."),
    "classic": N_("The retail boxes, with no bonus and no joker for extra Yahtzees."),
    "yatzy": N_("Scandinavian: {boxes} boxes with pairs, a bonus of {upper}, and no joker."),
    "yacht": N_("The older game: {boxes} boxes, no bonus and no joker."),
    "yacht-dice": N_("As in video games: {boxes} boxes, a bonus of {upper}, and no joker."),
}
_KEY_LABELS = {
    "rolls": N_("Rolls in a turn"),
    "order": N_("Order"),
    "upper_bonus": N_("Upper bonus"),
    "upper_target": N_("Upper sum needed"),
    "yahtzee_bonus": N_("Yahtzee bonus"),
    "yahtzee_bonus_limit": N_("Most bonuses paid"),
    "yahtzee_bonus_needs_box": N_("Only after a scored Yahtzee"),
    "joker": N_("Joker"),
}
_WORD_LABELS: dict[Plain, str] = {
    "none": N_("None"),
    "free": N_("Any box"),
    "upper-first": N_("Upper box first"),
    "always": N_("Always"),
    "down": N_("Top to bottom"),
    "up": N_("Bottom to top"),
    "forced": N_("Forced"),
    "all": N_("All five dice"),
    "matching": N_("Matching dice"),
}


def rule_key_label(key: str) -> str:
    """For a key of `RULE_KEYS`."""
    return _(_KEY_LABELS[key])


def rule_value_label(key: str, value: Plain) -> str:
    """For a value of a description, under a key of `RULE_KEYS` or a box."""
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if (key, value) == ("yahtzee_bonus_limit", "none"):
        return _("No limit")
    return _(_WORD_LABELS[value]) if isinstance(value, str) else str(value)


def rules_summary(rules: RuleSet) -> str:
    """For a user's rule set: its base, and how it differs."""
    if rules.name is None:
        return _(
            _BUILT_IN_SUMMARIES[rules.key],
            boxes=len(rules.boxes),
            upper=rules.upper_bonus,
            extra=rules.yahtzee_bonus,
            yahtzee=max(rules.possible_points(YAHTZEE)),
        )
    if twin := RULE_SETS.get(rules.fingerprint):
        return _("Plays just like: {base}.", base=rules_name(twin))
    base = RULE_SETS[rules.base]
    changes = [fact for fact in _facts(rules) if fact not in _facts(base)]
    return _("{base}, but: {changes}.", base=rules_name(base), changes="; ".join(changes))


def _facts(rules: RuleSet) -> list[str]:
    upper = _("{bonus} for {target} or more", bonus=rules.upper_bonus, target=rules.upper_target)
    facts = {
        rule_key_label("upper_bonus"): upper if rules.upper_bonus else _("None"),
        rule_key_label("yahtzee_bonus"): yahtzee_bonus_in_brief(rules) or _("None"),
        rule_key_label("joker"): rule_value_label("joker", rules.joker_rule.value),
        **{box_label(rules, box): how_it_scores(rules, box) for box in rules.lower_boxes},
    }
    return [f"{label} ({fact[0].lower()}{fact[1:]})" for label, fact in facts.items()]
