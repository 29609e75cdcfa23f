"""Renaming a person in all games."""

from dataclasses import replace

from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Input, Static

from yahtzee_tui.engine import BadPlayers
from yahtzee_tui.engine.players import MAX_NAME_LENGTH, checked_name, name_key
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.refusals import seating_text
from yahtzee_tui.i18n.words import with_default_names
from yahtzee_tui.ui.screens.dialog import Answer, Dialog, Question
from yahtzee_tui.ui.shell import Shell
from yahtzee_tui.ui.widgets.button import Button
from yahtzee_tui.ui.widgets.controls import NameInput


class RenameDialog(Dialog[str]):
    """Closes with the new name. One that is in use is asked about first."""

    def __init__(self, old: str, people: list[str]) -> None:
        super().__init__()
        self._old = old
        self._taken = {name_key(name) for name in people} - {name_key(old)}

    def compose_body(self) -> ComposeResult:
        text = _(
            "Rename {name} in all games. A name that is in use merges the two.", name=self._old
        )
        yield Static(Content(text), classes="question")
        yield NameInput(self._old, MAX_NAME_LENGTH)
        yield Static(classes="bad")
        buttons = Button(_("Rename"), "rename", primary=True), Button(_("Cancel"), "dismiss")
        yield HorizontalGroup(*buttons, classes="buttons")

    @on(Input.Submitted)
    def action_rename(self) -> None:
        try:
            new = checked_name(self.query_one(Input).value)
        except BadPlayers as error:
            self.query_one(".bad", Static).update(Content(seating_text(error)))
            return
        if name_key(new) not in self._taken:
            self.dismiss(new)
            return
        text = _("Merge {old} into {new}? This cannot be undone.", old=self._old, new=new)
        answers = [Answer("n", _("Cancel"), ""), Answer("y", _("Merge"), new)]
        self.app.push_screen(Question(text, answers), self._close_with)

    def _close_with(self, name: str | None) -> None:
        self.dismiss(name or None)


def rename(app: Shell, old: str, new: str) -> None:
    """In the stored games, and among the remembered players."""
    app.store.rename(old, new)
    remembered = app.settings.players
    seats = (
        replace(seat, name=new) if name_key(named.name) == name_key(old) and not seat.bot else seat
        for seat, named in zip(remembered, with_default_names(remembered), strict=True)
    )
    app.change_settings(players=tuple(seats))
