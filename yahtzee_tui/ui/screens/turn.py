"""What the board and practice share: dice to hold, and a card on which to choose a box."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from string import ascii_lowercase
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.content import Content

from yahtzee_tui.engine import UPPER_BOXES, Box, Dice, IllegalMove, Position
from yahtzee_tui.engine.boxes import BUILT_IN_LABELS
from yahtzee_tui.engine.dice import DICE_COUNT, FACES
from yahtzee_tui.i18n import N_, _, ngettext, say
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.widgets.controls import Button
from yahtzee_tui.ui.widgets.dice import DiceRow, Tray
from yahtzee_tui.ui.widgets.scorecard import Scorecard, box_letter
from yahtzee_tui.ui.widgets.text import Note
from yahtzee_tui.views.rule_words import what_it_needs
from yahtzee_tui.views.words import box_label, dice_text

_LETTERS = ascii_lowercase[: len(BUILT_IN_LABELS)]


class TurnScreen(Page):
    """A subclass changes its state in actions, and `redraw` then hands it down to the widgets."""

    BLANK = True
    CSS_PATH = Path(__file__).parents[1] / "board.tcss"
    # With priority, a key is spared the trip to the screen and back. No widget here takes keys.
    BINDINGS: ClassVar = [
        Binding(
            "1",
            "number(1)",
            N_("hold"),
            key_display="1-5",
            priority=True,
            tooltip=N_("Hold or release a die; with real dice, type a face"),
        ),
        Binding(
            "space,r",
            "roll",
            N_("roll"),
            priority=True,
            tooltip=N_("Roll the dice that are not held"),
        ),
        Binding(
            "a",
            "letter(0)",
            N_("box"),
            key_display="a b c…",
            priority=True,
            tooltip=N_("Choose a box; the same letter again enters the dice there"),
        ),
        Binding("down", "next_box(1)", N_("Choose a box"), show=False, key_display="↑ ↓ ← →"),
        Binding("up", "next_box(-1)"),
        Binding("left,right", "other_section"),
        Binding("enter", "enter_chosen", N_("Enter the dice in the chosen box"), show=False),
        *(Binding(str(number), f"number({number})", priority=True) for number in FACES[1:]),
        *(
            Binding(key, f"letter({index})", priority=True)
            for index, key in enumerate(_LETTERS)
            if index
        ),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._in_action = False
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
        yield Note(id="aside")

    def compose_controls(self) -> ComposeResult:
        self.roll_button = Button("", "roll", primary=True, focusable=False, id="roll")
        self.status = Note(id="status")
        yield self.roll_button
        yield self.status

    def compose_more(self) -> ComposeResult:
        """What stands below the notes."""
        yield from ()

    def compose_body(self) -> ComposeResult:
        self.dice, self.card, self.notes = DiceRow(), Scorecard(), Note(id="notes")
        with Container(id="play"):
            with Container(id="turn"):
                yield self.dice
                yield from self.compose_aside()
                self.controls = Horizontal(*self.compose_controls(), id="controls")
                yield self.controls
                yield self.notes
                yield from self.compose_more()
            yield self.card

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Around each key and click: a refusal becomes the notice, and all is redrawn."""
        self.notice, self._in_action = None, True
        with super().acting():
            try:
                yield
            except IllegalMove as error:
                self.refuse(say(error))
        self._in_action = False
        if self.is_attached:
            self.redraw()

    def redraw_soon(self) -> None:
        """At once; or within an action, when that is done."""
        if not self._in_action:
            self.redraw()

    def say(self, text: Content) -> None:
        """As the notice; or over the screen, if the notes have no room for it."""
        if self.notes.holds(text):
            self.notice = text
        else:
            self.tell(text.plain)

    def refuse(self, text: str) -> None:
        self.say(Content.styled(text, "$text-error"))

    def tray_of(self, faces: Dice, held: frozenset[int]) -> Tray:
        tray = Tray(faces, held)
        return tray.in_order() if self.app.settings.sorted_dice else tray

    def show_button(self, label: str, idle: bool) -> None:
        self.roll_button.label = Content(label)
        self.roll_button.set_class(idle, "-idle")

    def show_status(self, tray: Tray | None, rolls_left: int, assisted: bool = False) -> None:
        """Beside the button: the roll in digits, unless there is none yet, and what is left."""
        narrow, asides = self.size_class == "-narrow", []
        if rolls_left and not narrow:
            asides.append(ngettext("{count} roll left", "{count} rolls left", rolls_left))
        if assisted:
            asides.append(_("assisted") if narrow else _("Assisted: no high score"))
        digits = dice_text(tuple(tray.faces[at] for at in tray.order)) + "  " if tray else ""
        separator = "\n" if self.size_class == "-large" else " · "
        self.status.show(
            Content.assemble((digits, "bold"), (separator.join(asides), "$text-muted"))
        )

    def chosen_text(self, position: Position, box: Box) -> str:
        """What entering the dice in `box` would do, and what it needs if they do not fit."""
        points = position.card.points_in(box, position.dice)
        text = _(
            "Enter, or {letter} again, puts {points} in {box}.",
            letter=box_letter(self.rules, box),
            points=points,
            box=box_label(self.rules, box),
        )
        if points:
            return text
        need = what_it_needs(self.rules, box)
        return f"{need} {text}" if self.notes.holds(Content(f"{need} {text}")) else need

    async def recompose(self) -> None:
        await super().recompose()
        self.redraw()

    def on_mount(self) -> None:
        self.redraw()

    def on_dice_row_clicked(self, message: DiceRow.Clicked) -> None:
        with self.acting():
            self.pick_die(message.position)

    def on_scorecard_box_clicked(self, message: Scorecard.BoxClicked) -> None:
        with self.acting():
            self.click_box(message.box, message.seat)

    def on_scorecard_figure_clicked(self, message: Scorecard.FigureClicked) -> None:
        with self.acting():
            self.say(Content(message.explanation))

    def click_box(self, box: Box, seat: int | None) -> None:
        self.enter(box)

    def choosable(self) -> list[Box]:
        position = self.position()
        return list(position.card.legal_points(position.dice))

    def action_number(self, number: int) -> None:
        if number <= DICE_COUNT:
            self.pick_die(self.dice.tray.order[number - 1])

    def action_letter(self, index: int) -> None:
        position = self.position()
        if index >= len(self.rules.boxes):
            raise IllegalMove("These rules have no such box.")
        box, chosen, self.cursor = self.rules.boxes[index], self.cursor, None
        position.card.points_in(box, position.dice)  # raises if the dice may not go there
        if box == chosen:
            self.enter(box)
        else:
            self.cursor = box

    def action_enter_chosen(self) -> None:
        self.choosable()  # raises if there are no dice to enter
        if self.cursor:
            self.enter(self.cursor)
        else:
            self.refuse(_("Choose a box first, by its letter or with the arrows."))

    def action_next_box(self, step: int) -> None:
        boxes = self.choosable()
        at = boxes.index(self.cursor) + step if self.cursor in boxes else min(step, 0)
        self.cursor = boxes[at % len(boxes)]

    def action_other_section(self) -> None:
        boxes, start = self.choosable(), self.cursor or UPPER_BOXES[0]
        across = [box for box in boxes if (box in UPPER_BOXES) != (start in UPPER_BOXES)]
        self.cursor = min(across or boxes, key=lambda box: abs(self._row(box) - self._row(start)))

    def _row(self, box: Box) -> int:
        return (UPPER_BOXES if box in UPPER_BOXES else self.rules.lower_boxes).index(box)


def roll_label(rolls_left: int, held: int) -> tuple[str, bool]:
    """What the button says, and whether a press would do nothing."""
    if not rolls_left:
        return _("No rolls left"), True
    if held == DICE_COUNT:
        return _("All five are held"), True
    return ngettext("Roll {count} die", "Roll {count} dice", DICE_COUNT - held), False
