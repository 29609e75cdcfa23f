"""How often each face has come up, for whoever suspects the dice."""

from yahtzee_tui.i18n import N_, _
from yahtzee_tui.i18n.words import decimal
from yahtzee_tui.ui.picture import Line, Span, wrapped
from yahtzee_tui.ui.screens.records.tab import Tab, empty
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.controls import bar

_FIGURES_WIDTH = 24


class FacesTab(Tab):
    TITLE = N_("Dice")

    _counts: tuple[tuple[int, int], ...] = ()

    def load(self, height: int) -> None:
        self._counts = tuple(self.app.statistics.faces_rolled().items())

    def lines(self, width: int, height: int) -> list[Line]:
        counts = dict(self._counts)
        rolled = sum(counts.values())
        if not rolled:
            return empty(_("No dice have been rolled yet."), width)
        fair = 1 / len(counts)
        usual_gap = 2 * (fair * (1 - fair) / rolled) ** 0.5  # two standard deviations
        explanation = _(
            "Dice rolled by the program: {count}. Held and real dice are not counted. With fair "
            "dice, a face lands between {low}% and {high}% about 19 times in 20.",
            count=rolled,
            low=decimal(100 * max(0, fair - usual_gap)),
            high=decimal(100 * (fair + usual_gap)),
        )
        lines: list[Line] = []
        for face, count in counts.items():
            share = f"{decimal(100 * count / rolled)}%"
            figures = [Span(f" {face} ", Ink.DIE | Ink.STRONG), Span(f" {count:8} {share:>7}  ")]
            length = count / max(counts.values())
            lines += [[*figures, *bar(length, width - _FIGURES_WIDTH, Ink.ADVICE)], []]
        return [*lines, *wrapped(explanation, width, Ink.MUTED)]
