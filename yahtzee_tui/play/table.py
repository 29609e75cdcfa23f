"""The one authority on a game in progress."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from yahtzee_tui.engine import IllegalMove
from yahtzee_tui.engine.dice import fresh_seed, secret_seed
from yahtzee_tui.engine.record import Record
from yahtzee_tui.play import effects, intents
from yahtzee_tui.play.autosave import Autosave
from yahtzee_tui.play.computers import Computers
from yahtzee_tui.play.roles import ONE_KEYBOARD, Role, check_at_shared_table
from yahtzee_tui.play.view import View


class Table:
    """It has the seed, plays the computers' turns, and saves each change before it tells of it.

    It needs no screen. Computer players move between `start` and `pause`, on the running loop.
    """

    def __init__(self, autosave: Autosave, computers: Computers, *, shared: bool = False) -> None:
        self.autosave = autosave
        self.watchers: list[Callable[[], None]] = []
        """Each is called after each change."""
        self._computers = computers
        self._shared = shared
        self._started = False
        self._hurried = False
        self._playing: asyncio.Task[None] | None = None

    @property
    def record(self) -> Record:
        return self.autosave.record

    def view(self, role: Role = ONE_KEYBOARD) -> View:
        autosave, record = self.autosave, self.record
        return View(
            replace(record, game=record.game.with_seed(None)),
            role,
            self._shared,
            game_id=autosave.saved.id if autosave.saved else None,
            save_error=autosave.error,
            forked=autosave.forked,
        )

    def act(self, intent: intents.Intent, role: Role = ONE_KEYBOARD) -> None:
        """Carry out `intent`, or raise IllegalMove or BadInput."""
        if self._shared:
            check_at_shared_table(self.record.game, intent, role)
        match intent:
            case intents.Hurry():
                if not self._hurried:
                    self._hurried = True
                    self._restart_computers()
            case intents.PlayAgain():
                self._play_again()
            case intents.SeeTip() if self.record.daily:
                raise IllegalMove("This game has no tips.")
            case _:
                self._apply(intent)

    def start(self) -> None:
        self._started = True
        self._restart_computers()

    def pause(self) -> None:
        self._started = False
        self._restart_computers()

    def retry_saving(self) -> None:
        if self.autosave.error:
            self._change(self.record)
            self._restart_computers()

    def _apply(self, intent: intents.RecordIntent) -> None:
        before = self.record
        after = effects.applied(before, intent)
        if after == before:
            return
        if self._shared and before.game.finished and not after.game.finished:
            after = replace(after, game=after.game.with_seed(secret_seed()))  # the old one is out
        accepted = self._change(effects.dated(before, after))
        self._restart_computers()
        if not accepted:
            raise IllegalMove("This game went on in another window. Here it is as it stands.")

    def _play_again(self) -> None:
        seed = secret_seed() if self._shared else fresh_seed()
        self.autosave = self.autosave.followed_by(effects.next_game(self.record, seed))
        self._tell_watchers()
        self._restart_computers()

    def _change(self, record: Record) -> bool:
        accepted = self.autosave.change(record)
        self._tell_watchers()
        return accepted

    def _tell_watchers(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def _restart_computers(self) -> None:
        """Drop any step that is being thought about: it was for the game as it stood before."""
        if self._playing:
            self._playing.cancel()
            self._playing = None
        if not self.record.game.computer:
            self._hurried = False
        elif self._started:
            self._playing = asyncio.create_task(self._play_computers())
            self._playing.add_done_callback(_raise_any_fault)

    async def _play_computers(self) -> None:
        while level := self.record.game.computer:
            before = self.record
            choice = await self._computers.choose(level, before.game, self._hurried)
            after = effects.computer_step(before, choice)
            self._change(effects.dated(before, after))
        self._hurried = False


def _raise_any_fault(task: asyncio.Task[None]) -> None:
    """To the loop's exception handler: nobody awaits the task, and the game would stand still."""
    if not task.cancelled():
        task.result()
