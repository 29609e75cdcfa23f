from yahtzee_tui.ui.widgets.scorecard import box_letter  # noqa: F401
