"""The coach's table, for the commands that need one."""

from typing import TYPE_CHECKING

from yahtzee_tui.cli.progress import progress_bar
from yahtzee_tui.engine import RuleSet
from yahtzee_tui.i18n import _

if TYPE_CHECKING:
    from yahtzee_tui.coach.table import Table


def table_for(rules: RuleSet, *, force: bool = False) -> "Table":
    from yahtzee_tui.coach.cache import load_table  # here, so that not every run pays for NumPy

    with progress_bar(_("Working out best play")) as progress:
        return load_table(rules, force=force, progress=progress)
