"""Ways to get in the way of a database, for any user, root included."""

import ctypes
import os
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from yahtzee_tui.storage.sqlite.backup import backup_path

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
    backup_path(store.database.path).unlink()


def python(code, **options):
    """Another process, which can import the tests."""
    root = Path(__file__).parents[2]
    return subprocess.Popen([sys.executable, "-c", code], cwd=root, text=True, **options)


def save_and_die(name):
    """Leave a finished game in the write-ahead log, as a killed process does."""
    code = f"""
import os
from tests.games import GameStore, finished_game, store_game
from yahtzee_tui.storage.database import Database
store = GameStore(Database())
store_game(store, finished_game(players={name!r}))
os._exit(0)
"""
    assert python(code).wait() == 0


def contents(folder):
    """Every file but SQLite's shared memory, which even a reader writes to."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if "-shm" not in path.name}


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
