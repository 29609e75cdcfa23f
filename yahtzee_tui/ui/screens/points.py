"""Writing down a turn of real dice by its points, and correcting one."""

import re
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Input, Select, Static

from yahtzee_tui.engine import Box, Card, Game, IllegalMove, Written, amendments
from yahtzee_tui.engine.boxes import YAHTZEE
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, checked
from yahtzee_tui.engine.real_dice import hand_scoring, hidden_five_alike, possible_points
from yahtzee_tui.i18n import _, say
from yahtzee_tui.ui.players import coloured
from yahtzee_tui.ui.screens.dialog import Dialog
from yahtzee_tui.ui.widgets.controls import Button
from yahtzee_tui.views.words import box_label


def points_dialog(card: Card, box: Box, before: Written | None) -> Dialog[Written]:
    """`before` is what an undo took back. Raises IllegalMove unless `box` is open."""
    fixed = len(possible_points(card, box)) <= 2  # made, or crossed out
    return (FixedPointsDialog if fixed else PointsDialog)(card, box, before)


class _BoxDialog(Dialog[Written]):
    CSS_PATH = "../board.tcss"

    def __init__(self, card: Card, box: Box, before: Written | None) -> None:
        super().__init__(classes="points")
        self.card, self.box, self.before = card, box, before

    def compose_five_alike(self) -> ComposeResult:
        """Points alone would not tell these from other dice, and a bonus hangs on it."""
        card, box = self.card, self.box
        hands = hidden_five_alike(card, box) if card.rules.yahtzee_bonus else []
        if YAHTZEE not in card.filled:  # nobody would throw them away for a 0
            counted = hands if card.rules.counts_yahtzees else []
            hands = [hand for hand in counted if card.points_in(box, hand)]
        if hands:
            yield Static(Content(_("Five alike? Pick their face:")), id="five-alike")
            faces = (face for face, *_rest in hands)
            yield Grid(
                *(Button(str(face), f"five_alike({face})", focusable=False) for face in faces),
                id="alike",
            )

    def action_points(self, points: int) -> None:
        if self.is_active:
            self.dismiss(Written(self.box, points=points))

    def action_five_alike(self, face: int) -> None:
        dice = (face,) * DICE_COUNT
        if self.is_active and dice in hidden_five_alike(self.card, self.box):
            self.dismiss(Written(self.box, dice))


class FixedPointsDialog(_BoxDialog):
    """One key makes the box, or crosses it out."""

    BINDINGS: ClassVar = [
        Binding("y", "made"),
        Binding("0,x,n", "points(0)"),
        *(Binding(str(face), f"five_alike({face})") for face in FACES),
    ]

    def compose_body(self) -> ComposeResult:
        points = possible_points(self.card, self.box)[-1]
        yield Static(Content(box_label(self.card.rules, self.box)), classes="title")
        with HorizontalGroup(classes="buttons"):
            yield Button(_("Made: {points}", points=points), "made", key="y")
            yield Button(_("Cross out"), "points(0)", key="0", id="zero")
        if self.card.rules.has_joker and YAHTZEE in self.card.filled:
            yield from self.compose_five_alike()

    def on_mount(self) -> None:
        if self.before and self.before.points == 0:
            self.set_focus(self.query_one("#zero"))

    def action_made(self) -> None:
        self.action_points(possible_points(self.card, self.box)[-1])


class PointsDialog(_BoxDialog):
    AUTO_FOCUS = "Input"

    def compose_heading(self) -> ComposeResult:
        yield Static(Content(box_label(self.card.rules, self.box)), classes="title")

    def compose_body(self) -> ComposeResult:
        before = self.before
        text = "" if before is None else "".join(map(str, before.dice)) or str(before.points)
        yield from self.compose_heading()
        yield Input(text, placeholder=_("The points, or the five faces"), max_length=20)
        yield Static(id="problem", classes="bad")
        yield VerticalGroup(*self.compose_values(), id="values")

    def compose_values(self) -> ComposeResult:
        values = possible_points(self.card, self.box)
        yield Grid(*(Button(str(each), f"points({each})", focusable=False) for each in values))
        yield from self.compose_five_alike()

    def on_input_submitted(self, message: Input.Submitted) -> None:
        try:
            self.dismiss(self._read(message.value))
        except IllegalMove as error:
            text = say(error)
            self.query_one("#problem", Static).update(Content(text))
            message.input.select_all()

    def _read(self, text: str) -> Written:
        """Raises IllegalMove for what is neither five faces nor points that the box can hold."""
        digits = [int(digit) for digit in re.findall(r"\d", text)]
        if len(digits) == DICE_COUNT:
            dice = checked(digits)
            self.card.points_in(self.box, dice)
            return Written(self.box, dice)
        points = int(text) if text.strip().isdecimal() else -1
        hand_scoring(self.card, self.box, points)
        return Written(self.box, points=points)


class CorrectionDialog(PointsDialog):
    def __init__(self, game: Game, seat: int, box: Box) -> None:
        """Raises IllegalMove unless the cell was filled from real dice."""
        self._turn = amendments.turn_in(game, seat, box)
        self._name_shown, self._card_now = game.players[seat].name, game.cards[seat]
        self._card_then = amendments.rewound(game, self._turn.moves[0]).cards[seat]
        super().__init__(self._card_then, box, Written.of(self._turn))

    def compose_heading(self) -> ComposeResult:
        rules, turn = self.card.rules, self._turn
        when = _("round {round}", round=turn.round)
        yield Static(Content.assemble(coloured(self._name_shown, turn.seat), f", {when}"))
        options = []
        for box in rules.boxes:
            label = box_label(rules, box)
            if box != turn.box and box in self._card_now.filled:
                label = _("{box} (the two swap)", box=label)
            options.append((Content(label), box))
        yield Select(options, value=self.box, allow_blank=False)

    def on_mount(self) -> None:
        self.query_one(".dialog").border_subtitle = Content(_("↑ move it to another box"))

    async def on_select_changed(self, message: Select.Changed) -> None:
        if isinstance(box := message.value, Box) and box != self.box:
            others = {
                each: points for each, points in self._card_then.filled.items() if each != box
            }
            self.box, self.card = box, replace(self._card_then, filled=others)
            values = self.query_one("#values")
            await values.remove_children()
            await values.mount_compose(self.compose_values())
            self.set_focus(self.query_one(Input))
