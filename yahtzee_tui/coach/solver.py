"""Moved to `solution`."""

from yahtzee_tui.coach.solution import solve

__all__ = ["solve"]
