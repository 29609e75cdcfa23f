"""Writing a turn of real dice in a cell, and correcting one."""

from contextlib import suppress
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.reactive import reactive
from textual.widgets import Input, Select, Static

from yahtzee_tui.engine import IllegalMove
from yahtzee_tui.i18n import _, say
from yahtzee_tui.play.actions import Action
from yahtzee_tui.ui.screens.dialog import Dialog, press
from yahtzee_tui.ui.themes import coloured
from yahtzee_tui.ui.widgets.controls import Button, Chooser
from yahtzee_tui.views.entry import EntryView, Place, entry_view, typed_button
from yahtzee_tui.views.offers import Viewpoint


class _Digits(Input):
    """Letters are left to the dialog."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character is not None and character in "0123456789 ,-"


class _Values(VerticalGroup):
    """All that the box can get, for the mouse."""

    view: reactive[EntryView | None] = reactive(None, recompose=True)

    def compose(self) -> ComposeResult:
        assert self.view
        labels = [each.label for each in self.view.values]
        labels += [f"5×{each.label}" for each in self.view.five_alike]
        buttons = [Button(text, f"pick({at})", focusable=False) for at, text in enumerate(labels)]
        yield Grid(*buttons[: len(self.view.values)])
        if self.view.five_alike:
            yield Static(Content(_("Five alike? Type all five, or click:")), classes="muted apart")
            yield Grid(*buttons[len(self.view.values) :])


class EntryDialog(Dialog[Action]):
    """A line under the field says what Enter would write, so that nothing is recorded unseen."""

    CSS_PATH = Dialog.STYLES / "results.tcss"
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar = [Binding("y", "made", priority=True)]

    def __init__(self, viewpoint: Viewpoint, cell: Place) -> None:
        """Raises IllegalMove unless the viewer may write in that cell."""
        self._view = entry_view(viewpoint, cell)
        super().__init__()
        self._viewpoint, self._cell, self._to = viewpoint, cell, cell

    def compose_body(self) -> ComposeResult:
        view = self._view
        self._heading, self._meaning = Static(self._title()), Static()
        self._field = _Digits(view.text, _("The points, or the five faces"), max_length=20)
        self._field.restrict = r"[\d ,-]*"
        self._values = _Values()
        self._values.set_reactive(_Values.view, view)
        yield from (self._heading, self._field, self._meaning, self._values)
        if view.boxes:
            yield Static(Content(_("Or move it:")), classes="muted apart")
            yield Chooser(view.boxes, self._cell.box)
            if len(view.seats) > 1:
                yield Chooser(view.seats, self._cell.seat)
            with HorizontalGroup(classes="buttons apart"):
                yield Button(_("OK"), "submit", primary=True)
                if view.erase:
                    yield Button(view.erase.label, "erase")

    @on(Input.Changed)
    def _show_meaning(self) -> None:
        meaning = ""
        with suppress(IllegalMove):  # it may be only half typed
            meaning = typed_button(self._viewpoint, self._field.value, self._cell, self._to).label
        self._say(self._view.problem or meaning, "bad" if self._view.problem else "advice")

    def on_select_changed(self, message: Select.Changed) -> None:
        if isinstance(message.value, str):
            self._to = self._to._replace(box=message.value)
        elif isinstance(message.value, int):
            self._to = self._to._replace(seat=message.value)
        self._view = self._values.view = entry_view(self._viewpoint, self._cell, self._to)
        self._heading.update(self._title())
        self._show_meaning()

    @on(Input.Submitted)
    def action_submit(self) -> None:
        try:
            button = typed_button(self._viewpoint, self._field.value, self._cell, self._to)
        except IllegalMove as refusal:
            self._say(say(refusal), "bad")
            self._field.focus().select_all()
        else:
            press(self.app, button, self.dismiss)

    def action_pick(self, number: int) -> None:
        for button in (self._view.values + self._view.five_alike)[number : number + 1]:
            press(self.app, button, self.dismiss)

    def action_made(self) -> None:
        """For a box that is either made or crossed out."""
        if len(self._view.values) == 2:
            self.action_pick(1)

    def action_erase(self) -> None:
        if self._view.erase:
            press(self.app, self._view.erase, self.dismiss)

    def _title(self) -> Content:
        view = self._view
        return Content.assemble(coloured(view.name, view.colour), " · ", (view.label, "bold"))

    def _say(self, text: str, look: str) -> None:
        self._meaning.update(Content(text))
        self._meaning.set_classes(look)
