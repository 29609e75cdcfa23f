"""Holds, typed dice and undone turns as JSON values."""

from typing import Any

from yahtzee_tui.engine import Dice, Game, Written
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, checked
from yahtzee_tui.engine.record import BLANK, NOTHING_TYPED, Draft
from yahtzee_tui.storage.formats.move_json import (
    box_from_json,
    positions_from_json,
    positions_to_json,
)
from yahtzee_tui.storage.formats.strict_json import (
    Document,
    as_int,
    as_list,
    maybe,
    number_in,
    reading,
)

LaterTurn = tuple[int, int, Written]


def draft_to_json(draft: Draft) -> Document:
    return {
        "held": positions_to_json(draft.held),
        "held_at_entry": positions_to_json(draft.held_at_entry),
        "typed": list(draft.typed),
        "undone": draft.undone and _written_to_json(draft.undone),
    }


def draft_from_json(state: Any, game: Game) -> tuple[Game, Draft]:
    """`game` with any undone later turns put back, and its draft. Raises BadRecord."""
    with reading("state"):
        held = positions_from_json(state["held"])
        typed = _typed(state["typed"])
        if "taken_back" in state:
            undone, later = _first_version_turns(state["taken_back"], game, typed)
        else:
            undone = maybe(_written, state["undone"])
            later = tuple(map(_later_turn, as_list(state.get("later", []))))
        held_at_entry = positions_from_json(state["held_at_entry"])
        rolled = game.seats[game.seat].dice  # an early end hides them, but can be undone
        if not later:
            return game, Draft(held if rolled else frozenset(), held_at_entry, typed, undone)
        for seat, _round, written in [(game.seat, 0, undone), *later]:
            game = game.write(seat, written) if written else game
        return game, Draft()


def _first_version_turns(
    taken_back: Any, game: Game, typed: Dice
) -> tuple[Written | None, tuple[LaterTurn, ...]]:
    """Version 1 kept all undone turns in one list, by their number in the game."""
    turns = {
        as_int(number): Written(box_from_json(box), checked(as_list(dice)))
        for number, dice, box in as_list(taken_back)
    }
    undone = None if typed == NOTHING_TYPED else turns.pop(len(game.turns), None)
    seats = len(game.seats)
    later = ((turn % seats, turn // seats + 1, turns[turn]) for turn in sorted(turns))
    return undone, tuple(later)


def _written_to_json(written: Written) -> Document:
    if written.dice:
        return {"box": written.box, "faces": list(written.dice)}
    return {"box": written.box, "points": written.points}


def _written(turn: Any) -> Written:
    box = box_from_json(turn["box"])
    if "faces" in turn:
        return Written(box, checked(as_list(turn["faces"])))
    return Written(box, points=as_int(turn["points"]))


def _later_turn(turn: Any) -> LaterTurn:
    return (as_int(turn["seat"]) - 1, as_int(turn["round"]), _written(turn))


def _typed(faces: Any) -> Dice:
    if len(as_list(faces)) != DICE_COUNT:
        raise ValueError(faces)
    return tuple(number_in(range(BLANK, max(FACES) + 1), face) for face in faces)
