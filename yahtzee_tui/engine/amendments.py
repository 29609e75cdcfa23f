"""Changing a game's past: each function replays an edited list of moves."""

from dataclasses import replace

from yahtzee_tui.engine import errors
from yahtzee_tui.engine.boxes import Box
from yahtzee_tui.engine.game import Game
from yahtzee_tui.engine.moves import Entry, Join, Leave, Move, SeatChange, Turn
from yahtzee_tui.engine.players import seated
from yahtzee_tui.engine.real_dice import Written


def rewound(game: Game, count: int) -> Game:
    """The game as it stood after `count` moves."""
    return Game.start(game.setup, game.moves[:count])


def turn_to_undo(game: Game) -> Turn:
    """A person's last turn. Raises IllegalMove if it may not be taken back."""
    turn = next((turn for turn in reversed(game.turns) if not turn.by_computer), None)
    if turn is None:
        raise errors.NothingToUndo
    if any(isinstance(move, SeatChange) for move in game.moves[turn.moves[-1] :]):
        raise errors.SeatsChangedSince
    if game.dice and not (game.computer or game.typing):
        raise errors.RolledSince
    return turn


def cut_short(game: Game) -> bool:
    """Whether it was ended early, or by the leaving of the last player who still had turns."""
    return game.ended_early or (game.finished and isinstance(game.moves[-1], Leave))


def undone(game: Game) -> Game:
    """Take back what cut it short; or else a person's last entry and the computers' moves since."""
    return rewound(game, -1 if cut_short(game) else turn_to_undo(game).moves[-1])


def renamed(game: Game, seat: int, name: str) -> Game:
    """Raises BadPlayers if the seat cannot have that name."""
    old = game.require_seat(seat).player
    players = seated([replace(old, name=name) if each == old else each for each in game.players])
    setup = replace(game.setup, players=players[: len(game.setup.players)])
    moves = (Join(players[seat]) if move == Join(old) else move for move in game.moves)
    return Game.start(setup, moves)


def turn_in(game: Game, seat: int, box: Box) -> Turn:
    """The turn of real dice that filled this cell. Raises IllegalMove if none did."""
    turn = next((turn for turn in game.turns if (turn.seat, turn.box) == (seat, box)), None)
    if turn is None or not turn.real_dice:
        raise errors.NotCorrectable
    return turn


def corrected(game: Game, seat: int, box: Box, written: Written) -> Game:
    """The game with `written` in place of that cell. If it names a filled box, the two swap."""
    turn = turn_in(game, seat, box)
    rewritten = {turn: written}
    if written.box != box and written.box in game.seats[seat].card.filled:
        other = turn_in(game, seat, written.box)
        rewritten[other] = Written.of(other)._replace(box=box)
    replacements: dict[int, tuple[Move, ...]] = {}
    for old, new in rewritten.items():
        replacements |= dict.fromkeys(old.moves, ()) | {old.moves[-1]: new.moves}

    replay = Game.start(game.setup)
    for index, old_move in enumerate(game.moves):
        try:
            for move in replacements.get(index, (old_move,)):
                replay = replay.apply(move)
        except errors.IllegalMove as cause:
            if index == turn.moves[-1] or not isinstance(old_move, Entry):
                raise
            raise errors.BreaksOtherEntry(replay.round, old_move.box, cause) from None
    return replay
