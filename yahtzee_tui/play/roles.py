"""Who may ask for what."""

from typing import NamedTuple

from yahtzee_tui.engine import ComeBack, Game, Leave, Roll, amendments, errors
from yahtzee_tui.engine.players import MAX_PLAYERS
from yahtzee_tui.play import intents
from yahtzee_tui.storage.record import Record


class Role(NamedTuple):
    """The seats that someone plays, and whether they run the table. A watcher has neither."""

    seats: frozenset[int] = frozenset()
    host: bool = False


ONE_KEYBOARD = Role(frozenset(range(MAX_PLAYERS)), host=True)


def check_at_shared_table(game: Game, intent: intents.Intent, role: Role) -> None:
    """Raises IllegalMove unless `role` may ask for this, where people play from several devices."""
    match intent:
        case intents.SeeTip():
            raise errors.NoTips
        case _ if isinstance(intent, intents.TurnIntent):
            game.require_unfinished()
            if game.seat not in role.seats:
                raise errors.NotYourTurn
            return
        case intents.Undo() if not amendments.cut_short(game):
            turn = amendments.turn_to_undo(game)
            if any(isinstance(move, Roll) for move in game.moves[turn.moves[-1] :]):
                raise errors.RolledSince
            if turn.seat not in role.seats:
                raise errors.NotYourEntry
            return
        case Leave(seat) | ComeBack(seat) | intents.Rename(seat):
            allowed = role.host or seat in role.seats
        case intents.Hurry() | intents.SeeReview():
            allowed = role.host or bool(role.seats)
        case _:
            allowed = role.host
    if not allowed:
        raise errors.NotYours


def may_undo(record: Record, role: Role) -> bool:
    """Whether to offer it at a shared table."""
    if record.game.dice or record.reviewed or record.game.ended_early:
        return False
    try:
        check_at_shared_table(record.game, intents.Undo(), role)
    except errors.IllegalMove:
        return False
    return True
