"""One person's statistics under one rule set."""

from collections.abc import Callable
from dataclasses import replace

from yahtzee_tui.engine.players import checked_name, name_key
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.i18n.words import decimal, level_name, with_default_names
from yahtzee_tui.storage.statistics import HeadToHead, PlayerStatistics
from yahtzee_tui.ui.picture import Line, Span, beside, fit, padded, wrapped
from yahtzee_tui.ui.screens.dialog import Answer, Dialog
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.screens.records.people import PeopleTab
from yahtzee_tui.ui.screens.records.strengths import Strengths
from yahtzee_tui.ui.screens.records.tab import empty
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.chart import Chart
from yahtzee_tui.ui.widgets.columns import Column, tabulated
from yahtzee_tui.ui.widgets.controls import bar, heading
from yahtzee_tui.ui.widgets.field import NameField

_CHARTED_GAMES = 50
_FIGURES_HEIGHT = 7


class PlayersTab(PeopleTab):
    TITLE = N_("Players")
    BY_RULES = True

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._figures: PlayerStatistics | None = None
        self._opponents: list[HeadToHead] = []
        self._totals: list[int] = []
        self._strengths = Strengths(page)

    def load_person(self, name: str, height: int) -> None:
        statistics, rules = self.app.statistics, self.page.rules
        self._figures = statistics.of_player(name, rules)
        self._opponents = statistics.head_to_head(name, rules)
        self._totals = statistics.recent_totals(name, rules, _CHARTED_GAMES)
        self._strengths.follow(statistics.recent_rated_seats(name, rules, _CHARTED_GAMES))

    def work(self) -> None:
        self._strengths.schedule()

    def commands(self) -> dict[str, Callable[[], None]]:
        return {"rename": self.rename}

    def hints(self) -> list[Hint]:
        return [Hint("n", _("rename"), "run('rename')")] if self.people else []

    def person_lines(self, width: int, height: int) -> list[Line]:
        if not self._figures:
            return empty(_("No finished games yet under these rules."), width)
        half = (width - 2) // 2
        top = max(_FIGURES_HEIGHT, min(len(self._opponents) + 1, height // 2))
        figures = [self._figure_lines(self._figures, half), self._opponent_lines(half)]
        chart_height = min(height - top - 2, 16)
        charts = [
            [heading(_("Scores"), half), *Chart(self._totals).lines(half, chart_height)],
            [heading(_("Playing strength"), half), *self._strength_lines(half, chart_height)],
        ]
        return [*_pair(figures, half, top), [], *_pair(charts, half, chart_height + 1)]

    def rename(self) -> None:
        if not self.people:
            return
        old = self.people[self.selected]
        typed = NameField(old)
        question = _("Rename {name} in all games. A name that is in use merges the two.", name=old)
        answers = [
            Answer("", _("Rename"), lambda: self._rename_or_ask(old, checked_name(typed.text))),
            Answer("", _("Cancel")),
        ]
        self.app.push_screen(Dialog(self.page, question, answers, typed))

    def _rename_or_ask(self, old: str, new: str) -> Dialog | None:
        if any(name_key(other) == name_key(new) for other in self.people if other != old):
            question = _("Merge {old} into {new}? This cannot be undone.", old=old, new=new)
            merge = Answer("y", _("Merge"), lambda: self._rename(old, new))
            return Dialog(self.page, question, [Answer("n", _("Cancel")), merge])
        self._rename(old, new)
        return None

    def _rename(self, old: str, new: str) -> None:
        self.app.store.rename(old, new)
        remembered = self.app.settings.players
        seats = (
            replace(seat, name=new) if name_key(named.name) == name_key(old) else seat
            for seat, named in zip(remembered, with_default_names(remembered), strict=True)
        )
        self.app.change_settings(players=tuple(seats))
        keys = [name_key(name) for name in self.app.statistics.people()]
        self.selected = keys.index(name_key(new)) if name_key(new) in keys else 0

    def _figure_lines(self, figures: PlayerStatistics, width: int) -> list[Line]:
        wins = _("{wins} of {contests}", wins=figures.wins, contests=figures.contests)
        rows = [
            (_("Games"), str(figures.games)),
            (_("Wins"), wins if figures.contests else "-"),
            (_("Average"), decimal(figures.average)),
            (_("Best score"), str(figures.best)),
            *[(_("With the bonus"), f"{figures.bonus_rate:.0%}")]
            * bool(self.page.rules.upper_bonus),
            (_("With a Yahtzee"), f"{figures.yahtzee_rate:.0%}"),
        ]
        return [
            heading(self.people[self.selected], width),
            *(
                [Span(padded(label, width - len(value)), Ink.MUTED), Span(value, Ink.STRONG)]
                for label, value in rows
            ),
        ]

    def _opponent_lines(self, width: int) -> list[Line]:
        rows = [
            (
                _("Bot: {level}", level=level_name(other.bot)) if other.bot else other.name,
                f"{other.ahead}-{other.tied}-{other.behind}",
            )
            for other in self._opponents
        ]
        if not rows:
            return [heading(_("Head to head"), width), [Span(_("Solo games only."), Ink.MUTED)]]
        lines = tabulated([Column("", stretches=True), Column("", "right")], rows, width)
        return [heading(_("Won-tied-lost against"), width), *lines[1:]]

    def _strength_lines(self, width: int, height: int) -> list[Line]:
        if not self._strengths.done:
            waiting = [Span(_("Working it out..."), Ink.ADVICE)]
            return [waiting, bar(self._strengths.progress, width, Ink.ADVICE)]
        if values := self._strengths.values:
            return Chart(values).lines(width, height)
        return wrapped(_("Not measured with tips or real dice."), width, Ink.MUTED)


def _pair(blocks: list[list[Line]], width: int, height: int) -> list[Line]:
    blank: list[Line] = [[]] * height
    return beside(
        [[fit(line, width) for line in (block + blank)[:height]] for block in blocks], "  "
    )
