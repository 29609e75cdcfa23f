"""Choosing one of a list, each with a line about it."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from yahtzee_tui.ui.screens.dialog import Dialog

Value = TypeVar("Value")


class Item(NamedTuple):
    label: str
    about: str = ""
    heading: str = ""
    """It stands above the item, which begins a group."""


class Pick(Dialog[Value]):
    """Closes with the value that was picked. A digit picks the nth."""

    DEFAULT_CSS = """
    Pick OptionList { height: auto; max-height: 60vh; border: none; background: transparent; }
    Pick OptionList:focus { border: none; }
    Pick OptionList { padding: 0; scrollbar-size-vertical: 1; }
    Pick #about { height: 3; margin-top: 1; color: $text-muted; }
    """

    def __init__(self, title: str, items: Mapping[Value, Item], first: Value) -> None:
        super().__init__()
        self._title, self._first = title, str(list(items).index(first))
        self._items = {str(number): each for number, each in enumerate(items.items())}

    def compose_body(self) -> ComposeResult:
        options = []
        for number, (_value, item) in self._items.items():
            if item.heading:
                options.append(Option(Content.styled(item.heading, "bold"), disabled=True))
            options.append(Option(Content(f" {item.label}"), number))
        yield Static(Content(self._title), classes="question")
        yield OptionList(*options)
        yield Static(id="about")

    def on_mount(self) -> None:
        options = self.query_one(OptionList)
        options.highlighted = options.get_option_index(self._first)

    def on_key(self, event: events.Key) -> None:
        if event.key in "123456789" and (picked := self._items.get(str(int(event.key) - 1))):
            event.stop()
            self.dismiss(picked[0])

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        _value, item = self._items[str(message.option_id)]
        self.query_one("#about", Static).update(Content(item.about))

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.dismiss(self._items[str(message.option_id)][0])
