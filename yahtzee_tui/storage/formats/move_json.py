"""Moves as JSON values. Dice and seats are numbered from 1 there, as players count them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from yahtzee_tui.engine import (
    BadInput,
    Box,
    ComeBack,
    End,
    Entry,
    Game,
    IllegalMove,
    Join,
    LastRound,
    Leave,
    Level,
    Move,
    OutOfTurn,
    Player,
    Roll,
)
from yahtzee_tui.engine.boxes import BUILT_IN_LABELS
from yahtzee_tui.engine.dice import POSITIONS, checked
from yahtzee_tui.storage.errors import BadMove, BadSeats
from yahtzee_tui.storage.formats.strict_json import (
    WRONG_SHAPE,
    Document,
    as_dict,
    as_int,
    as_list,
    as_str,
    compact,
    maybe,
)

_KINDS = frozenset({"faces", "box", "join", "leave", "come_back", "end", "turn", "last_round"})
_BOXES = {box: box for box in BUILT_IN_LABELS}
_POSITIONS = frozenset(POSITIONS)


@lru_cache(maxsize=1024)
def move_text(move: Move) -> str:
    """It is kept, because each key stores all the moves again."""
    return compact(move_to_json(move))


def move_to_json(move: Move) -> Document:
    match move:
        case Roll(kept, faces):
            return {"kept": positions_to_json(kept), "faces": list(faces)}
        case Entry(box, points):
            return {"box": box} if points is None else {"box": box, "points": points}
        case Join(player):
            return {"join": player_to_json(player)}
        case Leave(seat, stand_in):
            return {"leave": seat + 1, "stand_in": stand_in and stand_in.value}
        case ComeBack(seat):
            return {"come_back": seat + 1}
        case OutOfTurn(seat):
            return {"turn": seat + 1}
        case LastRound(last):
            return {"last_round": last}
        case End():
            return {"end": True}


def with_moves(game: Game, moves: Iterable[object]) -> Game:
    """`game` after these moves, given as JSON values. Raises BadRecord."""
    for move in moves:
        try:
            game = game.apply(_move_from_json(move))
        except IllegalMove as cause:
            raise BadMove(len(game.moves) + 1, game.rules, cause) from None
        except BadInput as cause:
            raise BadSeats(cause) from None
        except WRONG_SHAPE:
            raise BadMove(len(game.moves) + 1, game.rules) from None
    return game


def _move_from_json(move: Any) -> Move:
    (kind,) = _KINDS.intersection(as_dict(move))
    match kind:
        case "faces":
            return Roll(positions_from_json(move["kept"]), checked(as_list(move["faces"])))
        case "box":
            points = as_int(move["points"]) if "points" in move else None
            return Entry(box_from_json(move["box"]), points)
        case "join":
            return Join(player_from_json(move["join"]))
        case "leave":
            return Leave(as_int(move["leave"]) - 1, level_from_json(move["stand_in"]))
        case "come_back":
            return ComeBack(as_int(move["come_back"]) - 1)
        case "turn":
            return OutOfTurn(as_int(move["turn"]) - 1)
        case "last_round":
            return LastRound(as_int(move["last_round"]))
        case "end" if move["end"] is True:
            return End()
    raise ValueError(move)


def player_to_json(player: Player) -> Document:
    return {"name": player.name, "bot": player.bot and player.bot.value}


def player_from_json(player: Any) -> Player:
    return Player(as_str(player["name"]), level_from_json(player["bot"]))


def box_from_json(key: object) -> Box:
    if (box := _BOXES.get(as_str(key))) is None:
        raise IllegalMove("These rules have no such box.")
    return box


def positions_to_json(positions: frozenset[int]) -> list[int]:
    return sorted(position + 1 for position in positions)


def positions_from_json(numbers: Any) -> frozenset[int]:
    positions = frozenset(as_int(number) - 1 for number in as_list(numbers))
    if len(positions) != len(numbers) or not positions <= _POSITIONS:
        raise ValueError(numbers)
    return positions


def level_from_json(key: Any) -> Level | None:
    return maybe(Level, key)
