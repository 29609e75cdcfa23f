"""Changing a game's past: each function replays an edited list of moves."""

from collections.abc import Mapping
from dataclasses import replace

from yahtzee_tui.engine.boxes import Box
from yahtzee_tui.engine.game import Game
from yahtzee_tui.engine.moves import Entry, Join, Leave, Move, OutOfTurn, SeatChange, Turn
from yahtzee_tui.engine.players import Player, seated
from yahtzee_tui.engine.real_dice import Written
from yahtzee_tui.engine.refusal import IllegalMove


def rewound(game: Game, count: int) -> Game:
    """The game as it stood after `count` moves."""
    return Game.start(game.setup, game.moves[:count])


def turn_to_undo(game: Game) -> Turn:
    """A person's last turn. Raises IllegalMove if it may not be taken back."""
    turn = next((turn for turn in reversed(game.turns) if not turn.by_computer), None)
    if turn is None:
        raise IllegalMove("There is no entry to undo.")
    if any(isinstance(move, SeatChange) for move in game.moves[turn.moves[-1] :]):
        raise IllegalMove("Too late to undo: someone has come or gone since.")
    if game.dice and not (game.computer or game.typing):
        raise IllegalMove("Too late to undo: the dice have been rolled since.")
    return turn


def cut_short(game: Game) -> bool:
    """Whether it was ended early, or by the leaving of the last player who still had turns."""
    return game.ended_early or (game.finished and isinstance(game.moves[-1], Leave))


def undone(game: Game) -> Game:
    """Without what cut it short, or else without a person's last entry.

    With the program's dice the computers' moves since go too, and will be made again.
    """
    if cut_short(game):
        return rewound(game, -1)
    turn = turn_to_undo(game)
    return erased(game, turn.seat, turn.box) if turn.real_dice else rewound(game, turn.moves[-1])


def with_player(game: Game, seat: int, player: Player) -> Game:
    """With `player` on that seat's card from the start. Raises BadInput."""
    old = game.require_seat(seat).player
    players = seated([player if each == old else each for each in game.players])
    setup = replace(game.setup, players=players[: len(game.setup.players)])
    moves = (Join(players[seat]) if move == Join(old) else move for move in game.moves)
    return Game.start(setup, moves)


def renamed(game: Game, seat: int, name: str) -> Game:
    return with_player(game, seat, replace(game.require_seat(seat).player, name=name))


def turn_in(game: Game, seat: int, box: Box) -> Turn:
    """The turn of real dice that filled this cell. Raises IllegalMove if none did."""
    turn = next((turn for turn in game.turns if (turn.seat, turn.box) == (seat, box)), None)
    if turn is None or not turn.real_dice:
        raise IllegalMove("Only a box that was filled from real dice can be corrected.")
    return turn


def corrected(game: Game, seat: int, box: Box, written: Written) -> Game:
    """The game with `written` in place of that cell. If it names a filled box, the two swap."""
    turn = turn_in(game, seat, box)
    rewritten = {turn: written.moves}
    if written.box != box and written.box in game.seats[seat].card.filled:
        other = turn_in(game, seat, written.box)
        rewritten[other] = Written.of(other)._replace(box=box).moves
    return _rewritten(game, turn, rewritten)


def erased(game: Game, seat: int, box: Box) -> Game:
    """The game with that cell open again, and every other as it was."""
    turn = turn_in(game, seat, box)
    return _rewritten(game, turn, {turn: ()})


def _rewritten(game: Game, asked: Turn, turns: Mapping[Turn, tuple[Move, ...]]) -> Game:
    """With other moves for some turns. Each roll and entry stays with its seat."""
    seat_of = {index: turn.seat for turn in game.turns for index in turn.moves}
    seat_of |= {index: number for number, seat in enumerate(game.seats) for index in seat.rolls}
    replacements: dict[int, tuple[Move, ...]] = {}
    for turn, moves in turns.items():
        replacements |= dict.fromkeys(turn.moves, ()) | {turn.moves[-1]: moves}

    replay = Game.start(game.setup)
    for index, old_move in enumerate(game.moves):
        if isinstance(old_move, OutOfTurn):
            continue
        try:
            for move in replacements.get(index, (old_move,)):
                replay = replay.turn_to(seat_of.get(index, replay.seat)).apply(move)
        except IllegalMove as cause:
            if index == asked.moves[-1] or not isinstance(old_move, Entry):
                raise
            raise IllegalMove(
                "That would make the entry of round {round}, in {box}, illegal. {reason}",
                round=replay.round,
                box=game.rules.label(old_move.box),
                reason=cause,
            ) from None
    return replay
