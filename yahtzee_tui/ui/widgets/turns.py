"""The list of a game's latest turns."""

from yahtzee_tui.engine import Game, Turn
from yahtzee_tui.engine.dice import five_alike
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.words import box_label, dice_text
from yahtzee_tui.ui.picture import Line, inked, padded
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.columns import Column, tabulated

_LEAST_HEIGHT = 3


def recent_turns(game: Game, width: int, height: int) -> list[Line]:
    """Latest first, under headings; or nothing, where too few would fit."""
    if height < _LEAST_HEIGHT or not game.turns:
        return []
    columns = [
        Column(_("Round"), "right"),
        Column(_("Player"), stretches=True),
        Column(_("Dice")),
        Column(_("Box")),
        Column(_("Points"), "right"),
    ]
    turns = game.turns[::-1][: height - 1]
    rows = [
        (
            str(turn.round),
            game.players[turn.seat].name,
            dice_text(tuple(sorted(turn.dice))),
            padded(box_label(game.rules, turn.box), 14),
            "+".join(
                map(str, [turn.points, *filter(None, (turn.yahtzee_bonus, turn.upper_bonus))])
            ),
        )
        for turn in turns
    ]
    titles, *lines = tabulated(columns, rows, width)
    coloured = (inked(line, turn_ink(turn)) for line, turn in zip(lines, turns, strict=True))
    return [inked(titles, Ink.BAR), *coloured]


def turn_ink(turn: Turn) -> Ink:
    special = turn.yahtzee_bonus or turn.upper_bonus or five_alike(turn.dice)
    return Ink.ACCENT if special else Ink.MUTED
