"""Where things go on the screens that show a card: the board, the results and the review."""

from dataclasses import dataclass

from textual.geometry import Region, Size

from yahtzee_tui.engine import RuleSet
from yahtzee_tui.ui.picture import Picture
from yahtzee_tui.ui.widgets.card import CardView, halves_height
from yahtzee_tui.ui.widgets.dice import DieSize

SMALLEST = Size(80, 24)
TOP = 2  # below the top bar, and the line for a warning

_LARGE = Size(120, 40)
_TALLEST = 46
_WIDEST_STACK = 134
_PANEL_HEIGHT = {DieSize.MEDIUM: 12, DieSize.LARGE: 19}
_PANEL_WIDTH = 74
_ALL_BUT_COLUMNS = _PANEL_WIDTH + 22  # with the margins and the card's labels
_NARROWEST_COLUMN = 7
_WIDEST_COLUMN = 16
_HOW_IT_SCORES_WIDTH = 30


@dataclass(frozen=True)
class Layout:
    """A panel above the card's two halves; or, where there is room, beside its one column."""

    side_by_side: bool
    die_size: DieSize
    panel: Region
    card: Region
    rest: Region
    """What is left below the card's halves."""

    @classmethod
    def of(cls, screen: Size, rules: RuleSet, players: int) -> "Layout":
        large = screen.width >= _LARGE.width and screen.height >= _LARGE.height
        die_size = DieSize.LARGE if large else DieSize.MEDIUM
        if large and screen.width >= _ALL_BUT_COLUMNS + players * _NARROWEST_COLUMN:
            widest = _ALL_BUT_COLUMNS + _HOW_IT_SCORES_WIDTH + players * _WIDEST_COLUMN
            whole = _centred(screen, widest).shrink((0, 1, 1, 1))
            panel, card = whole.split_vertical(_PANEL_WIDTH)
            return cls(True, die_size, panel, card.shrink((0, 0, 0, 2)), Region())
        whole, card_height = _centred(screen, _WIDEST_STACK), halves_height(rules)
        panel_height = min(_PANEL_HEIGHT[die_size], whole.height - card_height)
        panel, below = whole.split_horizontal(panel_height)
        card, rest = below.split_horizontal(card_height)
        return cls(False, die_size, panel.shrink((0, 1, 0, 1)), card, rest.shrink((1, 1, 0, 1)))

    def put_card(self, picture: Picture, view: CardView) -> None:
        x, y, width, height = self.card
        picture.put(
            x, y, *(view.column(width, height) if self.side_by_side else view.halves(width))
        )


def _centred(screen: Size, widest: int) -> Region:
    room = screen.height - TOP - 1
    width, height = min(screen.width, widest), min(room, _TALLEST)
    return Region((screen.width - width) // 2, TOP + (room - height) // 2, width, height)
