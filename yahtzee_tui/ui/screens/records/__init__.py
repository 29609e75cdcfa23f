"""The records: a screen of tabs, each of which reads the stored games only when it is shown."""

from yahtzee_tui.ui.screens.records.screen import RecordsScreen, WaitingScreen

__all__ = ["RecordsScreen", "WaitingScreen"]
