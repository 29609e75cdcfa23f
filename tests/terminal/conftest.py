import subprocess
import sys
from contextlib import ExitStack

import pytest

if sys.platform == "win32":  # it has no pty
    collect_ignore_glob = ["test_*.py"]
else:
    from tests.terminal.emulator import COMMAND, Terminal, environment


@pytest.fixture
def launch(home):
    """Opens a terminal on the installed command, or on `program`. It is closed after the test."""
    with ExitStack() as terminals:

        def launch(words="", *, program=(COMMAND,), env=(), **options):
            command = [*program, *words.split()]
            terminal = Terminal(command, environment(home) | dict(env), **options)
            return terminals.enter_context(terminal)

        yield launch


@pytest.fixture
def board(launch):
    """A terminal on the painted board of `new_game()`, or of its dice for other players."""

    def board(words="--players Ann", **options):
        terminal = launch(f"{words} --seed 1 --no-animation", **options)
        terminal.wait_for("1/13")
        return terminal

    return board


@pytest.fixture
def serve(tmp_path):
    """Starts a real `serve` on loopback, and gives its process and its address."""
    with ExitStack() as servers:

        def serve(address="127.0.0.1:0"):
            command = [COMMAND, "serve", "--listen", address]
            process = subprocess.Popen(
                command, env=environment(tmp_path / "server"), stdout=subprocess.PIPE, text=True
            )
            servers.enter_context(process)
            servers.callback(process.kill)
            return process, process.stdout.readline().strip()

        yield serve
