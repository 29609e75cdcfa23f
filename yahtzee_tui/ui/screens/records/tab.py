"""What the tabs of the records share."""

from collections.abc import Callable
from typing import ClassVar

from yahtzee_tui.ui.picture import Line, wrapped
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.bars import Hint


class Tab:
    """`load` reads what `lines` then draws. A tab with a list has `count` rows to select from."""

    TITLE: ClassVar[str]
    BY_RULES: ClassVar[bool] = False

    def __init__(self, page: Page) -> None:
        self.page = page
        self.app = page.app
        self.selected = self.count = 0

    def load(self, height: int) -> None:
        raise NotImplementedError

    def lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def work(self) -> None:
        """Start whatever is still to be done in the background."""

    def commands(self) -> dict[str, Callable[[], None]]:
        """What the action `run(name)` does on this tab."""
        return {}

    def hints(self) -> list[Hint]:
        return []

    def select(self, index: int) -> None:
        self.selected = max(0, min(index, self.count - 1))

    def first_on_page(self, rows: int) -> int:
        """Lists turn a page at a time, so that a row stays under the mouse when it is selected."""
        return self.selected - self.selected % rows


def empty(text: str, width: int) -> list[Line]:
    return [[], *wrapped(text, width, Ink.MUTED)]
