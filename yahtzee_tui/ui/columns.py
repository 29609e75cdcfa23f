from yahtzee_tui.ui.widgets.text import Row, aligned  # noqa: F401
