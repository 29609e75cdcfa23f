"""The players of a finished game in the order of their places."""

from collections.abc import Mapping

from yahtzee_tui.i18n import _
from yahtzee_tui.storage.record import Record
from yahtzee_tui.storage.statistics import Standing
from yahtzee_tui.ui.picture import Line, Span, cell_len, padded
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.names import short_names

_WIDEST_NAME = 22
_FIGURES_WIDTH = 13  # the place, the total, and the spaces between the columns


def ranking(record: Record, standings: Mapping[int, Standing], width: int) -> list[Line]:
    game = record.game
    remarks = [_remark(record, seat, standings) for seat in range(len(game.players))]
    room = width - _FIGURES_WIDTH - max(cell_len(span.text) for span in remarks)
    names = short_names(tuple(player.name for player in game.players), min(room, _WIDEST_NAME))
    name_width = max(map(cell_len, names))
    longest = room - name_width
    best = max(1, *(card.total for card in game.cards))
    lines = []
    for place, seat in sorted(zip(game.places, range(len(names)), strict=True)):
        total = game.cards[seat].total
        ink = Ink.ACCENT if place == 1 else Ink.PLAIN
        shared = "=" if game.places.count(place) > 1 else " "
        bar = ("━" * round(longest * total / best)).ljust(longest)
        lines.append(
            [
                Span(f"{shared}{place}. {padded(names[seat], name_width)} {total:4}  ", ink),
                Span(f"{bar}  ", ink or Ink.FAINT),
                remarks[seat],
            ]
        )
    return lines


def _remark(record: Record, seat: int, standings: Mapping[int, Standing]) -> Span:
    if seat in record.assisted:
        return Span(_("assisted"), Ink.MUTED)
    if standing := standings.get(seat):
        best_here = standing.total == max(other.total for other in standings.values())
        if best_here and standing.total > (standing.best_of_all or 0):
            return Span("★ " + _("New record!"), Ink.GOOD)
        if standing.own_best is not None and standing.total > standing.own_best:
            return Span("★ " + _("Personal best!"), Ink.GOOD)
    return Span("")
