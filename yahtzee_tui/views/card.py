"""The scorecard: what each row is called, and what a player has in it."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from yahtzee_tui.engine import UPPER_BOXES, YAHTZEE, Box, Card, Game, RuleSet
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import current_language
from yahtzee_tui.play import actions
from yahtzee_tui.views.offers import Viewpoint
from yahtzee_tui.views.rule_words import how_it_scores, yahtzee_bonus_in_brief
from yahtzee_tui.views.words import box_label

Kind = Literal["box", "upper_sum", "pace", "upper_bonus", "yahtzee_bonus", "head_start", "total"]


class Row(Struct, frozen=True):
    kind: Kind
    label: str
    how: str = ""
    box: Box | None = None
    upper: bool = False


class Cell(Struct, frozen=True, omit_defaults=True):
    text: str = ""
    """Empty where there is nothing yet."""
    tone: Literal["plain", "muted", "good", "bad", "strong"] = "plain"
    meaning: str = ""
    """What the figure says, for whoever asks."""


class Column(Struct, frozen=True):
    cells: tuple[Cell, ...]
    """One for each row."""
    writable: tuple[Box, ...] = ()
    """The open cells that the viewer may fill from real dice, with `Write`."""
    correctable: tuple[Box, ...] = ()


class Scorecard(Struct, frozen=True):
    """Its rows add up to its totals. The columns are by seat."""

    rows: tuple[Row, ...]
    columns: tuple[Column, ...]


def scorecard(game: Game, viewpoint: Viewpoint | None = None) -> Scorecard:
    """Given its table's viewpoint, it also says which cells can be written or corrected."""
    rows = rows_of(game.rules, head_starts=any(card.head_start for card in game.cards))
    columns = []
    for seat, card in enumerate(game.cards):
        cells = tuple(cell(card, row) for row in rows)
        if viewpoint and game.setup.real_dice:
            writable = (box for box in card.open_boxes if viewpoint.may(actions.Write(seat, box)))
            correctable = (box for box in card.filled if may_correct(viewpoint, seat, box))
            columns.append(Column(cells, tuple(writable), tuple(correctable)))
        else:
            columns.append(Column(cells))
    return Scorecard(rows, tuple(columns))


def may_correct(viewpoint: Viewpoint, seat: int, box: Box) -> bool:
    return viewpoint.may(actions.Correct(seat, box, actions.Write(seat, box)))


def rows_of(rules: RuleSet, head_starts: bool = False) -> tuple[Row, ...]:
    return _rows(rules, head_starts, current_language())


@lru_cache(maxsize=32)
def _rows(rules: RuleSet, head_starts: bool, _language: str) -> tuple[Row, ...]:
    def boxes(keys: tuple[Box, ...]) -> list[Row]:
        return [
            Row("box", box_label(rules, box), how_it_scores(rules, box), box, box in UPPER_BOXES)
            for box in keys
        ]

    rows, target = boxes(UPPER_BOXES), rules.upper_target
    if rules.upper_bonus:
        towards = _("Towards {target}", target=target)
        bonus = _("Bonus {points}", points=rules.upper_bonus)
        rows += [
            Row("upper_sum", towards, _("The six boxes above"), upper=True),
            Row("pace", _("Pace"), _("Towards the bonus"), upper=True),
            Row("upper_bonus", bonus, _("For {target} or more", target=target), upper=True),
        ]
    else:
        rows.append(Row("upper_sum", _("Upper sum"), upper=True))
    rows += boxes(rules.lower_boxes)
    if rules.yahtzee_bonus:
        label = _("{box} bonus", box=box_label(rules, YAHTZEE))
        rows.append(Row("yahtzee_bonus", label, yahtzee_bonus_in_brief(rules)))
    if head_starts:
        rows.append(Row("head_start", _("Head start")))
    return (*rows, Row("total", _("Total")))


def cell(card: Card, row: Row) -> Cell:
    match row.kind:
        case "box":
            return Cell(str(card.filled.get(row.box or "", "")))
        case "upper_sum":
            return Cell(str(card.upper_sum), "muted", _sum_text(card))
        case "pace":
            return _pace(card)
        case "upper_bonus" if card.upper_bonus:
            return Cell(str(card.upper_bonus), "good", _sum_text(card))
        case "upper_bonus":
            return Cell("0" if card.bonus_out_of_reach else "", "muted", _sum_text(card))
        case "yahtzee_bonus":
            return Cell(str(card.yahtzee_bonus), "good") if card.yahtzee_bonus else Cell()
        case "head_start":
            return Cell(str(card.head_start)) if card.head_start else Cell()
        case "total":
            return Cell(str(card.total), "strong")


def _sum_text(card: Card) -> str:
    rules = card.rules
    values = {"sum": card.upper_sum, "bonus": rules.upper_bonus}
    if card.upper_bonus:
        return _("The upper boxes add up to {sum}, which earns the bonus of {bonus}.", **values)
    if not rules.upper_bonus:
        return ""
    return _(
        "The upper boxes add up to {sum}. At {target} they earn a bonus of {bonus}.",
        target=rules.upper_target,
        **values,
    )


def _pace(card: Card) -> Cell:
    if card.upper_bonus:
        return Cell("✓", "good", _("Pace: the bonus is earned."))
    if card.bonus_out_of_reach:
        return Cell("×", "muted", _("Pace: the bonus is out of reach."))
    if card.pace > 0:
        meaning = _("Pace: {points} ahead of what just makes the bonus.", points=card.pace)
        return Cell(f"▲{card.pace}", "good", meaning)
    if card.pace < 0:
        meaning = _("Pace: {points} behind what just makes the bonus.", points=-card.pace)
        return Cell(f"▼{-card.pace}", "bad", meaning)
    return Cell("=", "muted", _("Pace: level with what just makes the bonus."))
