"""The lobby's words: who is there, who can come, and what happens next."""

from textual.content import Content

from yahtzee_tui.engine.players import MAX_PLAYERS
from yahtzee_tui.i18n import _
from yahtzee_tui.net.guest import Guest
from yahtzee_tui.net.hosting import Host
from yahtzee_tui.net.interfaces import home_address
from yahtzee_tui.net.links import is_loopback
from yahtzee_tui.net.snapshot import Snapshot
from yahtzee_tui.play.names import level_name
from yahtzee_tui.ui.themes import coloured
from yahtzee_tui.views.words import rules_name, series_length_text


def people(snapshot: Snapshot) -> Content:
    lines = [
        Content.assemble(
            (f"{seat + 1} ", "$text-muted"),
            coloured(player.name, seat),
            (f"  {_seat_note(snapshot, seat)}", "$text-muted"),
        )
        for seat, player in enumerate(snapshot.players)
    ]
    if snapshot.watchers:
        watching = _("Watching: {names}", names=", ".join(snapshot.watchers))
        lines.append(Content.styled(watching, "$text-muted"))
    return Content("\n").join(lines)


def _seat_note(snapshot: Snapshot, seat: int) -> str:
    player = snapshot.players[seat]
    if player.bot:
        level = level_name(player.bot)
        return _("computer") if level in player.name else _("computer, {level}", level=level)
    if snapshot.record and snapshot.record.game.seats[seat].dropped:
        return _("has left")
    if seat in snapshot.away:
        return _("away")
    return _("you") if seat in snapshot.role.seats else ""


def game_text(snapshot: Snapshot) -> str:
    rules = rules_name(snapshot.rules)
    return f"{rules} · {series_length_text(snapshot.best_of)}" if snapshot.best_of else rules


def invitation(guest: Guest) -> str:
    how = _("Open the link in a browser, or give it to “yahtzee-tui join”.")
    if not isinstance(guest, Host):
        return how
    if is_loopback(guest.address.host):
        where = _("Listening on this machine only, at {address}.", address=guest.address)
    elif guest.address.host == home_address():
        where = _("Listening on your home network, at {address}.", address=guest.address)
    else:
        where = _("Listening at {address}, for anyone who can reach it.", address=guest.address)
    return f"{how} {where}"


def next_step(guest: Guest) -> str:
    snapshot = guest.snapshot
    if not guest.connected:
        return _("The connection is lost. Reconnecting...")
    if snapshot.record:
        between_games = snapshot.record.game.finished and snapshot.role.host
        return _("A watcher whom you seat now plays from the next game.") if between_games else ""
    if snapshot.role.host:
        step = _("Press Enter when everyone is here.")
    elif snapshot.role.seats:
        step = _("Waiting for the host to start the game.")
    else:
        return _("You are watching. The host can give you a seat.")
    return _("Press n to give your name.") + " " + step if is_nameless(snapshot) else step


def is_nameless(snapshot: Snapshot) -> bool:
    """Whether the server had to make a name up."""
    numbers = range(1, MAX_PLAYERS + 1)
    return any(snapshot.name == _("Player {number}", number=number) for number in numbers)
