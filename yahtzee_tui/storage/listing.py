"""Going: import these from `summaries`."""

from yahtzee_tui.storage.summaries import GameSummary, SeatSummary, SeriesGame, read_rules

__all__ = ["GameSummary", "SeatSummary", "SeriesGame", "read_rules"]
