"""The wait for the coach's solution."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from yahtzee_tui.engine import RuleSet
from yahtzee_tui.i18n import _
from yahtzee_tui.ui.shell import shell_of

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution

_BAR_WIDTH = 14
PROGRESS_SECONDS = 0.1


class SolutionWait(Static):
    """Fetches the solution after the first frame. It shows only while one is being solved."""

    @dataclass
    class Arrived(Message):
        """The wait is over."""

        solution: "Solution"

    def __init__(self, rules: RuleSet | None = None) -> None:
        super().__init__()
        self._rules: RuleSet | None = None
        if rules:
            self.call_after_refresh(self.fetch, rules)

    def fetch(self, rules: RuleSet) -> None:
        """Asking again for the same rules does nothing."""
        if rules != self._rules:
            self._rules = rules
            self.run_worker(self._wait_for(rules), exclusive=True)

    async def _wait_for(self, rules: RuleSet) -> None:
        solutions = shell_of(self).solutions
        timer = self.set_interval(PROGRESS_SECONDS, lambda: self._show(solutions.progress(rules)))
        try:
            solution = await solutions.get(rules)
        finally:
            timer.stop()
        self._show(None)
        self.post_message(self.Arrived(solution))

    def _show(self, share: float | None) -> None:
        self.set_class(share is not None, "-solving")
        if share is not None:
            self.update(solving_text(share))


def solving_text(share: float) -> Content:
    return progress_line(_("The coach is solving these rules. It does that only once."), share)


def progress_line(text: str, share: float) -> Content:
    done = round(share * _BAR_WIDTH)
    return Content.assemble(
        (f"{text} {'━' * done}", "$text-accent"),
        ("─" * (_BAR_WIDTH - done), "$text-disabled"),
        f" {share:.0%}",
    )
