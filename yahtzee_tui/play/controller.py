"""What a screen binds to: a view of a table, wherever that is, and a way to send it intents."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from yahtzee_tui.engine import BadInput, IllegalMove
from yahtzee_tui.i18n import say
from yahtzee_tui.play.intents import Intent
from yahtzee_tui.play.table import Table
from yahtzee_tui.play.view import View


class Changed(NamedTuple):
    view: View


class Refused(NamedTuple):
    """An intent was not carried out. `text` says why, in the viewer's language."""

    text: str


Event = Changed | Refused


class Controller(ABC):
    """The answer to an intent is an event, which may come at once or later."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._listeners: list[Callable[[Event], object]] = []

    @abstractmethod
    def send(self, intent: Intent) -> None: ...

    @abstractmethod
    def start(self) -> None:
        """The viewer is at the table. To be called on the running loop."""

    @abstractmethod
    def pause(self) -> None:
        """The viewer has left for the menu."""

    def watch(self, listener: Callable[[Event], object]) -> Callable[[], None]:
        """Tell `listener` of each event, until the function that this returns is called."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def _tell(self, event: Event) -> None:
        if isinstance(event, Changed):
            self.view = event.view
        for listener in list(self._listeners):
            listener(event)


class LocalController(Controller):
    """For everyone at one keyboard, with the table in this process."""

    def __init__(self, table: Table) -> None:
        super().__init__(table.view())
        self._table = table
        table.watchers.append(lambda: self._tell(Changed(table.view())))

    def send(self, intent: Intent) -> None:
        try:
            self._table.act(intent)
        except IllegalMove as error:
            self._tell(Refused(say(error)))
        except BadInput as error:
            self._tell(Refused(say(error)))

    def start(self) -> None:
        self._table.start()

    def pause(self) -> None:
        self._table.pause()
