from yahtzee_tui.ui.screens.page import Form, FormPage  # noqa: F401
