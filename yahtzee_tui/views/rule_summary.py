from yahtzee_tui.views.help import rules_summary

__all__ = ["rules_summary"]
