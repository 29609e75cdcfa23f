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
from yahtzee_tui.engine import Box
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.i18n.words import day_text, round_text, rules_name, scores_text
from yahtzee_tui.storage.listing import GameSummary

USAGE = N_("yahtzee-tui history [--json | --csv]")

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
        heading = (_("Game"), _("Date"), _("Rules"), _("Status"), _("Players"))
        say_columns([heading, *map(_row, games)], numbers={0})
    else:
        say(_("No games are stored yet: run yahtzee-tui to play one."))


def _document(game: GameSummary) -> Document:
    players = [
        {"name": seat.name, "total": seat.total, "card": by_key(seat.card)} for seat in game.seats
    ]
    return {"id": game.id, "rules": game.rules.key, "finished": game.finished, "players": players}


def _row(game: GameSummary) -> tuple[object, ...]:
    return (
        game.id,
        day_text(game.played),
        rules_name(game.rules) if game.daily is None else _("Daily game"),
        _("Finished") if game.finished else round_text(game.rules, game.round),
        scores_text((seat.name, seat.total) for seat in game.seats),
    )


def _csv(games: Sequence[GameSummary]) -> bytes:
    """Bytes, since a text stream on Windows would double the CR, and might lack Greek."""
    text = StringIO()
    plain, quoting = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
    plain.writerow(["id", "date", "rules", "finished", "seat", "name", "total", *Box])
    for game in games:
        about = (game.id, day_text(game.played), game.rules.key, str(game.finished).lower())
        for number, seat in enumerate(game.seats, start=1):
            boxes = map(seat.card.get, Box)
            # LibreOffice also splits at a semicolon, unless it stands in quotes.
            writer = quoting if ";" in seat.name else plain
            writer.writerow([*about, number, _as_text(seat.name), seat.total, *boxes])
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel guesses a code page


def _as_text(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.fullmatch(name) else name
