import pytest

from yahtzee_tui.ui.app import YahtzeeApp


@pytest.fixture(autouse=True)
def full_colour(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")


@pytest.fixture(autouse=True)
def patient_double_clicks(monkeypatch):
    """Two clicks on one spot are a double click, however slow the machine."""
    monkeypatch.setattr(YahtzeeApp, "CLICK_CHAIN_TIME_THRESHOLD", 3600)
