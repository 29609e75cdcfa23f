"""The rows of a card: what each is called, how it scores, and what a player has in it."""

from collections.abc import Callable
from string import ascii_lowercase
from typing import NamedTuple

from yahtzee_tui.engine import UPPER_BOXES, Box, Card, RuleSet
from yahtzee_tui.i18n import _
from yahtzee_tui.ui.widgets.lines import Span
from yahtzee_tui.views.rule_words import how_it_scores, yahtzee_bonus_in_brief
from yahtzee_tui.views.words import box_label

EMPTY = Span("·", "faint")


class Row(NamedTuple):
    label: str
    value: Callable[[Card], Span]
    how: str = ""
    box: Box | None = None
    explain: Callable[[Card], str] | None = None
    """What the figure on that card means."""


def box_letter(rules: RuleSet, box: Box) -> str:
    return ascii_lowercase[rules.boxes.index(box)]


def box_letters(rules: RuleSet) -> str:
    return f"a-{box_letter(rules, rules.boxes[-1])}"


def upper_rows(rules: RuleSet, with_pace: bool) -> list[Row]:
    rows = [_box_row(rules, box) for box in UPPER_BOXES]
    if not rules.upper_bonus:
        return [*rows, Row(_("Upper sum"), _upper_sum)]
    label = _("Towards {target}", target=rules.upper_target)
    rows.append(Row(label, _upper_sum, _("The six boxes above"), explain=sum_text))
    if with_pace:
        rows.append(Row(_("Pace"), _pace, _("Towards the bonus"), explain=pace_text))
    label = _("Bonus {points}", points=rules.upper_bonus)
    how = _("For {target} or more", target=rules.upper_target)
    return [*rows, Row(label, _upper_bonus, how, explain=sum_text)]


def lower_rows(rules: RuleSet, with_sum: bool) -> list[Row]:
    rows = [_box_row(rules, box) for box in rules.lower_boxes]
    if with_sum:
        rows.append(Row(_("Lower sum"), lambda card: Span(str(card.lower_sum), "muted")))
    if rules.yahtzee_bonus:
        rows.append(Row(_("Yahtzee bonus"), yahtzee_bonus, yahtzee_bonus_in_brief(rules)))
    return rows


def total_row() -> Row:
    return Row(_("Total"), total)


def sum_text(card: Card) -> str:
    values = {"sum": card.upper_sum, "bonus": card.rules.upper_bonus}
    if card.upper_bonus:
        return _("The upper boxes add up to {sum}, which earns the bonus of {bonus}.", **values)
    return _(
        "The upper boxes add up to {sum}. At {target} they earn a bonus of {bonus}.",
        target=card.rules.upper_target,
        **values,
    )


def pace_text(card: Card) -> str:
    if card.upper_bonus:
        return _("Pace: the bonus is earned.")
    if card.bonus_out_of_reach:
        return _("Pace: the bonus is out of reach.")
    if card.pace > 0:
        return _("Pace: {points} ahead of what just makes the bonus.", points=card.pace)
    if card.pace < 0:
        return _("Pace: {points} behind what just makes the bonus.", points=-card.pace)
    return _("Pace: level with what just makes the bonus.")


def total(card: Card) -> Span:
    return Span(str(card.total), "strong")


def yahtzee_bonus(card: Card) -> Span:
    return Span(str(card.yahtzee_bonus), "good") if card.yahtzee_bonus else EMPTY


def _box_row(rules: RuleSet, box: Box) -> Row:
    def value(card: Card) -> Span:
        return Span(str(card.filled[box])) if box in card.filled else EMPTY

    return Row(box_label(rules, box), value, how_it_scores(rules, box), box)


def _upper_sum(card: Card) -> Span:
    return Span(str(card.upper_sum), "muted")


def _pace(card: Card) -> Span:
    if card.upper_bonus:
        return Span("✓", "good")
    if card.bonus_out_of_reach:
        return Span("×", "muted")
    if card.pace == 0:
        return Span("=", "muted")
    return Span(f"▲{card.pace}", "good") if card.pace > 0 else Span(f"▼{-card.pace}", "bad")


def _upper_bonus(card: Card) -> Span:
    if card.upper_bonus:
        return Span(str(card.upper_bonus), "good")
    return Span("0", "muted") if card.bonus_out_of_reach else EMPTY
