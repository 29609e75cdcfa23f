from yahtzee_tui.ui.widgets.text import Note, Paragraph  # noqa: F401
