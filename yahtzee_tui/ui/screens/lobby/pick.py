"""The lobby's question of which one."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList, Static

from yahtzee_tui.ui.screens.dialog import Dialog

Value = TypeVar("Value")


class Pick(Dialog[Value]):
    BINDINGS: ClassVar = [Binding("space", "pick")]

    def __init__(self, title: str, choices: Sequence[tuple[str, Value]], first: int = 0) -> None:
        super().__init__()
        self._title, self._choices, self._first = title, choices, first

    def compose_body(self) -> ComposeResult:
        yield Static(Content(self._title), classes="title")
        options = OptionList(*(Content(label) for label, _value in self._choices), compact=True)
        options.highlighted = self._first
        yield options

    def action_pick(self) -> None:
        self.query_one(OptionList).action_select()

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.dismiss(self._choices[message.option_index][1])
