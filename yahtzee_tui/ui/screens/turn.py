"""What the board and practice share: dice to hold, and a card on which to choose a box."""

from string import ascii_lowercase
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.content import Content
from textual.widgets import Static

from yahtzee_tui.engine import UPPER_BOXES, Box, IllegalMove, Position
from yahtzee_tui.engine.dice import DICE_COUNT, FACES
from yahtzee_tui.engine.errors import NoSuchBox
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.i18n.refusals import refusal_text
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.widgets.button import Button
from yahtzee_tui.ui.widgets.dice import DiceRow
from yahtzee_tui.ui.widgets.scorecard import Scorecard

_LETTERS = ascii_lowercase[: len(Box)]


class TurnScreen(Page):
    """A subclass changes its state in actions, and `redraw` then hands it down to the widgets."""

    BINDINGS: ClassVar = [
        Binding(
            "1",
            "number(1)",
            N_("hold"),
            key_display="1-5",
            tooltip=N_("Hold or release a die; with real dice, type a face"),
        ),
        Binding("space,r", "roll", N_("roll"), tooltip=N_("Roll the dice that are not held")),
        Binding(
            "a",
            "letter(0)",
            N_("box"),
            key_display="a b c…",
            tooltip=N_("Choose a box; the same letter again enters the dice there"),
        ),
        Binding("down", "next_box(1)", N_("Choose a box"), show=False, key_display="↑ ↓ ← →"),
        Binding("up", "next_box(-1)"),
        Binding("left,right", "other_section"),
        Binding("enter", "enter_chosen", N_("Enter the dice in the chosen box"), show=False),
        *(Binding(str(number), f"number({number})") for number in FACES[1:]),
        *(Binding(key, f"letter({index})") for index, key in enumerate(_LETTERS) if index),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.cursor: Box | None = None
        self.notice: Content | None = None
        """The answer to the last action, which stands in for the prompt until the next."""

    def position(self) -> Position:
        """What the player is to decide on. Raises IllegalMove if there is nothing."""
        raise NotImplementedError

    def pick_die(self, position: int) -> None:
        raise NotImplementedError

    def enter(self, box: Box) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError

    def compose_aside(self) -> ComposeResult:
        """One widget with the id "aside", which stands beside the dice."""
        yield Static(id="aside")

    def compose_controls(self) -> ComposeResult:
        self.roll_button = Button("", "roll", primary=True, focusable=False, id="roll")
        self.status = Static(id="status")
        yield self.roll_button
        yield self.status

    def compose_more(self) -> ComposeResult:
        """What stands below the notes."""
        yield from ()

    def compose_body(self) -> ComposeResult:
        self.dice, self.card, self.notes = DiceRow(), Scorecard(), Static(id="notes")
        with Container(id="play"):
            yield self.dice
            yield from self.compose_aside()
            yield Horizontal(*self.compose_controls(), id="controls")
            yield self.notes
            yield from self.compose_more()
            yield self.card

    def before_action(self, action: str) -> bool:
        """Called for each key and click. False drops the action."""
        self.notice = None
        return True

    async def perform(self, action: str, run: "Callable[[], Awaitable[object]]") -> None:
        if self.before_action(action):
            try:
                await run()
            except IllegalMove as error:
                self.refuse(refusal_text(error, self.rules))
        self.redraw()
