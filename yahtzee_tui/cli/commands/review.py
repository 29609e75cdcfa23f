"""`review`: luck and mistakes in a finished game, stored or in a file."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from yahtzee_tui.api.documents import Document, choice_document
from yahtzee_tui.cli.errors import BadInput, Failure
from yahtzee_tui.cli.output import cause_text, say, say_columns, say_json
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.solving import solution_for
from yahtzee_tui.cli.stored import stored_record
from yahtzee_tui.coach.race import Race, whole_race
from yahtzee_tui.coach.review import Decision, PlayerReview
from yahtzee_tui.engine import Game
from yahtzee_tui.engine.record import Record
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.storage.errors import BadRecord
from yahtzee_tui.storage.records import read_record_file
from yahtzee_tui.views.commentary import (
    cost_text,
    headline,
    move_text,
    real_dice_text,
    turning_point_text,
)
from yahtzee_tui.views.faults import fault_text
from yahtzee_tui.views.words import dice_text

USAGE = N_("yahtzee-tui review ID|FILE [--json]")

_ERRORS_SHOWN = 5
_NO_FINDINGS: Document = {"luck": None, "mistakes": None, "decisions": []}


def add_arguments(parser: Parser) -> None:
    text = _("a game's number, from “yahtzee-tui history”, or a file from “yahtzee-tui export”")
    parser.argument("source", _("ID|FILE"), text)
    parser.json_switch()


def run(arguments: Namespace) -> None:
    game = _finished_game(arguments.source)
    if arguments.json:
        say_json({"players": _player_documents(game)})
    elif game.setup.real_dice:
        rows = [(name, card.total) for name, card in zip(_names(game), game.cards, strict=True)]
        say_columns([(_("Player"), _("Total")), *rows], numbers={1})
        say(f"\n{real_dice_text()}")
    else:
        _say_race(game, whole_race(solution_for(game.rules), game))


def _finished_game(source: str | None) -> Game:
    if not source:
        raise BadInput(_("The game is missing: give its number, or a file with its record."))
    game = (stored_record(source) if source.isdecimal() else _read_record(Path(source))).game
    if not game.finished:
        raise BadInput(_("This game is not finished: play it to its end first."))
    return game


def _read_record(path: Path) -> Record:
    try:
        if path.is_dir():
            raise BadInput(_("“{path}” is a folder: name a file.", path=path))
        return read_record_file(path)
    except (FileNotFoundError, NotADirectoryError):
        text = _("There is no file “{path}”: check its name, or give a game's number.", path=path)
        raise BadInput(text) from None
    except OSError as error:
        text = _("Cannot read “{path}”: {cause}.", path=path, cause=cause_text(error))
        raise Failure(text) from None
    except BadRecord as error:
        raise BadInput(fault_text(error)) from None


def _names(game: Game) -> list[str]:
    return [player.name for player in game.players]


def _player_documents(game: Game) -> list[Document]:
    solution = solution_for(game.rules)
    if game.setup.real_dice:
        findings = [_NO_FINDINGS] * len(game.players)
    else:
        findings = [_findings(seat) for seat in whole_race(solution, game).reviews]
    return [
        {"name": name, "total": card.total, "par": solution.expected, **found}
        for name, card, found in zip(_names(game), game.cards, findings, strict=True)
    ]


def _findings(seat: PlayerReview) -> Document:
    decisions = [_decision_document(decision) for decision in seat.decisions]
    findings = {"luck": seat.luck, "mistakes": seat.mistakes, "decisions": decisions}
    return {**findings, "unplayed": seat.unplayed} if seat.unplayed else findings


def _decision_document(decision: Decision) -> Document:
    position = decision.position
    document: Document = {
        "round": decision.round,
        "dice": position.dice,
        "rolls_left": position.rolls_left,
        "made": choice_document(position, decision.made),
        "best": choice_document(position, decision.best),
        "cost": decision.cost,
        "severity": decision.severity,
    }
    if decision.win is not None:
        document |= {"win": decision.win, "win_cost": decision.win_cost}
    if decision.stand_in:
        document["stand_in"] = True
    return document


def _say_race(game: Game, race: Race) -> None:
    reviews = dict(zip(_names(game), race.reviews, strict=True))
    heading = (_("Player"), _("Total"), _("Par"), _("Luck"), _("Mistakes"), _("Strength"))
    rows = [_summary_row(name, seat) for name, seat in reviews.items()]
    say_columns([heading, *rows], numbers=range(1, len(heading)))
    for name, seat in reviews.items():
        say(f"\n{headline(seat, name)}")
        if seat.errors:
            _say_errors(seat.errors[:_ERRORS_SHOWN])
    if race.turning_points:
        say("\n" + _("Turning points in the chance of winning:"))
        for point in sorted(race.turning_points, key=lambda point: point.turn):
            say(f"  {turning_point_text(game, point)}")


def _summary_row(name: str, seat: PlayerReview) -> tuple[object, ...]:
    par, luck, mistakes = seat.rounded
    strength = seat.rounded_strength
    return name, seat.total, par, f"{luck:+}", mistakes, "-" if strength is None else strength


def _say_errors(errors: Sequence[Decision]) -> None:
    heading = ("", _("Round"), _("Dice"), _("Played"), _("Best"), _("Cost"))
    rows = [
        (
            "",
            error.round,
            dice_text(error.position.dice),
            move_text(error.position, error.made),
            move_text(error.position, error.best),
            cost_text(error.cost),
        )
        for error in errors
    ]
    say_columns([heading, *rows], numbers={1, 5})
