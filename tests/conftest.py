import gc
from contextlib import closing

import pytest
from hypothesis import settings

from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore

pytest_plugins = ["tests.solutions"]

gc.set_threshold(50_000)  # as the command does; else the screens' tests take far longer

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _home_between_tests(tmp_path_factory):
    """Fixtures that outlive a test must keep out of the user's folders too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("YAHTZEE_TUI_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a folder of its own in place of the user's, and an English locale."""
    folder = tmp_path / "home"
    monkeypatch.setenv("YAHTZEE_TUI_HOME", str(folder))
    monkeypatch.setenv("YAHTZEE_TUI_LISTEN", "127.0.0.1:0")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for name in ("LANGUAGE", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def store(home):
    with closing(Database()) as database:
        yield GameStore(database)
