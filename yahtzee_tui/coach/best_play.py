"""Moved to `forecast`."""

from yahtzee_tui.coach.forecast import play_rounds

__all__ = ["play_rounds"]
