"""The backup and the rescue with 10,000 games. Run: python -m tests.benchmarks.storage"""

import os
import sys
from contextlib import closing, contextmanager
from itertools import pairwise
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from tests.benchmarks.bounds import report
from tests.games import finished_game, store_game
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.sqlite.backup import backup_path

GAMES = 10_000
LONGEST_SILENCE = 2  # seconds without a report of progress, or a chance for Ctrl+C
LONGEST_SAVE = 0.1  # seconds, while a backup runs


@contextmanager
def timed(label):
    wall, cpu = perf_counter(), process_time()
    yield
    print(f"{label:32}{perf_counter() - wall:7.2f} s{process_time() - cpu:7.2f} s of CPU")


def slowest_save_during_a_backup(store, game):
    backup = backup_path(store.database.path)
    before = backup.stat().st_mtime_ns
    store.database.open_for_play()
    store_game(store, game)
    times = []
    deadline = perf_counter() + 30
    while backup.stat().st_mtime_ns == before:
        assert perf_counter() < deadline, "no backup was made"
        started = perf_counter()
        store_game(store, game)
        times.append(perf_counter() - started)
    return max(times, default=0)


def longest_silence_of_a_rescue(store, label):
    moments = [perf_counter()]

    @contextmanager
    def note_moments(task):
        yield lambda share: moments.append(perf_counter())

    store.database.progress_bar = note_moments
    with timed(label):
        assert store.count() >= GAMES
    assert len(store.database.take_news()) == 1
    moments.append(perf_counter())
    store.database.close()
    return max(later - earlier for earlier, later in pairwise(moments))


def main():
    games = [finished_game(players="Ann,bot:easy", seed=seed) for seed in range(20)]
    with TemporaryDirectory() as home:
        os.environ["YAHTZEE_TUI_HOME"] = home
        with closing(Database()) as database:
            store, path = GameStore(database), database.path
            with timed(f"store {GAMES:,} games"):
                for number in range(GAMES):
                    store_game(store, games[number % len(games)])
            database.close()
            print(f"{'the file':32}{path.stat().st_size / 1e6:7.0f} MB")
            store_game(store, games[0])
            with timed("back up and close"):
                database.close()
            slowest_save = slowest_save_during_a_backup(store, games[0])
            database.close()

            path.write_bytes(b"")
            silences = [longest_silence_of_a_rescue(store, "rescue an emptied file")]
            with path.open("r+b") as file:
                file.write(bytes(4096))
            silences.append(longest_silence_of_a_rescue(store, "rescue a blank first page"))
            backup_path(path).unlink()
            with path.open("r+b") as file:
                file.write(bytes(4096))
            silences.append(longest_silence_of_a_rescue(store, "the same without a backup"))
    return report(
        {
            f"slowest save during a backup: {slowest_save * 1000:.0f} ms": (
                slowest_save < LONGEST_SAVE
            ),
            f"longest silence of a rescue: {max(silences):.2f} s": max(silences) < LONGEST_SILENCE,
        }
    )


if __name__ == "__main__":
    sys.exit(main())
