"""The words for an evening's games."""

from yahtzee_tui.engine import Series
from yahtzee_tui.i18n.catalogue import _, ngettext
from yahtzee_tui.i18n.words import listed


def series_length_text(best_of: int | None) -> str:
    return _("Best of {count}", count=best_of) if best_of else _("Single games")


def series_standing_text(series: Series) -> str:
    if winners := series.winners:
        return ngettext(
            "{names} takes the series!",
            "{names} share the series!",
            len(winners),
            names=listed(winners),
        )
    if series.best_of:
        return _("Best of {games}: {played} played.", games=series.best_of, played=series.games)
    return ngettext("Tonight: {count} game.", "Tonight: {count} games.", series.games)
