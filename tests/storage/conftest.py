from contextlib import ExitStack, closing

import pytest

from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.statistics import Statistics


@pytest.fixture
def window(home):
    """Each call gives the store of one more running copy of the program."""
    with ExitStack() as stack:
        yield lambda **options: GameStore(stack.enter_context(closing(Database(**options))))


@pytest.fixture
def statistics(store):
    return Statistics(store.database)
