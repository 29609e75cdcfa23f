"""The coach's figures for pages, worked out beside the game and never in its way."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from yahtzee_tui.engine import Game
from yahtzee_tui.net.limits import Allowance, Rate
from yahtzee_tui.net.room import Room
from yahtzee_tui.play.solutions import Solutions

if TYPE_CHECKING:
    from yahtzee_tui.coach.review import PlayerReview
    from yahtzee_tui.coach.solution import Solution


@dataclass(frozen=True)
class Assessment:
    chances: dict[int, float] = field(default_factory=dict)
    """Of winning, by seat, while there is a contest. They may be a turn behind."""
    reviews: "tuple[PlayerReview, ...]" = ()
    """By seat, once the game has been played to its end."""


class Figures:
    """One thread serves all rooms in turn, for a share of the time, each with its latest cards."""

    def __init__(self, solutions: Solutions, seconds: Rate) -> None:
        self._seconds = Allowance(seconds)
        self._solutions = solutions
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="figures")
        self._turn = asyncio.Lock()
        self._working: dict[Room, asyncio.Task[None]] = {}
        self._known: WeakKeyDictionary[Room, tuple[Game, Assessment]] = WeakKeyDictionary()

    def of(self, room: Room, game: Game) -> Assessment:
        """What is known of the room's `game` now. The room is told when there is more."""
        assessed, assessment = self._known.get(room, (None, Assessment()))
        if not (assessed and _same_contest(assessed, game)):
            assessed, assessment = None, Assessment()
        if not (assessed and assessed.turns == game.turns) and room not in self._working:
            self._working[room] = asyncio.create_task(self._work_out(room, game))
        return assessment

    def close(self) -> None:
        for task in self._working.values():
            task.cancel()
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _work_out(self, room: Room, game: Game) -> None:
        try:
            solution = await self._solutions.get(game.rules)
            async with self._turn:
                await asyncio.sleep(self._seconds.seconds_in_debt)
                game, began = room.record.game if room.record else game, time.monotonic()
                work = self._thread.submit(_assess, solution, game)
                self._known[room] = game, await asyncio.wrap_future(work)
                self._seconds.overdraw(time.monotonic() - began)
        finally:
            del self._working[room]
        room.tell()


def _same_contest(one: Game, other: Game) -> bool:
    same_game = one.setup.seed == other.setup.seed and one.finished == other.finished
    return same_game and one.contenders == other.contenders


def _assess(solution: "Solution", game: Game) -> Assessment:
    from yahtzee_tui.coach.review import review

    if game.finished:
        return Assessment(reviews=() if game.ended_early else review(solution, game))
    if len(game.contenders) < 2:
        return Assessment()
    from yahtzee_tui.coach.winning import chances

    cards = [game.cards[seat] for seat in game.contenders]
    return Assessment(dict(zip(game.contenders, chances(solution, cards), strict=True)))
