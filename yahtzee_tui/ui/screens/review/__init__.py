"""The review of a finished game."""

from yahtzee_tui.ui.screens.review.screen import ReviewScreen

__all__ = ["ReviewScreen"]
