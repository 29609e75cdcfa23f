"""Ctrl+Z, and what a shell can do to the stopped game."""

import os
import shlex
import signal

import pytest

from tests.games import new_game
from tests.terminal.board import wait_for_board
from tests.terminal.emulator import ALTERNATE_SCREEN, COMMAND, MID_FRAME

CTRL_Z = "\x1a"
GAME = shlex.join([COMMAND, "--players", "Ann", "--seed", "1", "--no-animation"])


def wait_until_stopped(terminal):
    terminal.wait_until(lambda: os.waitpid(terminal.process.pid, os.WUNTRACED | os.WNOHANG)[0])


def play_on(terminal):
    """The board is painted anew, with no key to prompt it, and then takes keys."""
    wait_for_board(terminal, new_game())
    terminal.send(" 1")
    wait_for_board(terminal, new_game().roll(), held={0})


@pytest.fixture
def suspended_in_bash(launch):
    def suspended_in_bash(command):
        bash = ("bash", "--norc", "--noediting", "+o", "history", "-b", "-i")
        terminal = launch(program=bash)
        terminal.send(f"{command}\n")
        wait_for_board(terminal, new_game())
        terminal.send(CTRL_Z)
        terminal.wait_for("Stopped")
        return terminal

    return suspended_in_bash


def test_ctrl_z_gives_the_terminal_back_until_the_game_is_continued(board):
    terminal = board()
    playing = terminal.changes
    for _ in range(2):
        terminal.send(CTRL_Z)
        wait_until_stopped(terminal)
        terminal.wait_until(lambda: not terminal.changes)
        terminal.process.send_signal(signal.SIGCONT)
        wait_for_board(terminal, new_game())
        assert terminal.changes >= playing - {MID_FRAME}
    play_on(terminal)
    terminal.send("q")
    assert (terminal.wait_for_exit(), terminal.changes) == (0, set())


def test_a_stop_from_outside_does_no_harm(board):
    terminal = board()
    terminal.process.send_signal(signal.SIGSTOP)
    wait_until_stopped(terminal)
    terminal.process.send_signal(signal.SIGCONT)
    terminal.wait_until(lambda: terminal.output.count(b"[?%dh" % ALTERNATE_SCREEN) == 2)
    play_on(terminal)
    terminal.send("q")
    assert (terminal.wait_for_exit(), terminal.changes) == (0, set())


def test_the_script_that_started_the_game_stops_with_it(suspended_in_bash):
    terminal = suspended_in_bash(shlex.join(["sh", "-c", f"{GAME}; exit"]))
    terminal.send("fg\n")
    play_on(terminal)


def test_in_the_background_it_waits_for_the_terminal(suspended_in_bash):
    terminal = suspended_in_bash(GAME)
    terminal.send("bg\n")
    terminal.wait_until(lambda: terminal.text.count("Stopped") > 1)
    assert not terminal.changes
    terminal.send("fg\n")
    play_on(terminal)


def test_the_shell_can_kill_the_stopped_game(suspended_in_bash):
    terminal = suspended_in_bash(GAME)
    # Bash can miss the death of a stopped job, of any program, until it waits for another child.
    terminal.send("kill %1; while kill -0 %1; do env true; done\n")
    terminal.wait_for("Terminated")
    assert not terminal.changes
