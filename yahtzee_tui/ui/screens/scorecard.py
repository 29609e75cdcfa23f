"""The full card as on paper, of the game being played or of one from the records."""

from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from yahtzee_tui.engine import UPPER_BOXES, Box
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.ui.screens.table_page import GamePage
from yahtzee_tui.ui.widgets.lines import Span
from yahtzee_tui.ui.widgets.scorecard import LETTERS, CardView, Scorecard
from yahtzee_tui.views.board import contestants
from yahtzee_tui.views.card import may_correct
from yahtzee_tui.views.names import as_named_at
from yahtzee_tui.views.results import footnotes
from yahtzee_tui.views.sheet import write_sheet
from yahtzee_tui.views.words import day_text, round_text, rules_name


class ScorecardScreen(GamePage):
    """With real dice, any filled cell can be chosen and corrected."""

    HEADING = N_("Scorecard")
    BINDINGS: ClassVar = [
        Binding("c", "continue", N_("continue")),
        Binding("v", "review", N_("review")),
        Binding("enter,x", "correct", N_("correct"), tooltip=N_("Real dice: correct a filled box")),
        Binding("down", "move(0, 1)", N_("Choose a box"), show=False, key_display="↑ ↓ ← →"),
        Binding("up", "move(0, -1)"),
        Binding("left", "move(-1, 0)"),
        Binding("right", "move(1, 0)"),
        *(Binding(key, f"letter({index})") for index, key in enumerate(LETTERS)),
        Binding(
            "ctrl+p", "print", N_("print"), key_display="^p", tooltip=N_("Save a page to print")
        ),
        Binding("escape,s", "back", N_("back")),
    ]

    def __init__(
        self, controller: Controller, to_continue: bool = False, correcting: bool = False
    ) -> None:
        super().__init__(controller)
        self._to_continue = to_continue
        self._chosen = self._cells[-1] if correcting and self._cells else None

    @property
    def _cells(self) -> list[tuple[int, Box]]:
        """Those that can be corrected, in the order in which they were filled."""
        cells = ((turn.seat, turn.box) for turn in self.game.turns if turn.real_dice)
        return [cell for cell in cells if may_correct(self.viewpoint, *cell)]

    def compose_body(self) -> ComposeResult:
        with VerticalScroll(id="sheet", can_focus=False):
            yield Scorecard()
            yield Static(classes="muted")

    def on_mount(self) -> None:
        self.call_after_refresh(self.queued(self._scroll_to_chosen))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        game = self.game
        return {
            "continue": self._to_continue,
            "review": game.finished and not game.setup.real_dice,
            "invite": False,
            "correct": bool(self._cells),
        }.get(action, True)

    def top_line(self) -> list[Span]:
        when = day_text(self.record.played) if self.game.finished else round_text(self.game)
        return [*super().top_line(), Span(when)]

    def top_aside(self) -> str:
        return rules_name(self.rules)

    def redraw(self) -> None:
        game = self.game
        if self._chosen not in self._cells:
            self._chosen = None
        seat, box = self._chosen or (None, None)
        self.query_one(Scorecard).view = replace(
            CardView.of(contestants(self.viewpoint, game), game.cards),
            seat=seat,
            cursor=box,
            live=bool(self._cells),
            with_pace=False,
        )
        notes = self.query_one("#sheet > Static", Static)
        notes.update(Content(text := " ".join(footnotes(self.table))))
        notes.display = bool(text)
        self.update_bars()

    def on_scorecard_box_clicked(self, message: Scorecard.BoxClicked) -> None:
        if message.seat is not None and (cell := (message.seat, message.box)) in self._cells:
            self._chosen = cell
            self.redraw()
            self.open_cell(*cell)

    def on_scorecard_figure_clicked(self, message: Scorecard.FigureClicked) -> None:
        self.tell(message.explanation)

    def action_correct(self) -> None:
        if self._chosen:
            self.open_cell(*self._chosen)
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

    def action_continue(self) -> None:
        self.app.sit_at(self.controller)

    def action_back(self) -> None:
        self.dismiss()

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
                write_sheet(path, self.rules, as_named_at(self.table, self.game))
            except FileExistsError:
                continue
            return path
