"""What the players dialog says of each person, and of what has just changed."""

from rich.cells import cell_len
from textual.content import Content

from yahtzee_tui.engine.seats import Seat
from yahtzee_tui.i18n import _
from yahtzee_tui.play.names import level_name
from yahtzee_tui.play.view import View
from yahtzee_tui.ui.themes import coloured
from yahtzee_tui.ui.widgets.lines import fitted

_LONGEST_NAME = 12  # leaves room for a remark in the narrowest window


def rows(view: View, chosen: int) -> list[Content]:
    width = min(max(cell_len(player.name) for player in view.game.players), _LONGEST_NAME)
    return [
        Content.assemble(
            f"{'▸' if number == chosen else ' '}{number + 1} ",
            coloured(fitted(seat.player.name, width), number),
            f" {seat.card.total:4} {_remark(seat, number in view.away)}",
        )
        for number, seat in enumerate(view.game.seats)
    ]


def likeliest_seat(view: View) -> int:
    """The one that the viewer has most likely come about."""
    game, role = view.game, view.role
    awaited = sorted(seat for seat in view.away if not game.seats[seat].gone)
    if role.host and awaited:
        return game.seat if game.seat in awaited else awaited[0]
    if view.shared:
        return min(role.seats, default=0)
    people = (seat for seat, player in enumerate(game.players) if not player.bot)
    return next(people, game.seat) if game.player.bot else game.seat


def news_between(before: View, after: View) -> str | None:
    """Who has come, gone or been renamed between two views, if anyone has."""
    old, new = before.game.seats, after.game.seats
    if len(new) > len(old):
        return _("{name} has joined.", name=new[-1].player.name)
    for was, seat in zip(old, new, strict=False):
        name = seat.player.name
        if was.player.name != name:
            return _("{old} is now {name}.", old=was.player.name, name=name)
        if (was.dropped, was.stand_in) == (seat.dropped, seat.stand_in):
            continue
        if seat.stand_in:
            level = level_name(seat.stand_in)
            return _("{name} has left. The computer plays on ({level}).", name=name, level=level)
        if seat.dropped:
            return _("{name} has left, and can come back.", name=name)
        return _("{name} is back.", name=name)
    return None


def _remark(seat: Seat, away: bool) -> str:
    if seat.dropped:
        return _("has left")
    if seat.stand_in:
        return _("{level} plays on", level=level_name(seat.stand_in))
    if seat.player.bot:
        return _("computer")
    return _("away") if away else ""
