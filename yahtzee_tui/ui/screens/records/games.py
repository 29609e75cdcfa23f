"""Past games, and those that wait to be continued."""

from collections.abc import Callable
from functools import partial

from yahtzee_tui.i18n import N_, _
from yahtzee_tui.i18n.words import day_text, rules_name, scores_text
from yahtzee_tui.storage.summaries import GameSummary
from yahtzee_tui.ui.picture import Line, Span, inked, shortened
from yahtzee_tui.ui.screens.dialog import Answer, Dialog
from yahtzee_tui.ui.screens.records.tab import Tab, empty
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.columns import Column, tabulated
from yahtzee_tui.ui.widgets.controls import pager

_OTHER_LINES = 3


class GamesTab(Tab):
    TITLE = N_("Games")
    UNFINISHED_ONLY = False

    _games: tuple[GameSummary, ...] = ()
    _first = 0

    def load(self, height: int) -> None:
        store, rows = self.app.store, height - _OTHER_LINES
        self.count = store.count(unfinished_only=self.UNFINISHED_ONLY)
        self.select(self.selected)
        self._first = self.first_on_page(rows)
        self._games = tuple(
            store.summaries(unfinished_only=self.UNFINISHED_ONLY, limit=rows, offset=self._first)
        )

    def lines(self, width: int, height: int) -> list[Line]:
        if not self.count:
            return empty(_("No games are stored here yet."), width)
        columns = [
            Column("#", "right"),
            Column(_("Date")),
            Column(_("Rules")),
            Column(_("Players"), stretches=True),
            Column(_("Round"), "right"),
        ]
        titles, *rows = tabulated(columns, [_row(game) for game in self._games], width - 1)
        lines = [[Span(" "), *titles]]
        for index, row in enumerate(rows, start=self._first):
            if index == self.selected:
                lines.append(inked([Span("▸"), *row], Ink.FOCUS, "run('open')"))
            else:
                lines.append(inked([Span(" "), *row], action=f"select({index})"))
        gap: list[Line] = [[]] * (height - len(lines) - 1)
        return [*lines, *gap, pager(self._first, height - _OTHER_LINES, self.count)]

    def commands(self) -> dict[str, Callable[[], None]]:
        return {
            "open": self.open,
            "review": self.review,
            "continue": self.resume,
            "delete": self.delete,
        }

    def hints(self) -> list[Hint]:
        if not (game := self._game):
            return []
        going_on = Hint("c", _("continue"), "run('continue')")
        return [
            Hint("enter", _("card"), "run('open')"),
            Hint("v", _("review"), "run('review')") if game.finished else going_on,
            Hint("x", _("delete"), "run('delete')"),
        ]

    def open(self) -> None:
        if game := self._game:
            self.app.show_scorecard(self.app.games.by_id(game.id), from_records=True)

    def review(self) -> None:
        if (game := self._game) and (controller := self.app.games.by_id(game.id)).game.finished:
            self.app.show_review(controller)
        elif game:
            self.page.notice = Span(_("Only a finished game can be reviewed."), Ink.BAD)

    def resume(self) -> None:
        if (game := self._game) and not game.finished:
            self.app.show_game(self.app.games.by_id(game.id))

    def delete(self) -> None:
        if game := self._game:
            question = _(
                "Delete game {id} for good? {players}",
                id=game.id,
                players=shortened(_scores(game), 60),
            )
            delete = partial(self._delete, game.id)
            answers = [Answer("n", _("Keep it")), Answer("y", _("Delete"), delete)]
            self.app.push_screen(Dialog(self.page, question, answers))

    @property
    def _game(self) -> GameSummary | None:
        index = self.selected - self._first
        return self._games[index] if 0 <= index < len(self._games) else None

    def _delete(self, game_id: int) -> None:
        self.app.store.delete(game_id)
        self.app.games.forget(game_id)


class WaitingTab(GamesTab):
    TITLE = N_("Unfinished games")
    UNFINISHED_ONLY = True

    def hints(self) -> list[Hint]:
        if not self.count:
            return []
        return [
            Hint("enter", _("continue"), "run('open')"),
            Hint("x", _("delete"), "run('delete')"),
        ]

    def open(self) -> None:
        self.resume()


def _row(game: GameSummary) -> tuple[str, ...]:
    return (
        str(game.id),
        day_text(game.played),
        _("Daily game") if game.daily else rules_name(game.rules),
        _scores(game),
        "✓" if game.finished else f"{game.round}/{len(game.rules.boxes)}",
    )


def _scores(game: GameSummary) -> str:
    return scores_text((seat.name, seat.total) for seat in game.seats)
