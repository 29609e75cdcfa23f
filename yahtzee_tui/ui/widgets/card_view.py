"""What a scorecard is to show: whose cards, with which dice, and what stands in each cell."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from yahtzee_tui.engine import Box, Card, Dice, Game, RuleSet
from yahtzee_tui.i18n.catalogue import current_language
from yahtzee_tui.ui.players import player_class
from yahtzee_tui.ui.widgets import card_rows
from yahtzee_tui.ui.widgets.card_rows import Row
from yahtzee_tui.ui.widgets.lines import Span


@dataclass(frozen=True)
class CardView:
    """The column of `seat` stands out, and shows what `dice` would score."""

    names: tuple[str, ...]
    cards: tuple[Card, ...]
    seat: int | None = None
    dice: Dice = ()
    cursor: Box | None = None
    advised: Box | None = None
    fresh: frozenset[tuple[int, Box]] = frozenset()
    """The cells that were just filled."""
    live: bool = False
    """Whether rows light up under the mouse."""
    with_pace: bool = True
    with_lower_sum: bool = False

    @classmethod
    def of(cls, game: Game) -> "CardView":
        return cls(tuple(player.name for player in game.players), game.cards)

    @property
    def sections(self) -> tuple[tuple[Row, ...], ...]:
        return _sections(
            self.cards[0].rules, self.with_pace, self.with_lower_sum, current_language()
        )

    @cached_property
    def offers(self) -> dict[Box, int]:
        return self.cards[self.seat or 0].legal_points(self.dice) if self.dice else {}

    def cell(self, row: Row, seat: int) -> Span:
        """What the dice would add there, or else what the card has."""
        card = self.cards[seat]
        if seat == self.seat and self.dice:
            if row.box in self.offers:
                points = self.offers[row.box]
                return Span(f"+{points}", "good strong" if points else "muted")
            if row.value is card_rows.yahtzee_bonus and (bonus := card.bonus_for(self.dice)):
                return Span(f"+{bonus}", "good strong")
        if (seat, row.box) in self.fresh:
            return Span(row.value(card).text, f"strong {player_class(seat)}")
        return row.value(card)


@lru_cache(maxsize=8)
def _sections(
    rules: RuleSet, with_pace: bool, with_sum: bool, _language: str
) -> tuple[tuple[Row, ...], ...]:
    upper = card_rows.upper_rows(rules, with_pace)
    lower = card_rows.lower_rows(rules, with_sum)
    return tuple(upper), tuple(lower), (card_rows.total_row(),)
