import pytest

from yahtzee_tui.coach import cache
from yahtzee_tui.ui.app import YahtzeeApp

_READ = {}


@pytest.fixture(autouse=True)
def full_colour(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("COLORFGBG", raising=False)


@pytest.fixture(autouse=True)
def no_double_clicks(monkeypatch):
    """A test clicks faster than a person. One that means a double click sets this back."""
    monkeypatch.setattr(YahtzeeApp, "CLICK_CHAIN_TIME_THRESHOLD", -1)


@pytest.fixture(autouse=True)
def own_folder(monkeypatch, tmp_path):
    """The scorecard saves its page to print in the current folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def shared_solutions(monkeypatch):
    """All that the coach remembers of a solution then serves the next test too."""
    read = cache.read_solution
    monkeypatch.setattr(
        cache,
        "read_solution",
        lambda rules: (found := read(rules)) and _READ.setdefault(rules, found),
    )
