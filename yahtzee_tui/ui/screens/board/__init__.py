"""The board, on which the game is played."""

from yahtzee_tui.ui.screens.board.screen import BoardScreen

__all__ = ["BoardScreen"]
