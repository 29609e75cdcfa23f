from contextlib import closing

import pytest

from tests.net.sites import serving
from yahtzee_tui.play.games import Games
from yahtzee_tui.storage.settings import Pace


@pytest.fixture
def games(store):
    with closing(Games(store, Pace.INSTANT)) as games:
        yield games


@pytest.fixture
async def site():
    async with serving() as site:
        yield site


@pytest.fixture(autouse=True)
def _no_faults_logged(caplog):
    yield
    assert [entry.message for entry in caplog.get_records("call") if entry.levelno >= 40] == []
