"""However the game ends, it leaves the terminal as it found it, and does not linger."""

import signal
import sqlite3
from contextlib import closing

import pytest

from tests.terminal.emulator import ALTERED, ALTERNATE_SCREEN, CURSOR, MOUSE
from yahtzee_tui.coach.cache import cache_file
from yahtzee_tui.engine import DEFAULT_RULES
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.settings import Pace, remember


@pytest.mark.parametrize("key", ["q", "\x03", "\x11"], ids=["q", "ctrl+c", "ctrl+q"])
def test_a_quit_key_restores_the_terminal(board, key):
    terminal = board()
    assert terminal.changes >= {ALTERNATE_SCREEN, CURSOR, MOUSE, "kitty keys", "termios"}
    terminal.send(key)
    assert (terminal.wait_for_exit(), terminal.changes, terminal.printed_on_exit) == (0, set(), "")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT"])
def test_a_signal_restores_the_terminal(board, name):
    terminal, number = board(), signal.Signals[name]
    terminal.process.send_signal(number)
    assert terminal.wait_for_exit() == 128 + number
    assert (terminal.changes, terminal.printed_on_exit) == (set(), "")


def test_a_signal_before_the_first_frame_restores_the_terminal(launch):
    terminal = launch("--players Ann")
    terminal.wait_until(lambda: terminal.output)
    terminal.process.terminate()
    assert terminal.wait_for_exit() == 128 + signal.SIGTERM
    assert terminal.changes == set()
    assert "Traceback" not in terminal.printed_on_exit


@pytest.mark.parametrize(("where", "keys"), [("key", " "), ("computer", " mm"), ("thread", " t")])
def test_a_crash_restores_the_terminal_and_fails(board, where, keys):
    remember(pace=Pace.FAST, tip_warning_seen=True, chances=False)
    terminal = board(f"crashing_{where} --players Ann,bot:easy", program=ALTERED)
    terminal.send(keys)
    assert (terminal.wait_for_exit(), terminal.changes) == (1, set())
    assert "a planted fault" in terminal.printed_on_exit


@pytest.mark.parametrize("controlling", [True, False], ids=["with SIGHUP", "without"])
class TestClosingTheTerminal:
    def test_ends_an_idle_game(self, board, controlling):
        terminal = board(controlling=controlling)
        terminal.hang_up()
        assert terminal.wait_for_exit() != 0

    def test_ends_a_game_that_is_drawing(self, launch, controlling):
        remember(pace=Pace.INSTANT)
        terminal = launch("--players " + ",".join(["bot:easy"] * 6), controlling=controlling)
        terminal.wait_until(lambda: terminal.output.count(b" to play") > 2)
        terminal.hang_up()
        assert terminal.wait_for_exit() != 0


def test_quitting_does_not_wait_for_the_solver(board):
    remember(tip_warning_seen=True)
    terminal = board("endless_solve --players Ann", program=ALTERED)
    terminal.send(" t")
    terminal.wait_for("50%")
    terminal.send("q")
    assert (terminal.wait_for_exit(), terminal.changes, terminal.printed_on_exit) == (0, set(), "")
    assert not cache_file(DEFAULT_RULES).exists()


def test_a_peer_that_resets_its_connection_does_not_end_the_game(board):
    terminal = board("reset_connection --players Ann", program=ALTERED)
    terminal.send(" mm")
    terminal.wait_for("Round 2/13")
    terminal.send("q")
    assert (terminal.wait_for_exit(), terminal.printed_on_exit) == (0, "")


@pytest.mark.parametrize("way_out", ["q", "signal", "hang-up"])
def test_every_way_out_tries_once_more_to_save(board, way_out):
    terminal = board()
    terminal.send(" ")
    terminal.wait_for("Roll 1/3")
    with closing(Database()) as database:
        with closing(sqlite3.connect(database.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            terminal.send("mm")
            terminal.wait_for(" ! ")
        if way_out == "q":
            terminal.send("q")
        elif way_out == "signal":
            terminal.process.terminate()
        else:
            terminal.hang_up()
        terminal.wait_for_exit()
        store = GameStore(database)
        assert "chance" in store.load(store.summaries()[0].id).record.game.card.filled
