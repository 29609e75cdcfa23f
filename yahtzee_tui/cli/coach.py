"""The commands that ask the coach: `advise`, `solve`, `simulate`, `review` and `sheet`."""

from pathlib import Path
from statistics import fmean, stdev
from time import perf_counter

from yahtzee_tui.api import TARGETS, Document, advice_document, choice_document
from yahtzee_tui.cli import values
from yahtzee_tui.cli.output import (
    applying,
    cause_of,
    printable,
    progress_line,
    show,
    show_json,
    show_table,
)
from yahtzee_tui.cli.parser import Parser, keep_apart
from yahtzee_tui.cli.position import add_position, read_position
from yahtzee_tui.cli.stored import stored_record
from yahtzee_tui.coach import bots
from yahtzee_tui.coach.advice import Advice
from yahtzee_tui.coach.cache import load_solution
from yahtzee_tui.coach.race import whole_race
from yahtzee_tui.coach.review import Decision, PlayerReview
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.thumb_worth import measure
from yahtzee_tui.coach.winning import advise_to_win, outlook_to_win
from yahtzee_tui.engine import (
    DEFAULT_RULES,
    BadInput,
    Game,
    Keep,
    Level,
    Position,
    Record,
    Refusal,
    RuleSet,
)
from yahtzee_tui.engine.dice import fresh_seed
from yahtzee_tui.i18n import _, ngettext, pgettext
from yahtzee_tui.i18n.catalogue import choose_language, speaking
from yahtzee_tui.play.names import level_name
from yahtzee_tui.storage.records import read_record_file
from yahtzee_tui.views.commentary import (
    chance_text,
    cost_text,
    move_text,
    prospects,
    real_dice_text,
)
from yahtzee_tui.views.lessons import lessons
from yahtzee_tui.views.review import Findings, review_view, study_game
from yahtzee_tui.views.sheet import write_sheet
from yahtzee_tui.views.words import decimal, dice_text, rules_name

_GAMES = range(1, 10_000_001)
_MOVES_SHOWN = 8
_PROSPECTS_SHOWN = 2
_ERRORS_SHOWN = 5


def _solution(rules: RuleSet, *, force: bool = False) -> Solution:
    with progress_line(_("Working out best play")) as progress:
        return load_solution(rules, force=force, progress=progress)


def solve(parser: Parser) -> None:
    parser.rules_option()
    parser.switch("--force", _("solve again, even if the result is cached"))
    parser.json_switch()
    arguments = parser.read()
    rules, start = arguments.rules, perf_counter()
    expected = _solution(rules, force=arguments.force).expected
    seconds = perf_counter() - start
    if arguments.json:
        show_json({"rules": rules.key, "expected": expected, "seconds": round(seconds, 3)})
        return
    heading = (_("Rules"), _("Best play averages"), _("Seconds"))
    row = (rules_name(rules), decimal(expected, 4), decimal(seconds))
    show_table([heading, row], numbers={1, 2})


def simulate(parser: Parser) -> None:
    levels = _("the computer player: {choices}", choices=", ".join(Level))
    parser.option("--bot", _("LEVEL"), levels, type=values.level, required=True)
    count = values.number("--games", _GAMES)
    parser.option("--games", "N", _("how many games to play"), type=count, required=True)
    parser.rules_option()
    parser.option("--seed", "N", _("fix the dice, for the same result each time"), type=values.seed)
    parser.json_switch()
    arguments = parser.read()
    level, games, rules = arguments.bot, arguments.games, arguments.rules
    seed = fresh_seed() if arguments.seed is None else arguments.seed
    solution = _solution(rules) if bots.needs_solution(level) else None
    totals = []
    with progress_line(_("Playing")) as progress:
        for total in bots.simulate(level, rules, games, seed, solution):
            totals.append(total)
            progress(len(totals) / games)
    mean, spread = fmean(totals), stdev(totals) if games > 1 else 0.0
    if arguments.json:
        show_json({"games": games, "mean": mean, "sd": spread})
        return
    heading = (_("Player"), _("Rules"), _("Games"), _("Average"), _("Standard deviation"))
    row = (level_name(level), rules_name(rules), games, decimal(mean), decimal(spread))
    show_table([heading, row], numbers={2, 3, 4})


def advise(parser: Parser) -> None:
    add_position(parser, rolls_required=True)
    rival = _("a rival’s card, written as for --card; once for each rival")
    parser.option("--rival", _("CARD"), rival, action="append")
    total = values.number("--target", TARGETS)
    parser.option("--target", "N", _("play to end on at least this total"), type=total)
    parser.json_switch()
    arguments = parser.read()
    keep_apart(arguments, "--target", "--rival")
    position = read_position(arguments, arguments.rival or ())
    solution = _solution(arguments.rules)
    moves = advise_to_win(solution, position, arguments.target)
    if arguments.json:
        show_json(advice_document(position, moves))
    else:
        _show_moves(solution, position, arguments.target, moves)


def _show_moves(
    solution: Solution, position: Position, target: int | None, moves: tuple[Advice, ...]
) -> None:
    """The best few, and always the one with the most points."""
    figures = [_("To come"), _("Cost")]
    if position.rivals:
        figures.insert(0, pgettext("chance of a move", "Wins"))
    elif target is not None:
        figures.insert(0, _("Reaches {target}", target=target))
    rows = [[_("Move"), *figures, _("Likely to end in") if position.rolls_left else ""]]
    most_points = next(move for move in moves if not move.loss)
    shown = [move for rank, move in enumerate(moves) if rank < _MOVES_SHOWN or move is most_points]
    for move in shown:
        endings = []
        if isinstance(move.choice, Keep):
            endings = prospects(position, outlook_to_win(solution, position, move.choice, target))
        chance = [] if move.win is None else [chance_text(move.win)]
        points = [decimal(move.to_come), cost_text(move.loss)]
        ending = ", ".join(endings[:_PROSPECTS_SHOWN])
        rows.append([move_text(position, move.choice), *chance, *points, ending])
    show_table(rows, numbers=range(1, len(figures) + 1))
    if others := len(moves) - len(shown):
        more = ngettext(
            "--json lists {count} more move.", "--json lists {count} more moves.", others
        )
        show(f"\n{more}")


def review(parser: Parser) -> None:
    text = _("a game's number, from “yahtzee-tui history”, or a file from “yahtzee-tui export”")
    parser.argument("source", _("ID|FILE"), text)
    parser.json_switch()
    arguments = parser.read()
    source = arguments.source
    if source.isdecimal():
        game = stored_record(values.game_id(source)).game
    else:
        game = _read(values.path(source)).game
    if not game.finished:
        raise BadInput("This game is not finished: play it to its end first.")
    if arguments.json:
        show_json({"players": _player_documents(game)})
    elif game.setup.real_dice:
        rows = [(seat.player.name, seat.card.total) for seat in game.seats]
        show_table([(_("Player"), _("Total")), *rows], numbers={1})
        show(f"\n{real_dice_text()}")
    else:
        _show_findings(study_game(_solution(game.rules), game))


def _read(path: Path) -> Record:
    try:
        if path.is_dir():
            raise BadInput("It is a folder: name a file.")
        return read_record_file(path)
    except BadInput as reason:
        raise BadInput("“{path}”: {reason}", path=path, reason=reason) from None
    except (FileNotFoundError, NotADirectoryError):
        raise BadInput(
            "There is no file “{path}”: check its name, or give a game's number.", path=path
        ) from None
    except OSError as error:
        raise Refusal("Cannot read “{path}”: {cause}.", path=path, cause=cause_of(error)) from None


def _player_documents(game: Game) -> list[Document]:
    solution = _solution(game.rules)
    findings: list[Document] = [{"luck": None, "mistakes": None, "decisions": []}] * len(game.seats)
    if not game.setup.real_dice:
        findings = [_findings(seat) for seat in whole_race(solution, game).reviews]
    return [
        {
            "name": seat.player.name,
            "total": seat.card.total,
            **applying(head_start=seat.card.head_start),
            "par": solution.expected,
            **found,
        }
        for seat, found in zip(game.seats, findings, strict=True)
    ]


def _findings(seat: PlayerReview) -> Document:
    return {
        "luck": seat.luck,
        "mistakes": seat.mistakes,
        "decisions": [_decision_document(decision) for decision in seat.decisions],
        **applying(unplayed=seat.unplayed),
    }


def _decision_document(decision: Decision) -> Document:
    position = decision.position
    return {
        "round": decision.round,
        "dice": position.dice,
        "rolls_left": position.rolls_left,
        "made": choice_document(position, decision.made),
        "best": choice_document(position, decision.best),
        "cost": decision.cost,
        "severity": decision.severity,
        **({} if decision.win is None else {"win": decision.win, "win_cost": decision.win_cost}),
        **applying(stand_in=decision.stand_in),
    }


def _show_findings(findings: Findings) -> None:
    view = review_view(findings)
    show_table(view.table, numbers=range(1, len(view.table[0])))
    heading = ("", _("Round"), _("Dice"), _("Played"), _("Best"), _("Cost"))
    for seat, player in zip(view.seats, findings.race.reviews, strict=True):
        show(f"\n{seat.headline}")
        if errors := player.errors[:_ERRORS_SHOWN]:
            show_table([heading, *map(_error_row, errors)], numbers={1, 5})
    if view.turning_points:
        show("\n" + _("Turning points in the chance of winning:"))
        for point in view.turning_points:
            show(f"  {point.text}")


def _error_row(error: Decision) -> tuple[object, ...]:
    position = error.position
    made, best = move_text(position, error.made), move_text(position, error.best)
    return "", error.round, dice_text(position.dice), made, best, cost_text(error.cost)


def sheet(parser: Parser) -> None:
    text = _("the game to fill it from (default: a blank card)")
    parser.argument("id", _("ID"), text, type=values.game_id, nargs="?")
    parser.option("--out", _("FILE"), _("the HTML file to write"), type=values.path, required=True)
    parser.switch("--force", _("overwrite the file if it exists"))
    parser.switch("--rules-of-thumb", _("add a page of rules of thumb, with their worth"))
    parser.rules_option(default=None)
    arguments = parser.read()
    path, asked = arguments.out, arguments.rules
    game = None if arguments.id is None else stored_record(arguments.id).game
    rules = game.rules if game else asked or DEFAULT_RULES
    if asked and asked.fingerprint != rules.fingerprint:
        raise BadInput("This game's rule set is {rules}: leave --rules out.", rules=rules.key)
    worths = measure(_solution(rules)) if arguments.rules_of_thumb else None
    try:
        if path.is_dir():
            raise BadInput("“{path}” is a folder: name a file.", path=path)
        with speaking(choose_language(arguments.lang)):  # whatever letters the terminal lacks
            second_page = None if worths is None else lessons(worths)
            write_sheet(path, rules, game, second_page, overwrite=arguments.force)
    except FileExistsError:
        raise BadInput("“{path}” exists: choose another name, or add --force.", path=path) from None
    except (FileNotFoundError, NotADirectoryError):
        raise BadInput("There is no folder “{path}”: create it first.", path=path.parent) from None
    except OSError as error:
        raise Refusal("Cannot write “{path}”: {cause}.", path=path, cause=cause_of(error)) from None
    name = printable(values.typed(str(path)))
    show(_("Wrote {path}: open it in a browser to print it.", path=name))
