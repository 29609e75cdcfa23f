"""The rows of a card: what each is called, how it scores, and what a player has in it."""

from collections.abc import Callable
from string import ascii_lowercase
from typing import NamedTuple

from yahtzee_tui.engine import UPPER_BOXES, UPPER_TARGET, Box, Card, RuleSet
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.rule_words import how_it_scores, yahtzee_bonus_in_brief
from yahtzee_tui.i18n.words import box_label
from yahtzee_tui.ui.picture import Span
from yahtzee_tui.ui.styles import Ink

EMPTY = Span("·", Ink.FAINT)


class Row(NamedTuple):
    label: str
    value: Callable[[Card], Span]
    how: str = ""
    box: Box | None = None
    ink: Ink = Ink.MUTED
    yahtzee_bonus: bool = False


def box_letter(rules: RuleSet, box: Box) -> str:
    return ascii_lowercase[rules.boxes.index(box)]


def box_letters(rules: RuleSet) -> str:
    return f"a-{box_letter(rules, rules.boxes[-1])}"


def upper_rows(rules: RuleSet, with_pace: bool) -> list[Row]:
    rows = [_box_row(rules, box) for box in UPPER_BOXES]
    if not rules.upper_bonus:
        return [*rows, Row(_("Upper sum"), _upper_sum)]
    rows.append(Row(_("Sum of {target}", target=UPPER_TARGET), _upper_sum))
    if with_pace:
        rows.append(Row(_("Pace"), _pace, _("Against three dice each")))
    how = _("For {target} or more", target=UPPER_TARGET)
    return [*rows, Row(_("Bonus {points}", points=rules.upper_bonus), _upper_bonus, how)]


def lower_rows(rules: RuleSet, with_sum: bool) -> list[Row]:
    rows = [_box_row(rules, box) for box in rules.lower_boxes]
    if with_sum:
        rows.append(Row(_("Lower sum"), lambda card: Span(str(card.lower_sum))))
    if rules.extra_yahtzees:
        how = yahtzee_bonus_in_brief(rules)
        rows.append(Row(_("Yahtzee bonus"), _yahtzee_bonus, how, yahtzee_bonus=True))
    return rows


def total_row() -> Row:
    return Row(_("Total"), lambda card: Span(str(card.total), Ink.STRONG), ink=Ink.STRONG)


def _box_row(rules: RuleSet, box: Box) -> Row:
    def value(card: Card) -> Span:
        return Span(str(card.filled[box])) if box in card.filled else EMPTY

    return Row(box_label(rules, box), value, how_it_scores(rules, box), box, Ink.PLAIN)


def _upper_sum(card: Card) -> Span:
    return Span(str(card.upper_sum))


def _pace(card: Card) -> Span:
    if card.upper_bonus:
        return Span("✓", Ink.GOOD)
    if card.bonus_out_of_reach:
        return Span("×", Ink.MUTED)
    if card.pace == 0:
        return Span("=", Ink.MUTED)
    return Span(f"▲{card.pace}", Ink.GOOD) if card.pace > 0 else Span(f"▼{-card.pace}", Ink.BAD)


def _upper_bonus(card: Card) -> Span:
    if card.upper_bonus:
        return Span(str(card.upper_bonus), Ink.GOOD)
    return Span("0", Ink.MUTED) if card.bonus_out_of_reach else EMPTY


def _yahtzee_bonus(card: Card) -> Span:
    return Span(str(card.yahtzee_bonus), Ink.GOOD) if card.yahtzee_bonus else EMPTY
