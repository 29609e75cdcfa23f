"""Five dice, and the function that rolls them."""

import os
from collections.abc import Iterable
from hashlib import blake2b
from itertools import combinations_with_replacement

from yahtzee_tui.engine.refusal import IllegalMove

Dice = tuple[int, ...]

DICE_COUNT = 5
FACES = range(1, 7)
POSITIONS = range(DICE_COUNT)
HANDS: tuple[Dice, ...] = tuple(combinations_with_replacement(FACES, DICE_COUNT))
FIVE_ALIKE: tuple[Dice, ...] = tuple((face,) * DICE_COUNT for face in FACES)

_FAIR_BYTES = 256 - 256 % len(FACES)


def checked(faces: Iterable[int]) -> Dice:
    dice = tuple(faces)
    if len(dice) != DICE_COUNT or any(type(face) is not int or face not in FACES for face in dice):
        raise IllegalMove("A roll is five dice from 1 to 6.")
    return dice


def five_alike(dice: Dice) -> bool:
    return len(dice) == DICE_COUNT and len(set(dice)) == 1


def faces_at(dice: Dice, positions: Iterable[int]) -> Dice:
    return tuple(sorted(dice[position] for position in positions))


def positions_of(dice: Dice, faces: Iterable[int], prefer: Iterable[int] = ()) -> frozenset[int]:
    """Where `faces` lie among `dice`; of equal dice, those at `prefer` are taken first."""
    preferred = set(prefer)
    free = sorted(range(len(dice)), key=lambda position: position not in preferred)
    found = set()
    for face in faces:
        position = next((position for position in free if dice[position] == face), None)
        if position is None:
            raise IllegalMove("The kept dice are not the dice on the table.")
        free.remove(position)
        found.add(position)
    return frozenset(found)


def fresh_seed() -> int:
    """48 random bits: few enough for every JSON reader to keep exactly."""
    return int.from_bytes(os.urandom(6))


def secret_seed() -> int:
    """For a shared table, where 48 bits could be searched out from the dice that were shown."""
    return int.from_bytes(os.urandom(16))


def face_for(seed: int, round_number: int, seat: int, roll_number: int, position: int) -> int:
    """The face of one die. Stored games and the daily game depend on this never changing."""
    digest = f"{seed}:{round_number}:{seat}:{roll_number}:{position}".encode()
    while True:
        digest = blake2b(digest, digest_size=8).digest()
        for byte in digest:
            if byte < _FAIR_BYTES:  # the bytes above would favour the low faces
                return byte % len(FACES) + 1
