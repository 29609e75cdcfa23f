"""Moved to `advice`."""

from yahtzee_tui.coach.advice import endings

__all__ = ["endings"]
