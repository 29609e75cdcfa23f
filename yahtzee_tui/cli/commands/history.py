"""`history`: the stored games, for people, scripts or a spreadsheet."""

import csv
import re
from argparse import Namespace
from collections.abc import Sequence
from io import StringIO

from yahtzee_tui.api.documents import Document, by_key
from yahtzee_tui.cli.output import say, say_bytes, say_columns, say_json
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.stored import open_store
from yahtzee_tui.cli.values import refuse_together
from yahtzee_tui.engine.boxes import BUILT_IN_LABELS
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.storage.listing import GameSummary, SeatSummary
from yahtzee_tui.views.game_list import game_headings, game_row
from yahtzee_tui.views.words import day_text

USAGE = N_("yahtzee-tui history [--json | --csv]")
_MARKS = ("ended_early", "real_dice", "left", "helped")

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(r"[=+@-].*|[.$€]?\d[\d\s.,/:%e+-]*|true|false", re.IGNORECASE)


def add_arguments(parser: Parser) -> None:
    parser.json_switch()
    parser.switch("--csv", _("print CSV for a spreadsheet, a row for each player of each game"))


def run(arguments: Namespace) -> None:
    if arguments.json and arguments.csv:
        refuse_together("--json", ["--csv"])
    with open_store() as store:
        games = store.summaries()
    if arguments.json:
        say_json([_document(game) for game in games])
    elif arguments.csv:
        say_bytes(_csv(games))
    elif games:
        say_columns([game_headings(), *map(game_row, games)], numbers={0})
    else:
        say(_("No games are stored yet: run yahtzee-tui to play one."))


def _document(game: GameSummary) -> Document:
    """A field that the first release lacked is there only where it applies."""
    series = game.series and {
        "uid": game.series.uid,
        "game": game.series.number,
        "best_of": game.series.best_of,
    }
    return {
        "id": game.id,
        "rules": game.rules.key,
        "finished": _played_out(game),
        **_applying(ended_early=game.ended_early, real_dice=game.real_dice, series=series),
        "players": [_seat_document(seat) for seat in game.seats],
    }


def _seat_document(seat: SeatSummary) -> Document:
    marks = _applying(left=seat.dropped, helped=seat.helped)
    return {"name": seat.name, "total": seat.total, "card": by_key(seat.card), **marks}


def _applying(**fields: object) -> Document:
    return {name: value for name, value in fields.items() if value}


def _played_out(game: GameSummary) -> bool:
    return game.finished and not game.ended_early


def _csv(games: Sequence[GameSummary]) -> bytes:
    """Bytes, since a text stream on Windows would double the CR, and might lack Greek."""
    text = StringIO()
    plain, quoting = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
    heads = ["id", "date", "rules", "finished", "seat", "name", "total", *BUILT_IN_LABELS, *_MARKS]
    plain.writerow(heads)
    for game in games:
        about = (game.id, day_text(game.played), game.rules.key, _flag(_played_out(game)))
        for number, seat in enumerate(game.seats, start=1):
            boxes = map(seat.card.get, BUILT_IN_LABELS)
            marks = map(_flag, (game.ended_early, game.real_dice, seat.dropped, seat.helped))
            # LibreOffice also splits at a semicolon, unless it stands in quotes.
            writer = quoting if ";" in seat.name + game.rules.key else plain
            writer.writerow([*about, number, _as_text(seat.name), seat.total, *boxes, *marks])
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel guesses a code page


def _flag(value: bool) -> str:
    return "true" if value else "false"


def _as_text(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.fullmatch(name) else name
