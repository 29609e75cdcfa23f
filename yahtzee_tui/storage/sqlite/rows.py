"""Going: import these from `summaries`."""

from yahtzee_tui.storage.summaries import DAMAGED_VALUE, readable

__all__ = ["DAMAGED_VALUE", "readable"]
