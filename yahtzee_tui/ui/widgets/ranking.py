"""The players of a finished game, in the order of their places."""

from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual.geometry import Size
from textual.reactive import var

from yahtzee_tui.ui.players import PLAYER_CLASSES, player_class
from yahtzee_tui.ui.widgets.lines import Line, LineWidget, Span, bar, fitted

_PLACE_WIDTH, _TOTAL_WIDTH, _GAP = 4, 5, 2
_SHORTEST_NAME, _SHORTEST_BAR = 10, 6


class Placed(NamedTuple):
    seat: int
    place: str
    name: str
    total: int
    tally: str
    """Wins and points in the series."""
    remark: Span


class Ranking(LineWidget):
    """Where the width is short, the bars go, and then each remark takes a line of its own."""

    COMPONENT_CLASSES: ClassVar = {"strong", "muted", "good", "ruled", *PLAYER_CLASSES}

    players: var[tuple[Placed, ...]] = var(())

    def watch_players(self) -> None:
        self.refresh(layout=True)
        self.redraw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines_for(width))

    def draw(self) -> list[Line]:
        return self._lines_for(self.size.width)

    def _lines_for(self, width: int) -> list[Line]:
        if not (players := self.players):
            return []
        names = max(cell_len(player.name) for player in players)
        tallies = _column_width([player.tally for player in players])
        remarks = _column_width([player.remark.text for player in players])
        room = width - _PLACE_WIDTH - _TOTAL_WIDTH - tallies
        stacked = room - remarks < min(names, _SHORTEST_NAME)
        room -= 0 if stacked else remarks
        names = min(names, room)
        longest = room - names - _GAP
        best = max(1, *(player.total for player in players))
        lines = []
        for player in players:
            colour = player_class(player.seat)
            line = [
                Span(fitted(f"{player.place} ", _PLACE_WIDTH, "right"), "muted"),
                Span(fitted(player.name, names), f"strong {colour}"),
                Span(str(player.total).rjust(_TOTAL_WIDTH), "strong"),
            ]
            if longest >= _SHORTEST_BAR:
                line += [Span(" " * _GAP), *bar(player.total / best, longest, colour)]
            line.append(Span(fitted(player.tally, tallies, "right"), "muted"))
            if stacked and player.remark.text:
                lines += [line, [Span(" " * _PLACE_WIDTH), player.remark]]
            else:
                lines.append([*line, Span(" " * _GAP), player.remark])
        return lines


def _column_width(texts: list[str]) -> int:
    widest = max(map(cell_len, texts))
    return widest + _GAP if widest else 0
