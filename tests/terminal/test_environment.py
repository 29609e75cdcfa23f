"""The locale and the variables that describe a terminal."""

import os
import re
import shutil
import subprocess

import pytest

from tests.games import finished_game, store_game
from tests.terminal.emulator import COMMAND, environment

GREEK = "iso-8859-7"


@pytest.fixture(scope="module")
def greek_locale(tmp_path_factory):
    """The variables of an 8-bit Greek terminal, with Python in the UTF-8 mode of 3.15."""
    folder, name = tmp_path_factory.mktemp("locales"), "el_GR.ISO-8859-7"
    build = ["localedef", "-i", "el_GR", "-f", "ISO-8859-7", folder / name]
    if not shutil.which("localedef") or subprocess.run(build, capture_output=True).returncode:
        pytest.skip("localedef cannot build a Greek locale here")
    return {"LOCPATH": str(folder), "LC_ALL": "", "LANG": name, "PYTHONUTF8": "1"}


def test_the_game_reads_and_draws_in_the_locales_encoding(board, greek_locale):
    name = os.fsdecode("Ζωή".encode(GREEK))
    terminal = board(f"--players {name}", env=greek_locale, encoding=GREEK)
    terminal.wait_for("Ζωή")
    terminal.send(" μμ")
    terminal.wait_for("Γύρος 2/13")


def test_commands_write_and_name_files_in_the_locales_encoding(home, store, greek_locale):
    store_game(store, finished_game(players="Ζωή"))
    env = environment(home) | greek_locale
    assert "Ζωή" in subprocess.check_output([COMMAND, "history"], env=env).decode(GREEK)
    file_name = "Ζωή.html".encode(GREEK)
    subprocess.check_output([COMMAND, "sheet", "1", "--out", file_name], env=env, cwd=home)
    assert "Ζωή" in (home / os.fsdecode(file_name)).read_text(encoding="utf-8")


def test_pythonioencoding_outranks_the_locale(home, greek_locale):
    env = environment(home) | greek_locale | {"PYTHONIOENCODING": "utf-8"}
    assert "Ευκαιρία" in subprocess.check_output([COMMAND, "score", "34344"], env=env).decode()


def rows_drawn(terminal):
    return max(map(int, re.findall(rb"\x1b\[(\d+);\d+H", terminal.output)), default=0)


def test_the_window_outranks_exported_sizes(board):
    terminal = board(env={"COLUMNS": "30", "LINES": "10"})
    terminal.wait_until(lambda: rows_drawn(terminal) == 24)
    terminal.resize(100, 30)
    terminal.wait_until(lambda: rows_drawn(terminal) == 30)


def test_exported_sizes_serve_a_terminal_that_knows_none(launch):
    terminal = launch("--players Ann", size=(0, 0), env={"COLUMNS": "90", "LINES": "31"})
    terminal.wait_until(lambda: rows_drawn(terminal) == 31)


def test_an_empty_no_color_leaves_the_colours_on(board):
    assert b"38;5;" in board(env={"NO_COLOR": ""}).output
