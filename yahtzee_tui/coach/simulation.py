"""Moved to `bots`."""

from yahtzee_tui.coach.bots import simulate

__all__ = ["simulate"]
