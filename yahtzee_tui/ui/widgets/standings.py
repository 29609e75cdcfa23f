"""Who is playing, who leads, and who is likely to win."""

from collections.abc import Hashable, Mapping, Sequence
from math import ceil
from typing import ClassVar

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from yahtzee_tui.i18n import _
from yahtzee_tui.ui.themes import PLAYER_CLASSES, player_class
from yahtzee_tui.ui.widgets.lines import Line, LineWidget, Span, bar, fitted, width_of
from yahtzee_tui.views.board import Contestant
from yahtzee_tui.views.names import TAG_WIDTH, shortened

_LEADER = "◆"
_STRIP_FIGURES = len(" ◆160 45% ")
_CHANCE_WIDTH = 5
_ROOM_FOR_BARS = 50


class Standings(LineWidget):
    """A list; or in a narrow window, a strip of one line or two."""

    COMPONENT_CLASSES: ClassVar = {"key", "strong", "muted", "bad", "ruled", *PLAYER_CLASSES}

    _players: Sequence[Contestant] = ()
    _chances: Mapping[int, int] = {}
    _remark = ""

    class Clicked(Message):
        pass

    def show(self, players: Sequence[Contestant], chances: Mapping[int, int], remark: str) -> None:
        """`chances` are percentages by seat. `remark` is for one who plays alone."""
        if (players, chances, remark) != (self._players, self._chances, self._remark):
            if tuple(each.name for each in players) != self._names:
                self.refresh(layout=True)
            self._players, self._chances, self._remark = players, chances, remark
            self.redraw()

    def clicked(self, target: Hashable) -> None:
        self.post_message(self.Clicked())

    def tooltip_for(self, target: Hashable) -> Content | None:
        text = _("{mark} leads. The percentage is the chance of winning.", mark=_LEADER)
        return Content(text) if target and len(self._players) > 1 else None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._strip_lines(width) if self._narrow else len(self._players)

    def draw(self) -> list[Line]:
        if not self._players:
            return []
        lines = self._strip() if self._narrow else self._list()
        return [[Span(" "), *(Span(*span[:2], True) for span in line)] for line in lines]

    @property
    def _narrow(self) -> bool:
        return self.screen.has_class("-narrow")

    @property
    def _names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self._players)

    def _strip_lines(self, width: int) -> int:
        needed = sum(cell_len(name) + _STRIP_FIGURES for name in self._names)
        return 1 if needed <= width or len(self._players) <= 2 else 2

    def _strip(self) -> list[Line]:
        count, width = len(self._players), self.size.width
        in_a_row = ceil(count / self._strip_lines(width))
        figures = _STRIP_FIGURES if self._chances else _STRIP_FIGURES - len(" 45%")
        room = max(TAG_WIDTH, width // in_a_row - figures)
        in_full = sum(cell_len(name) + figures for name in self._names) <= width
        names = self._names if in_full and in_a_row == count else shortened(self._names, room)
        cells = []
        for seat, (player, name) in enumerate(zip(self._players, names, strict=True)):
            line = [Span(name, _look(player)), *_total(player, gap=" ")]
            cells.append([*line, Span(f" {self._percent(seat)}".rstrip(), "muted")])
        columns = [max(map(width_of, cells[at::in_a_row])) for at in range(in_a_row)]
        gap = min(3, max(1, (width - 1 - sum(columns)) // max(1, in_a_row - 1)))
        lines: list[Line] = [[] for _first in cells[::in_a_row]]
        for seat, line in enumerate(cells):
            spare = columns[seat % in_a_row] + gap - width_of(line)
            lines[seat // in_a_row] += [*line, Span(" " * spare)]
        return lines

    def _list(self) -> list[Line]:
        width, height = self.size.width - 2, self.size.height
        seats = range(len(self._players))
        if height >= 2 * len(seats):
            lines = [line for seat in seats for line in self._two_lines(seat, width)]
        else:
            lines = [self._one_line(seat, width) for seat in seats]
        return [[] for _line in range((height - len(lines)) // 2)] + lines

    def _two_lines(self, seat: int, width: int) -> list[Line]:
        player, percent = self._players[seat], self._percent(seat)
        if player.absence or not percent:
            remark = fitted(player.absence or self._remark, width - 2 - len(percent))
            below = [Span(remark, "bad" if player.absence else "muted"), Span(percent, "muted")]
        else:
            words = _("{chance} to win", chance=percent.rjust(_CHANCE_WIDTH))
            below = [*self._bar(seat, width - 2 - cell_len(words)), Span(words, "muted")]
        total = _total(player, digits=3)
        return [[self._named(seat, width - width_of(total)), *total], [Span("  "), *below]]

    def _one_line(self, seat: int, width: int) -> Line:
        player = self._players[seat]
        figures = _total(player, digits=3)
        if self._chances:
            figures.append(Span(self._percent(seat).rjust(_CHANCE_WIDTH), "muted"))
        if width < _ROOM_FOR_BARS:
            return [self._named(seat, width - width_of(figures)), *figures]
        longest = max(cell_len(_label(each)) for each in self._players)
        line = [self._named(seat, longest + 2), *figures, Span("  ")]
        if player.absence or seat not in self._chances:
            return [
                *line,
                Span(player.absence or self._remark, "bad" if player.absence else "muted"),
            ]
        return [*line, *self._bar(seat, width - width_of(line))]

    def _named(self, seat: int, width: int) -> Span:
        player = self._players[seat]
        room, label = width - 2, _label(player)
        if cell_len(label) > room and label == player.name:  # a tag tells a cut name apart
            label = shortened(self._names, room)[seat]
        return Span(fitted(("▸ " if player.on_turn else "  ") + label, width), _look(player))

    def _percent(self, seat: int) -> str:
        return f"{self._chances[seat]}%" if seat in self._chances else ""

    def _bar(self, seat: int, length: int) -> Line:
        return bar(self._chances[seat] / 100, length, player_class(self._players[seat].colour))


def _label(player: Contestant) -> str:
    """With the tag that heads the player's column, unless the name gives it away."""
    plain = player.name.startswith(player.tag) or player.name[-1:].isdigit()
    return player.name if plain else f"{player.tag} {player.name}"


def _total(player: Contestant, gap: str = "", digits: int = 0) -> Line:
    """In a list, the mark has a place of its own. It never touches the name."""
    mark = "×" if player.absence else _LEADER if player.leads else ""
    text = f"{gap}{mark}" if gap else f" {mark:1} "
    total = str(player.total).rjust(digits)
    return [Span(text, "bad" if player.absence else "key"), Span(total, "strong")]


def _look(player: Contestant) -> str:
    return "muted" if player.absence else f"strong {player_class(player.colour)}"
