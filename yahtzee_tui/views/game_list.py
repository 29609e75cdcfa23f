"""A stored game in a few words, as `history` and the screens list it."""

from typing import NamedTuple

from yahtzee_tui.i18n import _
from yahtzee_tui.storage.summaries import GameSummary, SeatSummary, SeriesGame
from yahtzee_tui.views.words import day_text, rules_name


class GameRow(NamedTuple):
    """`rules` and `players` hold users' text."""

    id: str
    day: str
    rules: str
    status: str
    players: str


def game_headings() -> GameRow:
    return GameRow(_("Game"), _("Date"), _("Rules"), _("Status"), _("Players"))


def game_row(game: GameSummary) -> GameRow:
    seats = sorted(game.seats, key=lambda seat: (seat.dropped, -seat.total))
    return GameRow(
        str(game.id),
        day_text(game.played),
        _rules_text(game),
        _status_text(game),
        ", ".join(map(_seat_text, seats)),
    )


def _rules_text(game: GameSummary) -> str:
    if game.daily is not None:
        return _("Daily game, late") if game.late else _("Daily game")
    name = rules_name(game.rules)
    return _("{rules}, real dice", rules=name) if game.real_dice else name


def _status_text(game: GameSummary) -> str:
    if game.ended_early:
        status = _("Ended early")
    elif game.finished:
        status = _("Shortened") if game.last_round else _("Finished")
    else:
        rounds = game.last_round or len(game.rules.boxes)
        status = _("Round {round}/{rounds}", round=game.round, rounds=rounds)
    return f"{status}, {_series_text(game.series)}" if game.series else status


def _series_text(series: SeriesGame) -> str:
    if series.best_of is None:
        return _("game {number}", number=series.number)
    return _("game {number} of {most}", number=series.number, most=series.best_of)


def _seat_text(seat: SeatSummary) -> str:
    if seat.dropped:
        return _("{name} ({total}, left)", name=seat.name, total=seat.total)
    if seat.helped:
        return _("{name} ({total}, helped)", name=seat.name, total=seat.total)
    if seat.head_start:
        return f"{seat.name} ({seat.total - seat.head_start}+{seat.head_start})"
    return f"{seat.name} ({seat.total})"
