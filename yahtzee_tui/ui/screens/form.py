"""What the pages of controls share."""

from pathlib import Path
from typing import ClassVar

from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Input

from yahtzee_tui.i18n import N_, _
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.widgets.bars import Hint


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    """As high as its controls. If they do not fit, it scrolls to the one with the focus."""


class FormPage(Page):
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    BINDINGS: ClassVar = [
        Binding("down", "app.focus_next", N_("next"), key_display="↑↓", tooltip=N_("Next control")),
        Binding("up", "app.focus_previous"),
    ]

    def enter_hint(self) -> Hint:
        return Hint("enter", _("play"), "play")

    def hints(self) -> list[Hint]:
        if not isinstance(self.focused, Input):
            return super().hints()
        return [  # in a field, letters are text
            self.enter_hint(),
            Hint("tab", _("next"), "app.focus_next"),
            Hint("esc", _("back"), "back"),
            Hint("F1", _("help"), "help"),
        ]
