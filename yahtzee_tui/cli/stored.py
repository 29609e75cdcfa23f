"""The stored games, with their faults turned into a command's errors."""

from collections.abc import Iterator
from contextlib import contextmanager

from yahtzee_tui.cli.errors import BadInput, Failure
from yahtzee_tui.cli.output import complain
from yahtzee_tui.cli.values import whole_number
from yahtzee_tui.i18n import _
from yahtzee_tui.reports.faults import fault_text, set_aside_text
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.errors import NoSuchGame, StorageError
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.record import Record

_PATIENCE = 5  # seconds: unlike the board, a command can wait for another process


@contextmanager
def open_store(database: Database | None = None) -> Iterator[GameStore]:
    """On the way out it tells of any damaged file that nobody has told of yet."""
    database = database or Database(patience=_PATIENCE)
    try:
        yield GameStore(database)
    except NoSuchGame as error:
        raise BadInput(fault_text(error)) from None
    except StorageError as error:
        raise Failure(fault_text(error)) from None
    finally:
        database.close()
        for path in database.set_aside:
            complain(set_aside_text(path))


def stored_record(id_text: str) -> Record:
    if (game_id := whole_number(id_text)) is None:
        raise BadInput(
            _("“{value}” is not a game's number: “yahtzee-tui history” lists them.", value=id_text)
        )
    with open_store() as store:
        return store.load(game_id).record
