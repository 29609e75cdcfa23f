"""The stored games, with their faults turned into a command's errors."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from yahtzee_tui.cli.errors import BadInput, Failure
from yahtzee_tui.cli.output import complain
from yahtzee_tui.cli.progress import progress_bar
from yahtzee_tui.cli.values import whole_number
from yahtzee_tui.engine.record import Record
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.errors import NoSuchGame, StorageError
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.progress import Task
from yahtzee_tui.views.faults import fault_text
from yahtzee_tui.views.news import news_text

_BUSY_TIMEOUT = 5  # seconds: unlike the board, a command can wait for another process
_TASKS = {
    Task.UPGRADE: N_("Upgrading the saved games"),
    Task.RESCUE: N_("Rescuing the saved games"),
}


@contextmanager
def open_store(for_play: Database | None = None) -> Iterator[GameStore]:
    """A command's own store; or that of a database which screens or a server will use.

    On the way out it prints the news that nobody has taken.
    """
    database = for_play or Database(_BUSY_TIMEOUT)
    database.progress_bar = lambda task: progress_bar(_(_TASKS[task]))
    try:
        with closing(database):
            if for_play:
                database.open_for_play()
            yield GameStore(database)
    except NoSuchGame as error:
        raise BadInput(fault_text(error)) from None
    except StorageError as error:
        raise Failure(fault_text(error)) from None
    finally:
        for item in database.take_news():
            complain(news_text(item))


def stored_record(id_text: str) -> Record:
    if (game_id := whole_number(id_text)) is None:
        raise BadInput(
            _("“{value}” is not a game's number: “yahtzee-tui history” lists them.", value=id_text)
        )
    with open_store() as store:
        return store.load(game_id).record
