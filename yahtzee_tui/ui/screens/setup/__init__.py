"""The first screen, and the forms behind it."""

from yahtzee_tui.ui.screens.setup.screen import SetupScreen

__all__ = ["SetupScreen"]
