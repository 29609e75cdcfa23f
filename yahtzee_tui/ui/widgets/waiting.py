from yahtzee_tui.ui.widgets.text import SolutionWait, progress_line, solving_text  # noqa: F401
