"""Cards from a caller's plain values, and whom or what a position is played against."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from yahtzee_tui.api.checks import BadInput, as_int, no_such_box_text, number_in
from yahtzee_tui.engine import RULE_SETS, Box, Card, RuleSet
from yahtzee_tui.engine.players import MAX_PLAYERS
from yahtzee_tui.i18n import _
from yahtzee_tui.views.words import box_label

YAHTZEES = range(max(len(rules.boxes) for rules in RULE_SETS.values()) + 1)
TARGETS = range(100_001)
YAHTZEES_KEY, BONUS_KEY = "yahtzees", "yahtzee-bonus"


def checked_card(rules: RuleSet, entries: Mapping[str, int], yahtzees: int | None) -> Card:
    """The card of the player on turn, which needs an open box."""
    entries = dict(entries)
    if yahtzees is not None and entries.setdefault(YAHTZEES_KEY, yahtzees) != yahtzees:
        raise BadInput(_("The card has another number of Yahtzees: give it once."))
    card = _checked(rules, entries)
    if not card.open_boxes:
        raise BadInput(_("The card is full: leave at least one box open."))
    return card


def checked_rivals(rules: RuleSet, rivals: Iterable[Mapping[str, int]]) -> tuple[Card, ...]:
    cards = list(rivals)
    if not all(isinstance(card, Mapping) for card in cards):
        raise TypeError("rivals must be a list of cards")
    if len(cards) >= MAX_PLAYERS:
        raise BadInput(_("There are too many rivals: give at most {most}.", most=MAX_PLAYERS - 1))
    return tuple(_checked_rival(rules, number, card) for number, card in enumerate(cards, start=1))


def _checked_rival(rules: RuleSet, number: int, entries: Mapping[str, int]) -> Card:
    try:
        return _checked(rules, entries)
    except BadInput as error:
        raise BadInput(_("Rival {number}: {fault}", number=number, fault=error)) from None


def _checked(rules: RuleSet, entries: Mapping[str, int]) -> Card:
    boxes = (key for key in entries if key not in (YAHTZEES_KEY, BONUS_KEY))
    card = Card(rules, dict(_checked_entry(rules, key, entries[key]) for key in boxes))
    if BONUS_KEY in entries:
        bonus = _one_of(_possible_bonuses(rules), entries[BONUS_KEY], _("Yahtzee bonus"))
        card = replace(card, yahtzee_bonus=bonus)
    if YAHTZEES_KEY in entries:
        made = number_in(YAHTZEES, entries[YAHTZEES_KEY], YAHTZEES_KEY)
    else:
        paid = card.yahtzee_history.bonuses_paid
        made = max(card.proven_yahtzees, paid + 1 if paid else 0)
    card = replace(card, yahtzees=made)
    return card if BONUS_KEY in entries else replace(card, yahtzee_bonus=_implied_bonus(card))


def _possible_bonuses(rules: RuleSet) -> list[int]:
    most = rules.yahtzee_bonus_limit or len(rules.boxes) - 1
    return sorted({paid * rules.yahtzee_bonus for paid in range(most + 1)})


def _implied_bonus(card: Card) -> int:
    """Where a limit goes by the bonuses paid, each Yahtzee but the box's own counts as paid."""
    rules, limit = card.rules, card.rules.yahtzee_bonus_limit
    if limit and rules.yahtzee_bonus_needs_box and card.yahtzee_history.box_scored:
        return min(max(card.yahtzees - 1, 0), limit) * rules.yahtzee_bonus
    return 0


def _checked_entry(rules: RuleSet, key: str, points: int) -> tuple[Box, int]:
    if key not in rules.boxes:
        raise BadInput(no_such_box_text(rules, key))
    box = key
    return box, _one_of(rules.possible_points(box), points, box_label(rules, box))


def _one_of(possible: list[int], points: int, label: str) -> int:
    if as_int(points) not in possible:
        raise BadInput(
            _(
                "{box} cannot hold {points}: it holds {choices}.",
                box=label,
                points=points,
                choices=", ".join(map(str, possible)),
            )
        )
    return int(points)
