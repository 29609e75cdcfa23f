"""How computer players choose: in a thread, and no faster than people can follow."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from yahtzee_tui.engine import Choice, Game, Keep, Level
from yahtzee_tui.play.solutions import Solutions
from yahtzee_tui.storage.settings import Pace

_STEP_SECONDS = {Pace.SLOW: 1.25, Pace.NORMAL: 0.7, Pace.FAST: 0.2, Pace.INSTANT: 0}


class Computers(NamedTuple):
    solutions: Solutions
    pace: Callable[[], Pace]

    async def choose(self, level: Level, game: Game, hurried: bool) -> Choice:
        """The next step of the seat on turn. The thinking is done during the pause before it."""
        pause = asyncio.sleep(0 if hurried else _STEP_SECONDS[self.pace()])
        choice, _ = await asyncio.gather(self._think(level, game), pause)
        return choice

    async def _think(self, level: Level, game: Game) -> Choice:
        if not game.dice:
            return Keep(())
        from yahtzee_tui.coach import bots

        solution = await self.solutions.get(game.rules) if bots.needs_solution(level) else None
        return await asyncio.to_thread(bots.choose, level, game.position, solution)
