"""What only a real process shows: its imports, its pipes and its exit code."""

import os
import subprocess
import sys

import pytest

from tests.games import finished_game, store_game

PROGRAM = [sys.executable, "-m", "yahtzee_tui"]


def modules_after(*command_lines, prelude=""):
    script = f"""
import sys
from yahtzee_tui.cli import main
{prelude}
for words in {command_lines!r}:
    assert main(words) == 0, words
print(*sys.modules, file=sys.stderr)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return set(run.stderr.split())


def test_the_light_commands_load_neither_numpy_nor_textual(store):
    store_game(store, finished_game())
    modules = modules_after(
        ["--help"],
        ["score", "34344"],
        ["history"],
        ["export", "1"],
    )
    assert not modules & {"numpy", "textual"}


def test_the_coachs_commands_do_not_load_textual(store, cached_solutions):
    cached_solutions("yacht")
    store_game(store, finished_game("yacht"))
    modules = modules_after(
        ["advise", "34344", "--rolls-left", "1", "--rules", "yacht"],
        ["solve", "--rules", "yacht"],
        ["review", "1"],
    )
    assert modules & {"numpy", "textual"} == {"numpy"}


def test_the_way_to_the_board_loads_nothing_needless(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    prelude = """
from types import SimpleNamespace
sys.modules["yahtzee_tui.ui.launch"] = SimpleNamespace(run=lambda *given: 0)
sys.stdin = sys.stdout
sys.stdout.isatty = sys.stderr.isatty = lambda: True
"""
    modules = modules_after(["--players", "Ann,bot:expert"], prelude=prelude)
    assert not modules & {"numpy", "websockets", "yahtzee_tui.coach"}


@pytest.mark.parametrize("words", ["score 34344", "history --csv", "--help"])
def test_a_reader_that_has_gone_causes_no_traceback(words):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*PROGRAM, *words.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (0, b"")


def test_without_a_terminal_the_game_refuses_in_one_line():
    run = subprocess.run(PROGRAM, stdin=subprocess.DEVNULL, capture_output=True)
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (1, b"", 1)
