"""Saving, the backup and restoring with 10,000 games. Run: python -m tests.benchmarks.storage"""

import os
import sys
from contextlib import closing, contextmanager
from itertools import pairwise
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from timeit import repeat

from tests.benchmarks.bounds import report
from tests.games import finished_game, new_game, store_game
from yahtzee_tui.engine import Record
from yahtzee_tui.storage.copies import copies_of, latest_copy
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore, save_game
from yahtzee_tui.storage.records import stored

GAMES = 10_000
LONGEST_SILENCE = 2  # seconds without a report of progress, or a chance for Ctrl+C
LONGEST_ENCODING = 100  # microseconds
LONGEST_SAVE = 0.1  # seconds, while a backup runs


@contextmanager
def timed(label):
    wall, cpu = perf_counter(), process_time()
    yield
    print(f"{label:32}{perf_counter() - wall:7.2f} s{process_time() - cpu:7.2f} s of CPU")


def slowest_save_during_a_backup(store, game):
    backup = latest_copy(store.database.path)
    before = backup.stat().st_mtime_ns
    store_game(store, game)
    times = []
    deadline = perf_counter() + 30
    while backup.stat().st_mtime_ns == before:
        assert perf_counter() < deadline, "no backup was made"
        started = perf_counter()
        store_game(store, new_game().roll())
        times.append(perf_counter() - started)
    return max(times, default=0)


def longest_silence_of_restoring(store, label):
    moments = [perf_counter()]

    @contextmanager
    def note_moments(label):
        yield lambda share: moments.append(perf_counter())

    store.database.progress_bar = note_moments
    with timed(label):
        assert store.count() > GAMES * 0.99
    assert len(store.database.take_news()) == 1
    moments.append(perf_counter())
    store.database.close()
    return max(later - earlier for earlier, later in pairwise(moments))


def microseconds_to_encode(game):
    record = Record(game)
    return min(repeat(lambda: stored(record), timer=process_time, number=1000)) * 1000


def main():
    games = [finished_game(players="Ann,bot:easy", seed=seed) for seed in range(20)]
    with TemporaryDirectory() as home:
        os.environ["YAHTZEE_TUI_HOME"] = home
        with closing(Database()) as database:
            store, path = GameStore(database), database.path
            with timed(f"store {GAMES:,} games"):
                records = (Record(games[number % len(games)]) for number in range(GAMES))
                database.write(lambda db: [save_game(db, record).id for record in records])
            database.close()
            print(f"{'the file':32}{path.stat().st_size / 1e6:7.0f} MB")
            store_game(store, games[0])
            with timed("back up and close"):
                database.close()
            slowest_save = slowest_save_during_a_backup(store, games[0])
            database.close()

            path.write_bytes(b"")
            silences = [longest_silence_of_restoring(store, "restore an emptied file")]
            with path.open("r+b") as file:
                file.write(bytes(4096))
            silences.append(longest_silence_of_restoring(store, "restore a blank first page"))
            for copy in copies_of(path):
                copy.unlink()
            os.truncate(path, path.stat().st_size - 100)
            silences.append(longest_silence_of_restoring(store, "restore without a backup"))
    encoding = microseconds_to_encode(games[0])
    return report(
        {
            f"encoding a whole game of two: {encoding:.0f} µs": encoding < LONGEST_ENCODING,
            f"slowest save during a backup: {slowest_save * 1000:.0f} ms": (
                slowest_save < LONGEST_SAVE
            ),
            f"longest silence while restoring: {max(silences):.2f} s": max(silences)
            < LONGEST_SILENCE,
        }
    )


if __name__ == "__main__":
    sys.exit(main())
