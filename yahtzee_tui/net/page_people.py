"""Who is at a table, for a page, and what its reader may do about each of them."""

from yahtzee_tui.engine import Level
from yahtzee_tui.engine.players import MAX_PLAYERS
from yahtzee_tui.i18n import _
from yahtzee_tui.net.protocol import Message
from yahtzee_tui.net.room import Room
from yahtzee_tui.net.roster import Member
from yahtzee_tui.play.names import level_name
from yahtzee_tui.play.roles import Role

_STAND_IN = Level.HARD


def people_parts(room: Room, reader: Member, role: Role) -> Message:
    seating = room.seating
    has_room = len(seating.players) < MAX_PLAYERS
    is_over = bool(room.record and room.record.game.finished)
    return {
        "you": {
            "name": reader.name,
            "seat": seating.seat_of(reader),
            "host": role.host,
            "can_add": role.host and has_room and not is_over,
            "hint": _hint(room, reader, role),
        },
        "players": [_player(room, seat, role) for seat in range(len(seating.players))],
        "watchers": [
            _watcher(room, watcher, reader)
            for watcher in seating.watchers
            if room.is_present(watcher)
        ],
    }


def action(label: str, kind: str, question: str = "", **fields: object) -> Message:
    """A button: its words, the request that it sends, and what to ask before it does."""
    return {"label": label, "request": {"type": kind, **fields}, "question": question}


def stand_in_action(seat: int, name: str, ask: bool) -> Message:
    question = _("Let the computer play for {name} until they are back?", name=name) if ask else ""
    return action(_("Let the computer play"), "leave", question, seat=seat, stand_in=_STAND_IN)


def _hint(room: Room, reader: Member, role: Role) -> str:
    if not (role.host or reader.seated):
        if room.seating.has_seat_for(reader):
            return _("You are watching. The host can give you a seat.")
        return _("You are watching")
    if room.record is None:
        if role.host:
            return _("Start when everyone is here.")
        return _("Waiting for the host to start the game.")
    if newcomers := room.newcomers(reader):
        return _("Watching: {names}. Give a seat under Table.", names=", ".join(newcomers))
    waits = room.record.game.finished and not role.host
    return _("The host can start another game.") if waits else ""


def _player(room: Room, seat: int, role: Role) -> Message:
    player, absence = room.seating.players[seat], _absence(room, seat)
    notes = []
    if seat in role.seats:
        notes.append(_("you"))
    if player.bot:
        notes.append(_("computer, {level}", level=level_name(player.bot)))
    if player.name == _opener(room).name:
        notes.append(_("host"))
    if absence:
        notes.append(absence)
    may_act = role.host or seat in role.seats
    return {
        "name": player.name,
        "note": " · ".join(notes),
        "absence": absence,
        "actions": _seat_actions(room, seat, seat in role.seats) if may_act else [],
    }


def _absence(room: Room, seat: int) -> str:
    if room.record:
        place = room.record.game.seats[seat]
        if place.dropped:
            return _("has left")
        if place.stand_in:
            return _("computer plays")
    return _("away") if room.is_away(seat) else ""


def _seat_actions(room: Room, seat: int, is_own: bool) -> list[Message]:
    player, game = room.seating.players[seat], room.record.game if room.record else None
    member = room.seating.roster.named(player.name)
    actions = []
    if game and not game.finished and game.seats[seat].card.open_boxes:
        if game.seats[seat].gone:
            if player.bot or not room.is_away(seat):
                actions.append(action(_("Back to the game"), "back", seat=seat))
        elif not player.bot and (is_own or room.is_away(seat)):
            actions.append(stand_in_action(seat, player.name, ask=False))
    is_removed = member is None and game is not None and game.seats[seat].dropped
    if member is not _opener(room) and not is_removed:
        actions.append(_removal(player.name, is_own, ask=bool(game or member)))
    return actions


def _watcher(room: Room, watcher: Member, reader: Member) -> Message:
    is_host, is_own = room.role(reader).host, watcher is reader
    notes, actions = [_("you")] if is_own else [], []
    if watcher.seated:
        notes.append(_("plays in the next game"))
    elif is_host and room.seating.has_seat_for(watcher):
        player = {"name": watcher.name, "bot": None}
        actions.append(action(_("Give a seat"), "join", player=player))
    if (is_host or is_own) and watcher is not _opener(room):
        actions.append(_removal(watcher.name, is_own, ask=True))
    return {"name": watcher.name, "note": " · ".join(notes), "absence": "", "actions": actions}


def _removal(name: str, is_own: bool, ask: bool) -> Message:
    if is_own:
        return action(_("Leave"), "remove", _("Leave this table for good?"), name=name)
    question = _("Remove {name} from the table?", name=name) if ask else ""
    return action(_("Remove"), "remove", question, name=name)


def _opener(room: Room) -> Member:
    """Whoever opened the table stays at it, also while a deputy acts as its host."""
    return room.seating.roster.members[0]
