"""Every word that a player sees. English is the source text; the rest are in `locales/`."""

from yahtzee_tui.i18n.catalogue import N_, _, ngettext, pgettext, say

__all__ = ["N_", "_", "ngettext", "pgettext", "say"]
