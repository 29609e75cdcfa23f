"""A game's latest turns."""

from typing import ClassVar

from textual.reactive import var

from yahtzee_tui.engine import Game, Turn
from yahtzee_tui.i18n import _
from yahtzee_tui.ui.players import PLAYER_CLASSES, player_class
from yahtzee_tui.ui.widgets.lines import Line, LineWidget, Span, fitted
from yahtzee_tui.views.words import box_label, dice_text

_ROUND, _DICE, _BOX, _POINTS = 7, 12, 16, 9


class TurnLog(LineWidget):
    """Latest first, as many as fit."""

    COMPONENT_CLASSES: ClassVar = {"key", "muted", "faint", "ruled", *PLAYER_CLASSES}

    game: var[Game | None] = var(None)

    def watch_game(self, before: Game | None, after: Game) -> None:
        if not (before and before.turns == after.turns and before.players == after.players):
            self.redraw()

    def draw(self) -> list[Line]:
        if not (self.game and self.game.turns):
            return []
        titles = [_("Round"), _("Player"), _("Dice"), _("Box"), _("Points")]
        return [
            self._line([Span(title, "muted") for title in titles]),
            [Span("─" * self.size.width, "ruled")],
            *(
                self._line(_cells(self.game, turn))
                for turn in self.game.turns[::-1][: self.size.height]
            ),
        ]

    def _line(self, cells: Line) -> Line:
        *texts, points = cells
        widths = _ROUND, self.size.width - _ROUND - _DICE - _BOX - _POINTS, _DICE, _BOX
        return [
            *(
                Span(fitted(cell.text, width), cell.classes)
                for cell, width in zip(texts, widths, strict=True)
            ),
            Span(fitted(points.text, _POINTS, "right"), points.classes),
        ]


def _cells(game: Game, turn: Turn) -> Line:
    bonuses = [bonus for bonus in (turn.yahtzee_bonus, turn.upper_bonus) if bonus]
    look = "key" if bonuses or turn.five_alike else "muted"
    return [
        Span(str(turn.round), "faint"),
        Span(game.players[turn.seat].name, player_class(turn.seat)),
        Span(dice_text(tuple(sorted(turn.dice))), look),
        Span(box_label(game.rules, turn.box), look),
        Span("+".join(map(str, [turn.points, *bonuses])), look),
    ]
