"""How a game ended, the series that it belongs to, and the table's earlier games."""

from collections.abc import Mapping
from datetime import date

from msgspec import Struct

from yahtzee_tui.engine import Game, Record, Series
from yahtzee_tui.engine.series import Tally, added_up
from yahtzee_tui.i18n import N_, _, ngettext
from yahtzee_tui.play import actions
from yahtzee_tui.play.names import names_at
from yahtzee_tui.play.table import Result, Table
from yahtzee_tui.storage.statistics import Standing
from yahtzee_tui.views.names import as_named_at
from yahtzee_tui.views.offers import Button, Viewpoint
from yahtzee_tui.views.seats import start_button
from yahtzee_tui.views.words import (
    day_text,
    game_name,
    listed,
    outcome_text,
    points_text,
)


class Placing(Struct, frozen=True):
    seat: int
    place: str
    """Empty for a seat that is not ranked."""
    winner: bool
    caveat: str
    """Why the total is not its player's own work, if it is not."""
    tally: str
    """In the series, with this game."""


class Results(Struct, frozen=True):
    outcome: str
    placings: tuple[Placing, ...]
    """The winner first."""
    series: str
    closing: str
    again: Button | None
    undo: Button | None
    review: Button | None
    """Its action has to be carried out before any figure of the review is shown."""


class EarlierGame(Struct, frozen=True):
    uid: str
    heading: str
    scores: str


class TallyLine(Struct, frozen=True):
    name: str
    colour: int
    figures: str


class History(Struct, frozen=True):
    """All of a table's games that are over, the latest first, and the tally over them."""

    tally: tuple[TallyLine, ...]
    games: tuple[EarlierGame, ...]


def results(viewpoint: Viewpoint, record: Record) -> Results:
    """For any of the table's games that is over. Only the latest can be undone or followed."""
    table = viewpoint.table
    game, standing = as_named_at(table, record.game), record.standing
    tallies = {each.id: _tally_text(each) for each in standing.tallies} if record.series else {}
    placings = (
        Placing(
            seat,
            _place_text(record, seat),
            game.places[seat] == 1,
            _caveat_text(record, seat),
            tallies.get(game.players[seat].id, ""),
        )
        for seat in _ranked(game)
    )
    latest = table.record is not None and table.record.uid == record.uid
    reviewable = bool(game.turns) and not game.setup.real_dice
    review = viewpoint.offer(_("Review"), actions.SeeReview()) if latest else Button(_("Review"))
    return Results(
        outcome_text(game),
        tuple(placings),
        _series_text(table, standing) if record.series else "",
        _closing_text(record),
        again=start_button(viewpoint) if latest else None,
        undo=viewpoint.offer(_("Undo"), actions.Undo()) if latest else None,
        review=review if reviewable else None,
    )


def history(table: Table) -> History:
    names, over = names_at(table), table.results
    won = (result.tallies for result in over if not result.ended_early)
    tally = (
        TallyLine(names[each.id], table.person(each.id).colour, _tally_text(each))
        for each in added_up(tally for tallies in won for tally in tallies)
    )
    games = [
        EarlierGame(result.uid, _heading(number, result), _scores(names, result))
        for number, result in enumerate(over, start=1)
    ]
    return History(tuple(tally), tuple(reversed(games)))


def footnotes(table: Table) -> list[str]:
    """What the totals on the card of its latest game do not tell."""
    assert table.record
    game = as_named_at(table, table.record.game)
    seats = list(enumerate(game.seats))
    groups = {
        N_("Assisted by the coach: {names}"): sorted(table.record.assisted),
        N_("Left the game: {names}"): [number for number, seat in seats if seat.dropped],
        N_("Helped by a computer: {names}"): [number for number, seat in seats if seat.helped],
    }
    notes = [
        _(text, names=listed(game.players[seat].name for seat in numbers)) + "."
        for text, numbers in groups.items()
        if numbers
    ]
    return [_("The game was ended early."), *notes] if game.ended_early else notes


def scores_line(record: Record) -> str:
    seats = (record.game.seats[seat] for seat in _ranked(record.game))
    scores = ", ".join(f"{seat.player.name} ({seat.card.total})" for seat in seats)
    return f"yahtzee-tui, {game_name(record.game.rules, record.daily)}: {scores}"


def praise_text(standings: Mapping[int, Standing], seat: int) -> str:
    if standing := standings.get(seat):
        best_here = standing.total == max(other.total for other in standings.values())
        if best_here and standing.best_of_all is not None and standing.total > standing.best_of_all:
            return "★ " + _("New record!")
        if standing.own_best is not None and standing.total > standing.own_best:
            return "★ " + _("Personal best!")
    return ""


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


def _heading(number: int, result: Result) -> str:
    parts = [_("Game {number}", number=number), day_text(result.played)]
    return " · ".join([*parts, _("ended early")] if result.ended_early else parts)


def _scores(names: Mapping[str, str], result: Result) -> str:
    """The winner first, and starred: one who left may have had more points."""
    ranked = added_up(result.tallies)
    return ", ".join(f"{'★ ' * each.wins}{names[each.id]} ({each.points})" for each in ranked)


def _ranked(game: Game) -> list[int]:
    """The seats by their totals, with those that have a place first."""
    places, cards = game.places, game.cards
    return sorted(range(len(cards)), key=lambda seat: (not places[seat], -cards[seat].total))


def _place_text(record: Record, seat: int) -> str:
    places = record.game.places
    if places[seat] is None:
        return ""
    return f"={places[seat]}." if places.count(places[seat]) > 1 else f"{places[seat]}."


def _caveat_text(record: Record, number: int) -> str:
    seat = record.game.seats[number]
    caveats = {
        _("has left"): seat.dropped,
        _("computer helped"): seat.helped,
        _("assisted"): number in record.assisted and not seat.helped,
        _("head start {points}", points=seat.card.head_start): seat.card.head_start,
    }
    return ", ".join(text for text, applies in caveats.items() if applies)


def _tally_text(tally: Tally) -> str:
    wins = ngettext("{count} win", "{count} wins", tally.wins)
    return f"{wins} · {points_text(tally.points)}"


def _series_text(table: Table, series: Series) -> str:
    if winners := series.winners:
        known = names_at(table)
        names = listed(known.get(each.id, each.name) for each in winners)
        if len(winners) == 1 and sum(each.wins == winners[0].wins for each in series.tallies) > 1:
            return _("{name} takes the series on points!", name=names)
        return ngettext(
            "{names} takes the series!", "{names} share the series!", len(winners), names=names
        )
    if series.best_of:
        return _("Best of {games}: {played} played.", games=series.best_of, played=series.games)
    return ngettext("So far: {count} game.", "So far: {count} games.", series.games)


def _closing_text(record: Record) -> str:
    if record.game.ended_early:
        return ""
    if record.game.shortened:
        return _("A short game counts in the tally, but not in the records.")
    if record.game.setup.real_dice:
        return _("Games with real dice count in the statistics, but not as high scores.")
    if record.seed_chosen:
        return _("A game with a chosen seed stays out of the high scores.")
    return _("Was it luck or skill? The review tells.")
