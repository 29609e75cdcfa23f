"""The full card as on paper, of the game being played or of one from the records."""

from dataclasses import replace
from itertools import count
from pathlib import Path
from string import ascii_lowercase
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from yahtzee_tui.engine import UPPER_BOXES, Box
from yahtzee_tui.engine.boxes import BUILT_IN_LABELS
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.view import View
from yahtzee_tui.ui.navigation import OpenGame, OpenReview
from yahtzee_tui.ui.screens.game_page import GamePage
from yahtzee_tui.ui.widgets.lines import Span
from yahtzee_tui.ui.widgets.scorecard import CardView, Scorecard
from yahtzee_tui.views.sheet import write_sheet
from yahtzee_tui.views.words import day_text, listed, round_text, rules_name


class ScorecardScreen(GamePage):
    """With real dice, any filled cell can be chosen and corrected."""

    CSS_PATH = "../board.tcss"
    HEADING = N_("Scorecard")
    BINDINGS: ClassVar = [
        Binding("c", "continue", N_("continue")),
        Binding("v", "review", N_("review")),
        Binding("enter,x", "correct", N_("correct"), tooltip=N_("Real dice: correct a filled box")),
        Binding("down", "move(0, 1)", N_("Choose a box"), show=False, key_display="↑ ↓ ← →"),
        Binding("up", "move(0, -1)"),
        Binding("left", "move(-1, 0)"),
        Binding("right", "move(1, 0)"),
        *(
            Binding(key, f"letter({index})")
            for index, key in enumerate(ascii_lowercase[: len(BUILT_IN_LABELS)])
        ),
        Binding("p", "print", N_("save for printing")),
        Binding("escape,s", "back", N_("back")),
    ]

    def __init__(
        self, controller: Controller, from_records: bool = False, correcting: bool = False
    ) -> None:
        super().__init__()
        self.controller = controller
        self._from_records = from_records
        self._chosen = self._cells[-1] if correcting and self._cells else None

    @property
    def _cells(self) -> list[tuple[int, Box]]:
        """Those that can be corrected, in the order in which they were filled."""
        return [(turn.seat, turn.box) for turn in self.view.game.turns if turn.real_dice]

    def compose_body(self) -> ComposeResult:
        with VerticalScroll(id="sheet", can_focus=False):
            yield Scorecard()
            yield Static(classes="muted")

    def on_mount(self) -> None:
        self.redraw()
        self.call_after_refresh(self._scroll_to_chosen)

    def on_resize(self) -> None:
        self.redraw()

    def changed(self, before: View) -> None:
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        record, game = self.view.record, self.view.game
        goes_on = not game.finished or record.standing.undecided
        return {
            "continue": self._from_records and goes_on,
            "review": game.finished and not game.setup.real_dice,
            "correct": bool(self._cells),
        }.get(action, True)

    def top_line(self) -> list[Span]:
        game = self.view.game
        when = day_text(self.view.record.played)
        return [
            *super().top_line(),
            Span(when if game.finished else round_text(game.rules, game.round)),
        ]

    def top_aside(self) -> str:
        return rules_name(self.rules)

    def redraw(self) -> None:
        game = self.view.game
        if self._chosen not in self._cells:
            self._chosen = None
        seat, box = self._chosen or (None, None)
        self.query_one(Scorecard).view = replace(
            CardView.of(game),
            seat=seat,
            cursor=box,
            live=bool(self._cells),
            with_pace=False,
            with_lower_sum=self.size_class != "-narrow",  # it would push the total out of sight
        )
        footnotes = self.query_one("#sheet > Static", Static)
        footnotes.update(Content(" ".join(self._footnotes())))
        footnotes.display = bool(self._footnotes())
        self.update_bars()

    def _footnotes(self) -> list[str]:
        record, game = self.view.record, self.view.game
        dropped = {number for number, seat in enumerate(game.seats) if seat.dropped}
        helped = {number for number, seat in enumerate(game.seats) if seat.helped}
        groups = [
            (N_("Assisted by the coach: {names}"), set(record.assisted)),
            (N_("Left the game: {names}"), dropped),
            (N_("Helped by a computer: {names}"), helped),
        ]
        notes = [
            _(text, names=listed(game.players[seat].name for seat in sorted(seats))) + "."
            for text, seats in groups
            if seats
        ]
        return [_("The game was ended early."), *notes] if game.ended_early else notes

    def on_scorecard_box_clicked(self, message: Scorecard.BoxClicked) -> None:
        if message.seat is not None and (cell := (message.seat, message.box)) in self._cells:
            self._chosen = cell
            self.redraw()
            self.correct(*cell)

    def on_scorecard_figure_clicked(self, message: Scorecard.FigureClicked) -> None:
        self.tell(message.explanation)

    def action_correct(self) -> None:
        if self._chosen:
            self.correct(*self._chosen)
        else:
            self.action_move(0, 0)

    def action_letter(self, index: int) -> None:
        """In the chosen column, if that box is filled there; else where it was filled last."""
        cells = [cell for cell in self._cells if cell[1] in self.rules.boxes[index : index + 1]]
        own = [cell for cell in cells if self._chosen and cell[0] == self._chosen[0]]
        if cells:
            self._chosen = (own or cells)[-1]
            self.redraw()
            self._scroll_to_chosen()

    def action_move(self, right: int, down: int) -> None:
        """To the nearest cell in that direction. Where none can be corrected, it scrolls."""
        if not self._cells:
            self.query_one("#sheet").scroll_relative(y=down, animate=False)
            return
        seat, box = self._chosen or self._cells[-1]
        row = self.rules.boxes.index
        steps = {cell: (cell[0] - seat, row(cell[1]) - row(box)) for cell in self._cells}
        if right:
            ahead = [cell for cell, (x, _y) in steps.items() if x * right > 0]
        else:
            ahead = [cell for cell, (x, y) in steps.items() if x == 0 and y * down > 0]
        if not self._chosen:
            self._chosen = seat, box
        elif ahead:
            self._chosen = min(ahead, key=lambda cell: tuple(map(abs, steps[cell])))
        self.redraw()
        self._scroll_to_chosen()

    def action_review(self) -> None:
        self.post_message(OpenReview(self.controller))

    def action_continue(self) -> None:
        self.post_message(OpenGame(self.controller))

    def action_print(self) -> None:
        try:
            path = self._write_under_a_new_name()
        except OSError:
            self.complain(_("This folder cannot be written to. Use “yahtzee-tui sheet” instead."))
        else:
            self.tell(_("Open it in a browser to print it: {path}", path=path))

    def _scroll_to_chosen(self) -> None:
        if self._chosen:
            sheet = self.query_one("#sheet")
            sheet.scroll_y = 0 if self._chosen[1] in UPPER_BOXES else sheet.max_scroll_y

    def _write_under_a_new_name(self) -> Path:
        names = (Path.cwd() / f"yahtzee-card-{number}.html" for number in count(1))
        while True:
            path = next(names)
            try:
                write_sheet(path, self.rules, self.view.game)
            except FileExistsError:
                continue
            return path
