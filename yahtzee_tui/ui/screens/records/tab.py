"""What the tabs of the records share."""

from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from yahtzee_tui.engine import RuleSet
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.widgets.bars import Hint

WIDEST = 124
_MARGINS = 4


@dataclass
class Subject:
    """What is chosen: the rules, the person, and the place in the list of games."""

    rules: RuleSet
    name: str = ""
    game_index: int = 0


class RecordsTab(VerticalScroll, can_focus=False):
    """It reads the store as it composes, and is made anew for another subject."""

    TITLE: ClassVar[str]
    BY_RULES: ClassVar[bool] = False
    BY_PERSON: ClassVar[bool] = False

    def __init__(self, page: Page, subject: Subject) -> None:
        super().__init__()
        self.page, self.subject = page, subject
        self.statistics, self.store = page.app.statistics, page.app.store

    def compose_tab(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self.page.storage_faults():
            yield from self.compose_tab()

    @property
    def room(self) -> int:
        """The width for a line of text."""
        return min(self.app.size.width, WIDEST) - _MARGINS

    def hints(self) -> list[Hint]:
        return []

    def move(self, step: int) -> None:
        self.scroll_relative(y=step, animate=False)


def remark(text: str) -> Static:
    return Static(Content(text), classes="muted remark")
