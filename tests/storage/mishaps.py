"""Ways to get in the way of a database, for any user, root included."""

import ctypes
import json
import os
import resource
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

from yahtzee_tui.storage.copies import copies_of

DATA = Path(__file__).parents[1] / "data"

_CAPABILITY_VERSION = 0x20080522
_CAP_DAC_OVERRIDE = 1 << 1
_CAP_DAC_READ_SEARCH = 1 << 2


def tamper(store, script):
    """Run SQL behind the store's back, and leave the file closed."""
    store.database.close()
    with closing(sqlite3.connect(store.database.path)) as db:
        db.executescript(script)


def lose_backup(store):
    store.database.close()
    for copy in copies_of(store.database.path):
        copy.unlink()


def python(code, **options):
    """Another process, which can import the tests."""
    root = Path(__file__).parents[2]
    return subprocess.Popen([sys.executable, "-c", code], cwd=root, text=True, **options)


def in_a_process_that_is_killed(statement):
    code = f"""
import os
from tests.games import *
from yahtzee_tui.storage.database import Database
store = GameStore(Database())
{statement}
os._exit(0)
"""
    assert python(code).wait() == 0


def save_and_die(name):
    """Leave a finished game in the write-ahead log, and in no backup."""
    in_a_process_that_is_killed(
        "store.database.back_up_soon = lambda: None\n"
        f"store_game(store, finished_game(players={name!r}))"
    )


def command(home, *words):
    """The installed program, running on the games in `home`."""
    program = Path(sys.executable).with_name("yahtzee-tui")
    environment = {**os.environ, "YAHTZEE_TUI_HOME": str(home)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([program, *map(str, words)], env=environment, text=True, **pipes)


def output(home, *words):
    with command(home, *words) as process:
        out, err = process.communicate()
    assert (process.returncode, err) == (0, "")
    return out


def totals(home):
    """By game and seat, the oldest game first, as `history` has them."""
    games = json.loads(output(home, "history", "--json"))
    return [[player["total"] for player in game["players"]] for game in reversed(games)]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def contents(folder):
    """Every file but SQLite's shared memory and an empty log, which even a reader may leave."""
    files = {path.name: path.read_bytes() for path in folder.iterdir() if "-shm" not in path.name}
    return {name: content for name, content in files.items() if content or "-wal" not in name}


@contextmanager
def read_only(folder):
    modes = {path: path.stat().st_mode for path in (folder, *folder.iterdir())}
    for path, mode in modes.items():
        path.chmod(mode & 0o555)
    try:
        with bound_by_permissions():
            yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


@contextmanager
def bound_by_permissions():
    """Linux's root ignores permissions, unless it puts that right down for a while."""
    if os.geteuid() != 0:
        yield
        return
    libc = ctypes.CDLL(None)
    header, rights = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    assert libc.capget(header, rights) == 0
    effective = rights[0]
    rights[0] &= ~(_CAP_DAC_OVERRIDE | _CAP_DAC_READ_SEARCH)
    assert libc.capset(header, rights) == 0
    try:
        yield
    finally:
        rights[0] = effective
        libc.capset(header, rights)


@contextmanager
def no_room():
    """No file of this process can take another byte."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
