"""A table at work: the one authority on it, which plays the computers' turns and minds the time."""

import asyncio
import dataclasses
import time
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import NamedTuple

from msgspec.structs import replace

from yahtzee_tui.engine import Choice, Game, IllegalMove, Keep, Level, Record
from yahtzee_tui.engine.record import now
from yahtzee_tui.play import actions, effects
from yahtzee_tui.play.solutions import Solutions
from yahtzee_tui.play.table import PATIENCE_MINUTES, Table
from yahtzee_tui.storage.settings import Pace

_STEP_SECONDS = {Pace.SLOW: 1.25, Pace.NORMAL: 0.7, Pace.FAST: 0.2, Pace.INSTANT: 0}
_LAST_UNDO = timedelta(minutes=1)


class Computers(NamedTuple):
    """They choose in a thread, and no faster than people can follow."""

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


class Stale(IllegalMove):
    """A move that was made at an earlier step of the game, such as one that is sent again."""


class ComputerFault(Exception):
    """A fault in the program during a computer player's step. Its cause is that fault."""


class LiveTable:
    """Each change goes through `keep`, which gives the table as it then stands, and is then told.

    It needs no screen. Computer players move while any device is present, on the running loop.
    """

    def __init__(
        self,
        table: Table,
        keep: Callable[[Table], Table],
        computers: Computers,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.table = _in_time(table)
        self.watchers: list[Callable[[], None]] = []
        self._keep, self._computers, self._clock = keep, computers, clock
        self._progressed = self._host_acted = self._host_seen = self._first_asked = clock()
        self._playing: asyncio.Task[None] | None = None

    def act(self, device: str, action: actions.Action, step: str | None = None) -> None:
        """Carry it out, or raise a Refusal. A move may name the step at which it was made."""
        before = self.table
        is_move = isinstance(action, actions.TurnAction | actions.Undo)
        if is_move and step not in (None, before.step):
            raise Stale("The game had moved on: here it is as it stands.")
        after = effects.applied(_in_time(before), device, action)
        if device == before.host:
            self._host_acted = self._clock()
            if not before.game:
                self._progressed, after = self._host_acted, replace(after, waited=0)
        self.change(after)
        if _game_of(self.table) is not _game_of(after):
            raise IllegalMove("This game went on in another window. Here it is as it stands.")

    def set_present(self, devices: Iterable[str]) -> None:
        """A host who is back runs the table again, unless they still keep it waiting."""
        before, table = self.table, replace(self.table, present=frozenset(devices))
        if table.host in before.present:
            self._host_seen = self._clock()
        elif table.host in table.present and not table.host_stalls:
            table = replace(table, host_out=False)
        self.change(table)

    def tick(self) -> None:
        """What falls due with time at a shared table. To be called every few seconds."""
        table, moment = _in_time(self.table), self._clock()
        if table.shared:
            waited = int(moment - self._progressed) // 60 if table.awaited else 0
            table = replace(table, waited=waited)
            long_ago = moment - 60 * PATIENCE_MINUTES
            missed = (
                (table.host not in table.present and self._host_seen <= long_ago)
                or table.host_stalls
                or (bool(table.asks) and self._first_asked <= long_ago)
            )
            if missed and self._host_acted <= long_ago:
                table = replace(table, host_out=True)
        if table != self.table:
            self.change(table)

    def refresh(self) -> None:
        """Try again to keep the table as it is, and tell the watchers."""
        self.change(self.table)

    def change(self, table: Table) -> None:
        before = self.table
        if _turn_of(table) != _turn_of(before):
            self._progressed, table = self._clock(), replace(table, waited=0)
        if not before.asks:
            self._first_asked = self._clock()
        if table.hurried and not (table.game and table.game.computer):
            table = replace(table, hurried=False)
        self.table = self._keep(table)
        if _task_of(self.table) != _task_of(before):
            self._restart_computers()
        for watcher in list(self.watchers):
            watcher()

    def stop(self) -> None:
        """Drop any step that a computer player is thinking about."""
        if self._playing:
            self._playing.cancel()
            self._playing = None

    def _restart_computers(self) -> None:
        self.stop()
        record = self.table.record
        if record and self.table.present and (level := record.game.computer):
            self._playing = asyncio.create_task(self._play_step(level, record))
            self._playing.add_done_callback(_raise_any_fault)

    async def _play_step(self, level: Level, record: Record) -> None:
        choice = await self._computers.choose(level, record.game, self.table.hurried)
        self._playing = None
        self.change(replace(self.table, record=effects.computer_step(record, choice)))


def _in_time(table: Table) -> Table:
    """Without the codes that are too old, and with a shared game final a minute after its end."""
    record = table.record
    over = table.shared and record and record.game.finished and not record.final
    if record and over and now() - record.changed >= _LAST_UNDO:
        table = replace(table, record=dataclasses.replace(record, final=True))
    if table.handovers:
        fresh = (each for each in table.handovers if each.until > time.time())
        table = replace(table, handovers=tuple(fresh))
    return table


def _game_of(table: Table) -> Game | None:
    return table.record.game if table.record else None


def _turn_of(table: Table) -> object:
    """It changes when whoever was awaited has done something, or is awaited no longer."""
    if not (table.record and (game := table.game)):
        return None
    return game.seat, game.computer, len(game.turns), game.rolls_made, table.record.draft


def _task_of(table: Table) -> object:
    """All that a computer's next step depends on."""
    return id(table.record), table.hurried, bool(table.present)


def _raise_any_fault(task: asyncio.Task[None]) -> None:
    """To the loop's exception handler: nobody awaits the task, and the game would stand still."""
    if not task.cancelled() and (fault := task.exception()):
        raise ComputerFault from fault
