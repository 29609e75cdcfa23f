"""Moved to `advice`."""

from yahtzee_tui.coach.advice import plan_turn

__all__ = ["plan_turn"]
