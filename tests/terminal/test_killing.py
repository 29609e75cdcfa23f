"""`kill -9` at random moments loses nothing that was shown."""

import random
import signal
from contextlib import closing

from tests.games import new_game
from tests.terminal.board import Board, steps, wait_for_board
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore

SEED = 1
KILLS = 12
PLAYERS = "Ann,Bob,Cy"
MOST_MOVES = 4
LONGEST_PAUSE = 0.015  # of the order of saving a move and painting it


def stored_state():
    with closing(Database()) as database:
        store = GameStore(database)
        [summary] = store.summaries()
        record = store.load(summary.id).record
        assert not database.news
    return record.game.moves, record.draft.held


def test_every_move_that_was_shown_is_stored_and_resumed(launch, cached_solutions):
    cached_solutions("house")
    chance = random.Random(SEED)
    script = list(steps(new_game(players=PLAYERS, seed=SEED)))
    keys, states = [step[0] for step in script], [step[1:] for step in script]
    terminal = launch(f"--players {PLAYERS} --seed {SEED} --no-animation")
    terminal.wait_for("Round 1/13")
    stored = -1

    for _ in range(KILLS):
        shown = stored + chance.randint(1, MOST_MOVES)
        terminal.send("".join(keys[stored + 1 : shown + 1]))
        wait_for_board(terminal, *states[shown])
        for key in keys[shown + 1 :][: chance.randint(0, MOST_MOVES)]:
            terminal.send(key)
            terminal.read(chance.uniform(0, LONGEST_PAUSE))
        terminal.process.kill()
        assert terminal.wait_for_exit() == -signal.SIGKILL

        stored = [(game.moves, held) for game, held in states].index(stored_state())
        assert Board.on(terminal) in [Board.of(*state) for state in states[shown : stored + 1]]
        terminal = launch("--resume --no-animation")
        wait_for_board(terminal, *states[stored])
