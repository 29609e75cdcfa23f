from yahtzee_tui.ui.widgets.text import PROGRESS_SECONDS, SolutionWait, progress_line, solving_text  # noqa: F401
