"""Past games, and those that wait to be continued. Only the page that shows is read."""

from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import DataTable, Static

from yahtzee_tui.i18n import N_, _
from yahtzee_tui.storage.listing import GameSummary
from yahtzee_tui.ui.navigation import OpenGame, OpenReview, OpenScorecard
from yahtzee_tui.ui.screens.dialog import confirm
from yahtzee_tui.ui.screens.records.tab import RecordsTab
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.button import Button
from yahtzee_tui.ui.widgets.lines import fitted
from yahtzee_tui.views.game_list import GameRow, game_headings, game_row

_PADDING = 2
_LEAST_FOR_PLAYERS = 24
_WIDEST_COLUMN = 28


class GameList(DataTable[Text], can_focus=False):
    """The screen's keys move its cursor, which may turn the page."""

    def on_resize(self) -> None:
        self.query_ancestor(GamesTab).reload()


class GamesTab(RecordsTab):
    TITLE = N_("Games")
    UNFINISHED_ONLY: ClassVar[bool] = False

    _games: tuple[GameSummary, ...] = ()
    _count = _first = 0

    def compose_tab(self) -> ComposeResult:
        self._list = GameList(cursor_type="row")
        yield self._list
        with HorizontalGroup(id="pager"):
            yield Static(id="chosen", classes="muted")
            yield Button("‹", "turn_page(-1)", focusable=False)
            yield Static(id="place", classes="muted")
            yield Button("›", "turn_page(1)", focusable=False)

    def on_mount(self) -> None:
        self.reload()  # already, since keys typed ahead may come before the list has its size

    @property
    def game(self) -> GameSummary | None:
        index = self.subject.game_index - self._first
        return self._games[index] if 0 <= index < len(self._games) else None

    @property
    def page_length(self) -> int:
        return max(1, self._list.size.height - self._list.header_height)

    def hints(self) -> list[Hint]:
        if not (game := self.game):
            return []
        opening = _("continue") if self.UNFINISHED_ONLY else _("card")
        hints = [Hint("enter", opening, "open")]
        if game.waiting and not self.UNFINISHED_ONLY:
            hints.append(Hint("c", _("continue"), "continue"))
        if game.finished and not game.real_dice:
            hints.append(Hint("v", _("review"), "review"))
        if game.real_dice:
            hints.append(Hint("e", _("correct"), "correct"))
        return [*hints, Hint("x", _("delete"), "delete")]

    def reload(self) -> None:
        with self.page.storage_faults():
            self._count = self.store.count(unfinished_only=self.UNFINISHED_ONLY)
            self._games = ()
            self.move(0)

    def move(self, step: int) -> None:
        index = max(0, min(self.subject.game_index + step, self._count - 1))
        self.subject.game_index = index
        if not self.game:
            self._read_page(index - index % self.page_length)
        self._list.move_cursor(row=index - self._first, scroll=False)
        row = self.game and game_row(self.game)
        text = (
            f"#{row.id} · {row.rules} · {row.status}" if row else _("No games are stored here yet.")
        )
        self.query_one("#chosen", Static).update(Content(text))
        self.query_one("#place", Static).update(f"{index + 1}/{self._count}")
        self.set_class(self._count > self.page_length, "-paged")
        self.page.update_bars()

    def on_data_table_row_highlighted(self) -> None:
        """A click has moved the cursor."""
        if step := self._first + self._list.cursor_row - self.subject.game_index:
            self.move(step)

    def on_data_table_row_selected(self) -> None:
        with self.page.storage_faults():
            self.open()

    def on_mouse_scroll_down(self) -> None:
        with self.page.storage_faults():
            self.move(1)

    def on_mouse_scroll_up(self) -> None:
        with self.page.storage_faults():
            self.move(-1)

    def open(self, correcting: bool = False) -> None:
        if game := self.game:
            controller = self.page.app.games.by_id(game.id)
            self.page.post_message(
                OpenScorecard(controller, from_records=True, correcting=correcting)
            )

    def resume(self) -> None:
        if (game := self.game) and game.waiting:
            self.page.post_message(OpenGame(self.page.app.games.by_id(game.id)))

    def review(self) -> None:
        if not (game := self.game):
            return
        controller = self.page.app.games.by_id(game.id)
        if game.real_dice:
            self.page.tell(_("Real dice leave no rolls on record, so there is no review."))
        elif not controller.view.game.finished:
            self.page.tell(_("Only a finished game can be reviewed."))
        else:
            self.page.post_message(OpenReview(controller))

    def delete(self) -> None:
        if game := self.game:
            text = _(
                "Delete game {id} for good? {players}", id=game.id, players=game_row(game).players
            )
            deleting = partial(self._delete, game.id)
            confirm(self.page.app, text, no=_("Keep it"), yes=_("Delete"), then=deleting)

    def _delete(self, game_id: int) -> None:
        with self.page.storage_faults():
            self.page.app.games.delete(game_id)
        self.reload()

    def _read_page(self, first: int) -> None:
        self._games = tuple(
            self.store.summaries(
                unfinished_only=self.UNFINISHED_ONLY, limit=self.page_length, offset=first
            )
        )
        self._first = first
        headings, rows = game_headings(), [game_row(game) for game in self._games]
        widths = _column_widths([headings, *rows], self._list.size.width)
        self._list.clear(columns=True)
        for column, width in widths.items():
            self._list.add_column(Text(getattr(headings, column)), width=width)
        for row in rows:
            cells = (fitted(getattr(row, column), width) for column, width in widths.items())
            self._list.add_row(*map(Text, cells))


class WaitingTab(GamesTab):
    TITLE = N_("Unfinished games")
    UNFINISHED_ONLY = True

    def open(self, correcting: bool = False) -> None:
        if correcting:
            super().open(correcting)
        else:
            self.resume()


def _column_widths(rows: list[GameRow], room: int) -> dict[str, int]:
    """The columns that there is room for, by their fields. The players have what is left."""
    widths, room = {}, room - _PADDING
    for column in ("day", "status", "rules", "id"):  # the most needed first
        width = min(_WIDEST_COLUMN, max(cell_len(getattr(row, column)) for row in rows))
        if room - width - _PADDING < _LEAST_FOR_PLAYERS:
            break
        widths[column] = width
        room -= width + _PADDING
    widths["players"] = max(1, room)
    return {column: widths[column] for column in GameRow._fields if column in widths}
