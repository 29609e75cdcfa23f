"""The daily games of the past year, to play."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static

from yahtzee_tui.i18n import _
from yahtzee_tui.play.daily import today
from yahtzee_tui.views.words import points_text

_DAYS = 365


class DaysTab(Vertical):
    @dataclass
    class Chosen(Message):
        day: date

    def __init__(self, totals: Mapping[date, int]) -> None:
        super().__init__()
        self._totals = totals
        self._days = [today() - timedelta(days=back) for back in range(1, _DAYS + 1)]

    def compose(self) -> ComposeResult:
        about = _("Play a past day's dice, outside the streak and the high scores.")
        yield Static(Content(about), classes="muted")
        yield OptionList(*map(self._row, self._days), id="list")

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.post_message(self.Chosen(self._days[message.option_index]))

    def _row(self, day: date) -> Content:
        played = f"  ✓ {points_text(self._totals[day])}" if day in self._totals else ""
        return Content(day.isoformat() + played)
