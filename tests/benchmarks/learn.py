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
from yahtzee_tui.ui.navigation import OpenLearn, OpenRecords

GAMES = 10_000
RUNS = 9
MOST_RATIO = 1.25  # equal, but for the noise between runs


async def seconds_to_show(hands, message, text):
    started = process_time()
    hands.app.post_message(message)
    await hands.settled()
    await hands.until(lambda: text in hands.text)
    seconds = process_time() - started
    await hands.app.workers.wait_for_complete()
    await hands.press("escape")
    return seconds


async def measure():
    async with playing(players=seats("Ann")) as hands:
        first = await seconds_to_show(hands, OpenLearn(), "Trend")
        learn, records = [], []
        for _ in range(RUNS):
            learn.append(await seconds_to_show(hands, OpenLearn(), "Trend"))
            records.append(await seconds_to_show(hands, OpenRecords(), "Ann"))
    return first, median(learn), median(records)


def main():
    games = [finished_game(seed=seed) for seed in range(50)]
    with TemporaryDirectory() as home:
        os.environ["YAHTZEE_TUI_HOME"] = home
        stored(*(games[number % len(games)] for number in range(GAMES)))
        first, learn, records = asyncio.run(measure())
    print(f"the first analysis, with solving the rules: {first:.1f} s of CPU")
    figures = f"Learn opens in {learn * 1000:.0f} ms of CPU, the records in {records * 1000:.0f} ms"
    return report({figures: learn <= MOST_RATIO * records})


if __name__ == "__main__":
    sys.exit(main())
