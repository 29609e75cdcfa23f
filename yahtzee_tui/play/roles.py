"""Who may ask for what."""

from typing import NamedTuple

from yahtzee_tui.engine import ComeBack, Game, IllegalMove, Leave, Roll, amendments
from yahtzee_tui.engine.players import MAX_PLAYERS
from yahtzee_tui.engine.record import Record
from yahtzee_tui.play import intents


class Role(NamedTuple):
    """The seats that someone plays, and whether they run the table. A watcher has neither."""

    seats: frozenset[int] = frozenset()
    host: bool = False


ONE_KEYBOARD = Role(frozenset(range(MAX_PLAYERS)), host=True)


def check_at_shared_table(game: Game, intent: intents.Intent, role: Role) -> None:
    """Raises IllegalMove unless `role` may ask for this, where people play from several devices."""
    match intent:
        case intents.SeeTip():
            raise IllegalMove("This game has no tips.")
        case _ if isinstance(intent, intents.TurnIntent):
            game.require_unfinished()
            if game.seat not in role.seats:
                raise IllegalMove("It is not your turn.")
            return
        case intents.Undo() if not amendments.cut_short(game):
            turn = amendments.turn_to_undo(game)
            if any(isinstance(move, Roll) for move in game.moves[turn.moves[-1] :]):
                raise IllegalMove("Too late to undo: the dice have been rolled since.")
            if turn.seat not in role.seats:
                raise IllegalMove("Only the player who made an entry can undo it.")
            return
        case Leave(seat) | ComeBack(seat) | intents.Rename(seat):
            allowed = role.host or seat in role.seats
        case intents.Hurry() | intents.SeeReview():
            allowed = role.host or bool(role.seats)
        case _:
            allowed = role.host
    if not allowed:
        raise IllegalMove("That is up to the host, or to the player concerned.")


def may_undo(record: Record, role: Role) -> bool:
    """Whether to offer it at a shared table."""
    if record.game.dice or record.final or record.game.ended_early:
        return False
    try:
        check_at_shared_table(record.game, intents.Undo(), role)
    except IllegalMove:
        return False
    return True
