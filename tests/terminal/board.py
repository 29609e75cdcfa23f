"""What a person reads off the board, and the keys that play a game on it."""

import re
from string import ascii_lowercase
from typing import NamedTuple

from tests.games import greedy
from yahtzee_tui.engine import Keep
from yahtzee_tui.engine.dice import positions_of

_CAPTIONS = re.compile(" +".join(f"({number}(?: held)?)" for number in range(1, 6)))
_TURN = re.compile(r"Round (\d+)/\d+ +(\w+) to play")
_ROLLS_LEFT = re.compile(r"(\d|No) rolls? left")


class Board(NamedTuple):
    round: int
    player: str
    dice: tuple[int, ...]
    held: frozenset[int]
    rolls_left: int

    @classmethod
    def of(cls, game, held=()):
        return cls(game.round, game.player.name, game.dice, frozenset(held), game.rolls_left)

    @classmethod
    def on(cls, terminal):
        """From the pips and the words on a small English board. None if there is no board."""
        lines = terminal.lines
        turn, rolls_left = _TURN.search(lines[0]), _ROLLS_LEFT.search("\n".join(lines))
        rows = [(y, found) for y, line in enumerate(lines) if (found := _CAPTIONS.search(line))]
        if not (turn and rolls_left and rows):
            return None
        y, captions = rows[0]
        middles = [sum(captions.span(number)) // 2 for number in range(1, 6)]
        pips = (sum(line[x - 3 : x + 4].count("●") for line in lines[y - 4 : y]) for x in middles)
        held = frozenset(at for at, caption in enumerate(captions.groups()) if "held" in caption)
        left = 0 if rolls_left[1] == "No" else int(rolls_left[1])
        return cls(int(turn[1]), turn[2], tuple(filter(None, pips)), held, left)


def wait_for_board(terminal, game, held=()):
    terminal.wait_until(lambda: Board.on(terminal) == Board.of(game, held))


def letter_of(game, box):
    return ascii_lowercase[game.rules.boxes.index(box)]


def steps(game):
    """To the end of the game: the keys of each roll, hold or entry, and the game and holds then."""
    held = frozenset()
    while not game.finished:
        choice = greedy(game.position) if game.dice else Keep(())
        if isinstance(choice, Keep):
            for at in sorted(held ^ positions_of(game.dice, choice.faces)):
                held ^= {at}
                yield str(at + 1), game, held
            game = game.roll(held)
            yield " ", game, held
        else:
            game, held = game.enter(choice), frozenset()
            yield letter_of(game, choice) * 2, game, held
