"""Going: use `say`."""

from yahtzee_tui.engine import Refusal
from yahtzee_tui.i18n import say

fault_text = say


def not_saved_text(error: Refusal) -> str:
    return say(getattr(error, "not_saved", error))
