"""Opening Learn beside the records, with 10,000 games. Run: python -m tests.benchmarks.learn"""

import asyncio
import os
import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from tests.benchmarks.bounds import report
from tests.games import finished_game, seats
from tests.ui.driving import playing, stored

GAMES = 10_000
RUNS = 9
MOST_RATIO = 1.25  # equal, but for the noise between runs


async def seconds_to_show(hands, tab, *texts):
    """Until the first frame is painted that has each of the texts."""
    app, painted, display = hands.app, [], hands.app._display

    def note_frame(screen, update):
        display(screen, update)
        if update is not None and not app._batch_count:
            painted.append((process_time(), update))

    app._display, started = note_frame, process_time()
    app.call_later(app.open, "records", tab)
    await hands.until_shown(texts[-1])
    await app.workers.wait_for_complete()
    app._display = display
    frames = [(at - started, update.render_segments(app.console)) for at, update in painted]
    await hands.press("escape")
    return [next(seconds for seconds, frame in frames if text in frame) for text in texts]


async def measure():
    async with playing(players=seats("Ann")) as hands:
        (first,) = await seconds_to_show(hands, "learn", "Trend")
        runs = [
            await seconds_to_show(hands, "learn", "Drills", "Trend")
            + await seconds_to_show(hands, "scores", "Left out")
            for _ in range(RUNS)
        ]
    return first, *map(median, zip(*runs, strict=True))


def main():
    games = [finished_game(seed=seed) for seed in range(50)]
    with TemporaryDirectory() as home:
        os.environ["YAHTZEE_TUI_HOME"] = home
        stored(*(games[number % len(games)] for number in range(GAMES)))
        first, learn, filled, records = asyncio.run(measure())
    print(f"the first analysis, with solving the rules: {first:.1f} s of CPU")
    print(f"Learn has filled in the costliest errors after {filled * 1000:.0f} ms of CPU")
    figures = f"Learn opens in {learn * 1000:.0f} ms of CPU, the records in {records * 1000:.0f} ms"
    return report({figures: learn <= MOST_RATIO * records})


if __name__ == "__main__":
    sys.exit(main())
