"""Import's time and memory as the games grow tenfold. Run: python -m tests.benchmarks.importing"""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.bounds import report
from tests.games import finished_game
from yahtzee_tui.engine.record import Record
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.records import exported, stored

GAMES = 10_000
# Against a tenth as many games, which is enough to fill SQLite's caches.
MOST_TIME_PER_GAME = 1.1
MOST_MEMORY = 1.3

# The peak from /proc is this process's own. That of getrusage would include its parent's.
MEASURED_IMPORT = """
import re, sys, time
from pathlib import Path
from yahtzee_tui.cli import main
assert main(["import", sys.argv[1]]) == 0
print(time.process_time(), re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
"""


def write_database(folder, count):
    games = [finished_game(seed=seed) for seed in range(50)]
    records = (Record(games[number % len(games)]) for number in range(count))
    rows = ((record.uid, stored(record)) for record in records)
    os.environ["YAHTZEE_TUI_HOME"] = str(folder)
    with closing(Database()) as database:
        insert = "INSERT INTO games (uid, revision, record) VALUES (?, 1, ?)"
        database.write(lambda db: db.executemany(insert, rows))


def write_records_without_uids(folder, count):
    folder.mkdir()
    for seed in range(count):
        document = json.loads(exported(Record(finished_game(seed=seed))))
        del document["uid"]
        document["version"] = 1
        (folder / f"{seed}.json").write_text(json.dumps(document))


def measure(write_source, count):
    """CPU seconds for each game, and the peak of memory in MB."""
    with TemporaryDirectory() as folder:
        source = Path(folder, "source")
        write_source(source, count)
        environment = {**os.environ, "YAHTZEE_TUI_HOME": str(Path(folder, "home")), "LC_ALL": "C"}
        command = [sys.executable, "-c", MEASURED_IMPORT, source]
        output = subprocess.check_output(command, env=environment, text=True)
    assert f"Games added: {count}\n" in output
    seconds, kilobytes = map(float, output.split()[-2:])
    print(f"{write_source.__name__:28}{count:7} games{seconds:7.1f} s{kilobytes / 1024:6.0f} MB")
    return seconds / count, kilobytes / 1024


def main():
    bounds = {}
    sources = {"a database": write_database, "records without uids": write_records_without_uids}
    for name, write_source in sources.items():
        few, many = measure(write_source, GAMES // 10), measure(write_source, GAMES)
        time, memory = many[0] / few[0], many[1] / few[1]
        bounds[f"{name}: {time:.2f} times the time per game"] = time <= MOST_TIME_PER_GAME
        bounds[f"{name}: {memory:.2f} times the memory"] = memory <= MOST_MEMORY
    return report(bounds)


if __name__ == "__main__":
    sys.exit(main())
