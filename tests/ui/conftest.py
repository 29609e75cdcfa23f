import pytest

from yahtzee_tui.ui.app import YahtzeeApp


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
