"""One person's statistics under one rule set."""

import asyncio
from contextlib import suppress
from functools import partial

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Container, VerticalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play.names import level_name
from yahtzee_tui.storage.errors import StorageError
from yahtzee_tui.storage.statistics import PlayerStatistics, RatedSeat
from yahtzee_tui.ui.screens.records.tab import RecordsTab, remark
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.chart import Chart, Curve, Plot
from yahtzee_tui.ui.widgets.lines import fitted
from yahtzee_tui.ui.widgets.waiting import SolutionWait, progress_line
from yahtzee_tui.views.words import decimal

_CHARTED_GAMES = 50
_MOST_OPPONENTS = 6


class LabelledValues(Widget):
    """Labels at the left, and their values at the right."""

    def __init__(self, rows: list[tuple[str, str]]) -> None:
        super().__init__()
        self._rows = rows
        self.styles.height = len(rows)

    def render(self) -> Content:
        return Content("\n").join(
            Content.assemble(
                (fitted(label, self.size.width - cell_len(value) - 1), "$text-muted"),
                (f" {value}", "bold"),
            )
            for label, value in self._rows
        )


class PlayerTab(RecordsTab):
    TITLE = N_("Players")
    BY_RULES = BY_PERSON = True

    def compose_tab(self) -> ComposeResult:
        name, rules = self.subject.name, self.subject.rules
        if not (figures := self.statistics.of_player(name, rules)):
            yield remark(
                _("No finished games yet under these rules.")
                if name
                else _("Nobody has played yet.")
            )
            return
        totals = self.statistics.recent_totals(name, rules, _CHARTED_GAMES)
        seats = self.statistics.recent_rated_seats(name, rules, _CHARTED_GAMES)
        strength = _panel(_("Playing strength"), Static(classes="muted"))
        yield Container(
            _panel(name, LabelledValues(self._figure_rows(figures))),
            self._opponents(),
            _panel(_("Scores"), Chart(Plot([Curve(totals)]))),
            strength,
            id="panels",
        )
        self.call_after_refresh(self.run_worker, partial(self._show_strengths, seats, strength))

    def hints(self) -> list[Hint]:
        return [Hint("n", _("rename"), "rename")] if self.subject.name else []

    def _figure_rows(self, figures: PlayerStatistics) -> list[tuple[str, str]]:
        wins = _("{wins} of {contests}", wins=figures.wins, contests=figures.contests)
        rows = [
            (_("Games"), str(figures.games)),
            (_("Wins"), wins if figures.contests else "-"),
            (_("Average"), decimal(figures.average)),
            (_("Best score"), str(figures.best)),
        ]
        if self.subject.rules.upper_bonus:
            rows.append((_("With the bonus"), f"{figures.bonus_rate:.0%}"))
        return [*rows, (_("With a Yahtzee"), f"{figures.yahtzee_rate:.0%}")]

    def _opponents(self) -> Widget:
        rows = [
            (
                _("Computer: {level}", level=level_name(other.bot)) if other.bot else other.name,
                f"{other.ahead}-{other.tied}-{other.behind}",
            )
            for other in self.statistics.head_to_head(self.subject.name, self.subject.rules)
        ]
        if not rows:
            return _panel(_("Head to head"), remark(_("Solo games only.")))
        return _panel(_("Won-tied-lost against"), LabelledValues(rows[:_MOST_OPPONENTS]))

    async def _show_strengths(self, seats: list[RatedSeat], panel: Widget) -> None:
        status, strengths = panel.query_one(Static), []
        if any(seat.strength is None for seat in seats):
            await panel.mount(SolutionWait(self.subject.rules))
        for done, seat in enumerate(seats):
            strength = seat.strength
            if strength is None:
                status.update(progress_line(_("Working it out...") + "\n", done / len(seats)))
                strength = await self._analysed(seat)
            if strength is not None:
                strengths.append(strength)
        if strengths:
            status.display = False
            await panel.mount(Chart(Plot([Curve(strengths, "good")])))
        else:
            status.update(Content(_("Not measured with tips or real dice.")))

    async def _analysed(self, seat: RatedSeat) -> float | None:
        """A game is analysed once, and its strengths are then stored."""
        solution = await self.page.app.solutions.get(self.subject.rules)

        from yahtzee_tui.coach.race import fair_review  # NumPy has been loaded by now

        strength = None
        with suppress(StorageError):
            saved = self.store.load(seat.game_id)
            if saved.record.game.finished:
                reviews = await asyncio.to_thread(fair_review, solution, saved.record.game)
                strength = reviews[seat.seat].strength
                self.statistics.keep_strengths(saved, [each.strength for each in reviews])
        return strength


def _panel(title: str, content: Widget) -> Widget:
    panel = VerticalGroup(content, classes="panel")
    panel.border_title = Content(title)
    return panel
