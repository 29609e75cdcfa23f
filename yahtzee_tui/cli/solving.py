"""The coach's solution, for the commands that need one."""

from typing import TYPE_CHECKING

from yahtzee_tui.cli.progress import progress_bar
from yahtzee_tui.engine import RuleSet
from yahtzee_tui.i18n import _

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution


def solution_for(rules: RuleSet, *, force: bool = False) -> "Solution":
    from yahtzee_tui.coach.cache import load_solution  # here, so that not every run pays for NumPy

    with progress_bar(_("Working out best play")) as progress:
        return load_solution(rules, force=force, progress=progress)
