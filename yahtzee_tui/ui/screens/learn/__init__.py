"""Learn: where a player's points go, drills, past daily games and the guided game."""

from yahtzee_tui.ui.screens.learn.screen import LearnScreen

__all__ = ["LearnScreen"]
