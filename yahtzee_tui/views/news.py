"""Going: use `say`."""

from yahtzee_tui.i18n import say

news_text = say
