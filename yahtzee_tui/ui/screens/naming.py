"""Asking for a player's name."""

from collections.abc import Callable

from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Input, Static

from yahtzee_tui.engine import BadInput
from yahtzee_tui.engine.players import MAX_NAME_LENGTH, checked_name
from yahtzee_tui.i18n import _, say
from yahtzee_tui.ui.screens.dialog import Dialog
from yahtzee_tui.ui.widgets.controls import Button, NameInput


class NameDialog(Dialog[str]):
    """Closes with a clean name. It stays open for one at which `check` raises BadInput."""

    def __init__(
        self, prompt: str, offered: str, check: Callable[[str], object] = checked_name
    ) -> None:
        super().__init__()
        self._prompt, self._offered, self._check = prompt, offered, check

    def compose_body(self) -> ComposeResult:
        yield Static(Content(self._prompt), classes="question")
        yield NameInput(self._offered, MAX_NAME_LENGTH)
        yield Static(classes="bad")
        with HorizontalGroup(classes="buttons"):
            yield Button(_("OK"), "submit", key="enter", primary=True)
            yield Button(_("Cancel"), "dismiss", key="esc")

    @on(Input.Submitted)
    def action_submit(self) -> None:
        field = self.query_one(Input)
        try:
            name = checked_name(field.value)
            self._check(name)
        except BadInput as error:
            self.query_one(".bad", Static).update(Content(say(error)))
            self.set_focus(field)
        else:
            if self.is_active:
                self.dismiss(name)
