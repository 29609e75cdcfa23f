from yahtzee_tui.ui.widgets.scorecard import CardView  # noqa: F401
