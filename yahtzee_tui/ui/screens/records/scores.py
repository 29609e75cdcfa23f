"""The high scores of one rule set."""

from yahtzee_tui.i18n import N_, _
from yahtzee_tui.i18n.words import day_text
from yahtzee_tui.storage.statistics import HighScore
from yahtzee_tui.ui.picture import Line, Span, inked, wrapped
from yahtzee_tui.ui.screens.records.tab import Tab, empty
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.columns import Column, tabulated

_OTHER_LINES = 4
_TABLE_WIDTH = 48


class ScoresTab(Tab):
    TITLE = N_("High scores")
    BY_RULES = True

    _scores: tuple[HighScore, ...] = ()

    def load(self, height: int) -> None:
        self._scores = tuple(
            self.app.statistics.high_scores(self.page.rules, height - _OTHER_LINES)
        )

    def lines(self, width: int, height: int) -> list[Line]:
        left_out = _(
            "Left out: computer players, players who saw a tip, and games with real dice, "
            "a chosen seed or a replayed daily."
        )
        note = [[], *wrapped(left_out, width, Ink.MUTED)]
        if not self._scores:
            return empty(_("No high scores yet under these rules."), width) + note
        totals = [score.total for score in self._scores]
        columns = [
            Column("", "right"),
            Column(_("Points"), "right"),
            Column(_("Player"), stretches=True),
            Column(_("Date")),
        ]
        rows = [
            (
                f"{totals.index(score.total) + 1}.",
                str(score.total),
                score.name,
                day_text(score.played),
            )
            for score in self._scores
        ]
        titles, *lines = tabulated(columns, rows, _TABLE_WIDTH)
        longest = (width - _TABLE_WIDTH - 1) / max(1, totals[0])
        for line, total in zip(lines, totals, strict=True):
            line.append(Span(" " + "━" * round(total * longest), Ink.FAINT))
        best = totals.count(totals[0])
        return [titles, *(inked(line, Ink.ACCENT) for line in lines[:best]), *lines[best:], *note]
