"""The commands on stored games: `history`, `export` and `import`."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from io import StringIO

from yahtzee_tui.api import Document
from yahtzee_tui.cli import values
from yahtzee_tui.cli.output import (
    applying,
    complain,
    printable,
    progress_line,
    show,
    show_json,
    show_table,
)
from yahtzee_tui.cli.parser import Parser, keep_apart
from yahtzee_tui.engine import Record
from yahtzee_tui.engine.boxes import BUILT_IN_LABELS
from yahtzee_tui.i18n import _, say
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.importing import import_games
from yahtzee_tui.storage.records import exported
from yahtzee_tui.storage.summaries import GameSummary, SeatSummary
from yahtzee_tui.views.game_list import game_headings, game_row
from yahtzee_tui.views.words import day_text

_BUSY_TIMEOUT = 5  # seconds: unlike the board, a command can wait for another process
_CSV_COLUMNS = [
    *("id", "date", "rules", "finished", "seat", "name", "total"),
    *BUILT_IN_LABELS,
    *("ended_early", "real_dice", "left", "helped", "other_boxes"),
]
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(r"[=+@-].*|[.$€]?\d[\d\s.,/:%e+-]*|true|false", re.IGNORECASE)


@contextmanager
def open_store(for_play: Database | None = None) -> Iterator[GameStore]:
    """A command's own store; or that of a database which screens or a server will use.

    On the way out it prints the news that nobody has taken.
    """
    database = for_play or Database(_BUSY_TIMEOUT)
    database.progress_bar = lambda label: progress_line(say(label))
    try:
        with closing(database):
            if for_play:
                database.open_for_play()
            yield GameStore(database)
    finally:
        for item in database.take_news():
            complain(item)


def stored_record(game_id: int) -> Record:
    with open_store() as store:
        return store.load(game_id).record


def history(parser: Parser) -> None:
    parser.json_switch()
    parser.switch("--csv", _("print CSV for a spreadsheet, a row for each player of each game"))
    arguments = parser.read()
    keep_apart(arguments, "--json", "--csv")
    with open_store() as store:
        games = store.summaries()
    if arguments.json:
        show_json([_game_document(game) for game in games])
    elif arguments.csv:
        show(_csv(games))
    elif games:
        show_table([game_headings(), *map(game_row, games)], numbers={0})
    else:
        show(_("No games are stored yet: run yahtzee-tui to play one."))


def _game_document(game: GameSummary) -> Document:
    series = game.series and {
        "uid": game.series.uid,
        "game": game.series.number,
        "best_of": game.series.best_of,
    }
    return {
        "id": game.id,
        "rules": game.rules.key,
        "finished": _played_out(game),
        **applying(ended_early=game.ended_early, last_round=game.last_round),
        **applying(real_dice=game.real_dice, series=series),
        "players": [_seat_document(seat) for seat in game.seats],
    }


def _seat_document(seat: SeatSummary) -> Document:
    marks = applying(head_start=seat.head_start, left=seat.dropped, helped=seat.helped)
    return {"name": seat.name, "total": seat.total, "card": dict(seat.card), **marks}


def _played_out(game: GameSummary) -> bool:
    return game.finished and not game.ended_early


def _csv(games: Sequence[GameSummary]) -> bytes:
    """Bytes, since a text stream on Windows would double the CR, and might lack Greek."""
    text = StringIO()
    plain, quoting = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
    plain.writerow(_CSV_COLUMNS)
    for game in games:
        about = (game.id, day_text(game.played), game.rules.key, _flag(_played_out(game)))
        for number, seat in enumerate(game.seats, start=1):
            name = f"'{seat.name}" if _NOT_TEXT.fullmatch(seat.name) else seat.name
            boxes = map(seat.card.get, BUILT_IN_LABELS)
            marks = map(_flag, (game.ended_early, game.real_dice, seat.dropped, seat.helped))
            own = (box for box in game.rules.boxes if box not in BUILT_IN_LABELS)
            others = " ".join(f"{box}={seat.card[box]}" for box in own if box in seat.card)
            # LibreOffice also splits at a semicolon, unless it stands in quotes.
            writer = quoting if ";" in seat.name + game.rules.key else plain
            writer.writerow([*about, number, name, seat.total, *boxes, *marks, others])
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel guesses a code page


def _flag(value: bool) -> str:
    return "true" if value else "false"


def export(parser: Parser) -> None:
    text = _("a game's number, from “yahtzee-tui history”")
    parser.argument("id", _("ID"), text, type=values.game_id)
    show(exported(stored_record(parser.read().id)))


def import_(parser: Parser) -> None:
    text = _("a record, another machine's games.sqlite3, or its data folder")
    parser.argument("paths", _("PATH"), text, type=values.path, nargs="+")
    parser.switch("--skip-damaged", _("leave out the games that cannot be read, and name them"))
    arguments = parser.read()
    with open_store() as store:
        imported = import_games(
            store.database, arguments.paths, skip_damaged=arguments.skip_damaged
        )
    for game in imported.skipped:
        complain(game)
    for line in imported.lines():
        show(printable(say(line)))
