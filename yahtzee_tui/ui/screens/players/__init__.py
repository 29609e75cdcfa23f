"""The players of a game in progress."""

from yahtzee_tui.ui.screens.players.dialog import PlayersDialog

__all__ = ["PlayersDialog"]
