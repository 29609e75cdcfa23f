from contextlib import ExitStack, closing

import pytest

from yahtzee_tui.play.games import Games
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.settings import Pace


@pytest.fixture
def window(home):
    """Each call is one more run of the program, on the same data folder."""
    with ExitStack() as stack:

        def window():
            database = stack.enter_context(closing(Database()))
            return stack.enter_context(closing(Games(GameStore(database), Pace.INSTANT)))

        yield window


@pytest.fixture
def games(window):
    return window()
