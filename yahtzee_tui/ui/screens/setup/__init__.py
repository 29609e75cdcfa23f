"""The setup screen: who plays, by which rules, and the ways to everything else."""

from yahtzee_tui.ui.screens.setup.screen import SetupScreen

__all__ = ["SetupScreen"]
