"""How a game and its series ended, in a player's words."""

from collections.abc import Mapping
from datetime import date

from yahtzee_tui.engine import Series
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.engine.record import Record
from yahtzee_tui.i18n import _, ngettext
from yahtzee_tui.storage.statistics import Standing
from yahtzee_tui.views.words import game_name, listed, points_text, scores_text


def scores_line(record: Record) -> str:
    scores = scores_text((seat.player.name, seat.card.total) for seat in record.game.seats)
    return f"yahtzee-tui, {game_name(record.game.rules, record.daily)}: {scores}"


def place_text(record: Record, seat: int) -> str:
    """Empty for a seat that is not ranked."""
    places = record.game.places
    if places[seat] is None:
        return ""
    return f"={places[seat]}." if places.count(places[seat]) > 1 else f"{places[seat]}."


def caveat_text(record: Record, seat: int) -> str:
    """Why the seat's total is not its player's own work, if it is not."""
    if record.game.seats[seat].dropped:
        return _("has left")
    if record.game.seats[seat].helped:
        return _("computer helped")
    return _("assisted") if seat in record.assisted else ""


def praise_text(standings: Mapping[int, Standing], seat: int) -> str:
    if standing := standings.get(seat):
        best_here = standing.total == max(other.total for other in standings.values())
        if best_here and standing.best_of_all is not None and standing.total > standing.best_of_all:
            return "★ " + _("New record!")
        if standing.own_best is not None and standing.total > standing.own_best:
            return "★ " + _("Personal best!")
    return ""


def tally_text(series: Series, name: str) -> str:
    for tally in series.tallies:
        if name_key(tally.name) == name_key(name):
            return ngettext("{count} win", "{count} wins", tally.wins) + f" · {tally.points}"
    return ""


def series_text(series: Series) -> str:
    if winners := series.winners:
        names = listed(each.name for each in winners)
        return ngettext(
            "{names} takes the series!", "{names} share the series!", len(winners), names=names
        )
    if series.best_of:
        return _("Best of {games}: {played} played.", games=series.best_of, played=series.games)
    return ngettext("Tonight: {count} game.", "Tonight: {count} games.", series.games)


def closing_text(record: Record) -> str:
    if record.game.setup.real_dice:
        return _("Games with real dice count in the statistics, but not as high scores.")
    if record.seed_chosen:
        return _("A game with a chosen seed stays out of the high scores.")
    return _("Was it luck or skill? The review tells.")


def expert_text(total: int) -> str:
    return _("The expert scored {total} on the same dice.", total=total)


def daily_line(day: date, total: int, strength: float | None, replay: bool) -> str:
    """The result without a word about the dice."""
    parts = [_("Daily Yahtzee {day}: {points}", day=day.isoformat(), points=points_text(total))]
    if strength is not None:
        parts.append(_("strength {strength}", strength=round(strength)))
    if replay:
        parts.append(_("replay"))
    return ", ".join(parts)
