from yahtzee_tui.ui.widgets.controls import Button  # noqa: F401
