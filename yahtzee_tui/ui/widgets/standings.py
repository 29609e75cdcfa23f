"""Who is playing, who leads, and who is likely to win."""

from collections.abc import Hashable
from math import ceil
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.reactive import var

from yahtzee_tui.i18n import _
from yahtzee_tui.ui.players import LEADER, PLAYER_CLASSES, TAG_WIDTH, player_class, tags
from yahtzee_tui.ui.widgets.lines import Line, LineWidget, Span, bar, fitted, width_of

_IN_A_ROW = 3
_TOTAL_WIDTH, _CHANCE_WIDTH = 6, 5
_ROOM_FOR_BARS = 50


class Standing(NamedTuple):
    name: str
    total: int
    on_turn: bool = False
    leads: bool = False
    chance: int | None = None
    remark: str = ""
    absent: bool = False


class Standings(LineWidget):
    """A list; or in a narrow window, a strip of up to three players to a line."""

    COMPONENT_CLASSES: ClassVar = {"key", "strong", "muted", "bad", "ruled", *PLAYER_CLASSES}

    players: var[tuple[Standing, ...]] = var(())

    class Clicked(Message):
        pass

    def watch_players(self, before: tuple[Standing, ...], after: tuple[Standing, ...]) -> None:
        if len(before) != len(after):
            self.refresh(layout=True)
        self.redraw()

    def clicked(self, target: Hashable) -> None:
        self.post_message(self.Clicked())

    def tooltip_for(self, target: Hashable) -> Content | None:
        text = _("{mark} leads. The percentage is the chance of winning.", mark=LEADER)
        return Content(text) if target and len(self.players) > 1 else None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        count = len(self.players)
        return len(range(0, count, _IN_A_ROW)) if self._narrow else count

    @property
    def _narrow(self) -> bool:
        return self.screen.has_class("-narrow")

    def draw(self) -> list[Line]:
        if not self.players:
            return []
        self._labels = _labels(tuple(player.name for player in self.players))
        lines = self._strip() if self._narrow else self._list()
        return [[Span(" "), *(Span(*span[:2], True) for span in line)] for line in lines]

    def _strip(self) -> list[Line]:
        seats = range(len(self.players))
        in_a_row = ceil(len(seats) / ceil(len(seats) / _IN_A_ROW))
        width = (self.size.width - 1) // in_a_row
        figures = [self._brief_figures(player) for player in self.players]
        room = width - 1 - max(map(width_of, figures))
        names = tags(tuple(player.name for player in self.players), max(room, TAG_WIDTH))
        cells = [[Span(names[seat], self._look(seat)), *figures[seat]] for seat in seats]
        cells = [[*cell, Span(" " * (width - width_of(cell)))] for cell in cells]
        return [
            [span for cell in cells[first : first + in_a_row] for span in cell]
            for first in seats[::in_a_row]
        ]

    def _brief_figures(self, player: Standing) -> Line:
        mark = Span(LEADER if player.leads else " ", "key")
        figures = [Span("×", "bad") if player.absent else mark, Span(str(player.total), "strong")]
        if player.chance is not None:
            figures.append(Span(f" {player.chance}%", "muted"))
        return figures

    def _list(self) -> list[Line]:
        width, height = self.size.width - 2, self.size.height
        seats = range(len(self.players))
        if height >= 2 * len(seats):
            lines = [line for seat in seats for line in self._two_lines(seat, width)]
        else:
            lines = [self._one_line(seat, width) for seat in seats]
        return [[] for _line in range((height - len(lines)) // 2)] + lines

    def _two_lines(self, seat: int, width: int) -> list[Line]:
        player = self.players[seat]
        percent = _percent(player)
        if player.remark or player.chance is None:
            remark = fitted(player.remark, width - 2 - len(percent))
            below = [Span(remark, _remark_look(player)), Span(percent, "muted")]
        else:
            words = _("{chance} to win", chance=percent.rjust(_CHANCE_WIDTH))
            length = width - 2 - cell_len(words)
            below = [*bar(player.chance / 100, length, player_class(seat)), Span(words, "muted")]
        return [[*self._named(seat, width - _TOTAL_WIDTH), *_total(player)], [Span("  "), *below]]

    def _one_line(self, seat: int, width: int) -> Line:
        player = self.players[seat]
        figures = _total(player)
        if any(other.chance is not None for other in self.players):
            figures.append(Span(_percent(player).rjust(_CHANCE_WIDTH), "muted"))
        if width < _ROOM_FOR_BARS:
            if player.absent:
                figures[0] = Span("× ".rjust(len(figures[0].text)), "bad")
            return [*self._named(seat, width - width_of(figures)), *figures]
        longest = max(map(cell_len, self._labels))
        line = [*self._named(seat, longest + 3), *figures, Span("  ")]
        remarks = max(cell_len(other.remark) for other in self.players)
        if player.chance is not None:
            length = width - width_of(line) - (remarks and remarks + 2)
            line += [*bar(player.chance / 100, length, player_class(seat)), Span("  ")]
        return [*line, Span(player.remark, _remark_look(player))]

    def _named(self, seat: int, width: int) -> Line:
        mark = "▸ " if self.players[seat].on_turn else "  "
        return [Span(fitted(mark + self._labels[seat], width), self._look(seat))]

    def _look(self, seat: int) -> str:
        return "muted" if self.players[seat].absent else f"strong {player_class(seat)}"


def _labels(names: tuple[str, ...]) -> list[str]:
    """With the tag that heads the player's column, unless the name begins with it."""
    return [
        name if name.startswith(tag) or name[-1:].isdigit() else f"{tag} {name}"
        for name, tag in zip(names, tags(names), strict=True)
    ]


def _total(player: Standing) -> Line:
    total = f"{player.total:3}"
    mark = f"{LEADER} " if player.leads else ""
    return [Span(mark.rjust(_TOTAL_WIDTH - len(total)), "key"), Span(total, "strong")]


def _percent(player: Standing) -> str:
    return "" if player.chance is None else f"{player.chance}%"


def _remark_look(player: Standing) -> str:
    return "bad" if player.absent else "muted"
