"""Moved to `holds`."""

from yahtzee_tui.coach.holds import TIE

__all__ = ["TIE"]
