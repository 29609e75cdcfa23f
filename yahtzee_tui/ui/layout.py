"""Where things go on the screens that show a card: the board, the results and the review."""

from dataclasses import dataclass

from textual.geometry import Region

from yahtzee_tui.engine import RuleSet
from yahtzee_tui.ui.picture import Picture
from yahtzee_tui.ui.widgets.card import CardView, halves_height
from yahtzee_tui.ui.widgets.dice import DieSize

SMALLEST = (80, 24)
LARGE = (120, 40)
TOP = 2  # below the top bar, and the line for a warning

_ROOMY_PANEL_HEIGHT = 12
_LARGE_PANEL_WIDTH = 74
_WIDEST = {False: 110, True: 180}


@dataclass(frozen=True)
class Layout:
    """A panel above the card's two halves; or, on a large terminal, beside its one column."""

    large: bool
    panel: Region
    card: Region
    rest: Region
    """What is left below the card's halves."""

    @classmethod
    def of(cls, screen_width: int, screen_height: int, rules: RuleSet) -> "Layout":
        large = screen_width >= LARGE[0] and screen_height >= LARGE[1]
        width = min(screen_width, _WIDEST[large])
        whole = Region((screen_width - width) // 2, TOP, width, screen_height - TOP - 1)
        if large:
            panel, card = whole.shrink((0, 1, 1, 1)).split_vertical(_LARGE_PANEL_WIDTH)
            return cls(large, panel, card.shrink((0, 0, 0, 2)), Region())
        card_height = halves_height(rules)
        panel, below = whole.split_horizontal(min(_ROOMY_PANEL_HEIGHT, whole.height - card_height))
        card, rest = below.split_horizontal(card_height)
        return cls(large, panel.shrink((0, 1, 0, 1)), card, rest.shrink((1, 1, 0, 1)))

    @property
    def die_size(self) -> DieSize:
        return DieSize.LARGE if self.large else DieSize.MEDIUM

    def put_card(self, picture: Picture, view: CardView) -> None:
        x, y, width, height = self.card
        picture.put(x, y, *(view.column(width, height) if self.large else view.halves(width)))
