"""One person's daily games, and their streak."""

from datetime import date

from yahtzee_tui.engine.players import name_key
from yahtzee_tui.i18n import N_, _, ngettext
from yahtzee_tui.play.daily import streak, today
from yahtzee_tui.ui.picture import Line, Span
from yahtzee_tui.ui.screens.records.people import PeopleTab
from yahtzee_tui.ui.screens.records.tab import empty
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.controls import bar

_FIGURES_WIDTH = 17


class DailyTab(PeopleTab):
    TITLE = N_("Daily")

    _totals: tuple[tuple[date, int], ...] = ()

    def names(self) -> list[str]:
        everyone = [*self.app.store.daily_players(), *super().names()]
        return list({name_key(name): name for name in everyone}.values())

    def load_person(self, name: str, height: int) -> None:
        self._totals = tuple(self.app.statistics.daily_totals(name).items())

    def person_lines(self, width: int, height: int) -> list[Line]:
        if not self._totals:
            return empty(_("No daily game finished yet. The menu has one each day."), width)
        totals = dict(self._totals)
        days, best = streak(totals, today()), max(1, *totals.values())
        return [
            [Span(ngettext("Streak: {count} day.", "Streak: {count} days.", days), Ink.ACCENT)],
            [],
            *(
                [Span(f"{day} {total:4}  "), *bar(total / best, width - _FIGURES_WIDTH, Ink.ADVICE)]
                for day, total in self._totals[: height - 2]
            ),
        ]
