"""What a screen binds to: a table as one device sees it, wherever it runs, and a way to act."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from yahtzee_tui.engine import Record, Refusal
from yahtzee_tui.i18n import _, say
from yahtzee_tui.play.actions import Action, SeeReview
from yahtzee_tui.play.autosave import Autosave
from yahtzee_tui.play.live import Computers, LiveTable
from yahtzee_tui.play.permissions import may
from yahtzee_tui.play.table import KEYBOARD, Table


class Changed(NamedTuple):
    before: Table


class Refused(NamedTuple):
    """An action was not carried out. `text` says why, in the viewer's language."""

    text: str


Event = Changed | Refused


class Controller:
    """The answer to an action is an event, which may come at once or later."""

    def __init__(self, table: Table, device: str) -> None:
        self.table = table.seen_by(device)
        self.device = device
        self.connected = True
        self.ended: Refusal | None = None
        """Why its table cannot be reached again."""
        self._listeners: list[Callable[[Event], object]] = []

    @property
    def game_id(self) -> int | None:
        """The number of the table's latest game in this machine's history, once it is there."""
        return None

    def send(self, action: Action) -> None:
        raise NotImplementedError

    async def earlier_game(self, uid: str) -> Record:
        """One of `table.results`. Raises a Refusal."""
        raise NotImplementedError

    def start(self) -> None:
        """The viewer is at the table. To be called on the running loop."""

    def pause(self) -> None:
        """The viewer has left for the menu."""

    async def answered(self) -> None:
        """Wait until what was sent has had its answer."""

    def may(self, action: Action) -> bool:
        return may(self.table, self.device, action)

    def watch(self, listener: Callable[[Event], object]) -> Callable[[], None]:
        """Tell `listener` of each event, until the function that this returns is called."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def _show(self, table: Table) -> None:
        before, self.table = self.table, table
        self._tell(Changed(before))

    def _tell(self, event: Event) -> None:
        for listener in list(self._listeners):
            listener(event)


class LocalController(Controller):
    """For the keyboard of a table that runs in this process. Without `autosave` none is stored."""

    def __init__(
        self, table: Table, computers: Computers, autosave: Autosave | None = None
    ) -> None:
        self.autosave = autosave
        self.live = LiveTable(table, autosave.keep if autosave else lambda same: same, computers)
        super().__init__(self.live.table, KEYBOARD)
        self.live.watchers.append(lambda: self._show(self.live.table.seen_by(KEYBOARD)))

    @property
    def game_id(self) -> int | None:
        return self.autosave.game_id if self.autosave else None

    def send(self, action: Action) -> None:
        try:
            self.live.act(KEYBOARD, action)
        except Refusal as refusal:
            self._tell(Refused(say(refusal)))

    async def earlier_game(self, uid: str) -> Record:
        assert self.autosave
        return self.autosave.record_of(uid)

    def start(self) -> None:
        self.live.set_present(self.live.table.present | {KEYBOARD})

    def pause(self) -> None:
        self.live.set_present(self.live.table.present - {KEYBOARD})


class Onlooker(Controller):
    """For one of a table's earlier games, which can only be looked at."""

    def __init__(self, table: Table, record: Record) -> None:
        past = Table(people=table.people, rules=record.game.rules)
        super().__init__(past.with_record(replace(record, final=True)), "onlooker")

    def send(self, action: Action) -> None:
        if action != SeeReview():
            self._tell(Refused(_("This game is final.")))
