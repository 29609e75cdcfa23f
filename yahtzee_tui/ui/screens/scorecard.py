"""The full card as on paper, of the game being played or of one from the records."""

from itertools import count
from pathlib import Path

from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.words import day_text, listed, round_text
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.reports.sheet import write_sheet
from yahtzee_tui.ui.keyboard import bind
from yahtzee_tui.ui.layout import TOP
from yahtzee_tui.ui.picture import Picture, Span, shortened
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.card import CardView

_LABELS_WIDTH = 52
_NAME_WIDTH = 22


class ScorecardScreen(Page):
    BINDINGS = bind({"s": "back", "p": "print", "v": "review", "c": "continue"})

    def __init__(self, controller: Controller, from_records: bool = False) -> None:
        super().__init__(controller.game.rules)
        self._controller = controller
        self._can_continue = from_records and not controller.game.finished

    def top_line(self) -> list[Span]:
        game = self._controller.game
        when = round_text(game.rules, game.round)
        if game.finished:
            when = day_text(self._controller.record.played)
        return [Span(_("Scorecard"), Ink.STRONG), Span(when)]

    def hints(self) -> list[Hint]:
        return [
            *[Hint("c", _("continue"), "continue")] * self._can_continue,
            *[Hint("v", _("review"), "review")] * self._controller.game.finished,
            Hint("p", _("save for printing"), "print"),
            *super().hints(),
        ]

    def paint(self, picture: Picture) -> None:
        record, game = self._controller.record, self._controller.game
        width = min(picture.width - 1, _LABELS_WIDTH + _NAME_WIDTH * len(game.players))
        height = picture.height - TOP - 1
        lines = CardView.of(game).column(width, height - bool(record.assisted), as_on_paper=True)
        if record.assisted:
            names = listed(game.players[seat].name for seat in sorted(record.assisted))
            note = _("Assisted by the coach: {names}", names=names)
            lines.append([Span(shortened(f" {note}", width), Ink.MUTED)])
        picture.put_centred(TOP + (height - len(lines)) // 2, *lines)

    def action_review(self) -> None:
        if self._controller.game.finished:
            self.app.show_review(self._controller)

    def action_continue(self) -> None:
        if self._can_continue:
            self.app.show_game(self._controller)

    def action_print(self) -> None:
        try:
            path = self._write_under_a_new_name()
        except OSError:
            text = _("This folder cannot be written to. Use “yahtzee-tui sheet” instead.")
            self.notice = Span(text, Ink.BAD)
        else:
            self.notice = Span(_("Open it in a browser to print it: {path}", path=path), Ink.GOOD)

    def _write_under_a_new_name(self) -> Path:
        names = (Path.cwd() / f"yahtzee-card-{number}.html" for number in count(1))
        while True:
            path = next(names)
            try:
                write_sheet(path, self.rules, self._controller.game)
            except FileExistsError:
                continue
            return path
