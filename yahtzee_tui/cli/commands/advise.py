"""`advise`: every legal move in a position, best first."""

from argparse import Namespace

from yahtzee_tui.api.cards import TARGETS, checked_rivals
from yahtzee_tui.api.checks import ROLLS_LEFT
from yahtzee_tui.api.documents import advice_document
from yahtzee_tui.cli.output import say, say_columns, say_json
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.position import add_position, read_card, read_dice, read_entries
from yahtzee_tui.cli.solving import solution_for
from yahtzee_tui.cli.values import read_number, refuse_together, required
from yahtzee_tui.coach.advice import Advice
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.winning import advise_to_win, outlook_to_win
from yahtzee_tui.engine import Keep, Position
from yahtzee_tui.i18n import N_, _, ngettext, pgettext
from yahtzee_tui.views.commentary import chance_text, cost_text, move_text
from yahtzee_tui.views.tips import prospects
from yahtzee_tui.views.words import decimal

USAGE = N_(
    "yahtzee-tui advise DICE --rolls-left 0|1|2\n"
    "    [--rules KEY] [--card BOXES] [--yahtzees N]\n"
    "    [--rival CARD]... [--target N] [--json]"
)

_ROLLS_LEFT = "|".join(map(str, ROLLS_LEFT))
_MOVES_SHOWN = 8
_PROSPECTS_SHOWN = 2


def add_arguments(parser: Parser) -> None:
    parser.option("--rolls-left", _ROLLS_LEFT, _("how many rolls this turn still has"))
    add_position(parser)
    rival = _("a rival’s card, written as for --card; once for each rival")
    parser.option("--rival", _("CARD"), rival, many=True)
    parser.option("--target", "N", _("play to end on at least this total"))
    parser.json_switch()


def run(arguments: Namespace) -> None:
    position, target = _read_position(arguments), _read_target(arguments)
    solution = solution_for(position.card.rules)
    moves = advise_to_win(solution, position, target)
    if arguments.json:
        say_json(advice_document(position, moves))
        return
    figures = [_("To come"), _("Cost")]
    if position.rivals:
        figures.insert(0, pgettext("chance of a move", "Wins"))
    elif target is not None:
        figures.insert(0, _("Reaches {target}", target=target))
    heading = [_("Move"), *figures, _("Likely to end in") if position.rolls_left else ""]
    rows = [_row(solution, position, target, move) for move in _shown(moves)]
    say_columns([heading, *rows], numbers=range(1, len(figures) + 1))
    if others := len(moves) - len(rows):
        more = ngettext(
            "--json lists {count} more move.", "--json lists {count} more moves.", others
        )
        say(f"\n{more}")


def _read_position(arguments: Namespace) -> Position:
    dice, card = read_dice(arguments.dice), read_card(arguments)
    rolls_left = required(arguments.rolls_left, "--rolls-left", _ROLLS_LEFT)
    rivals = [read_entries(card.rules, [text], "--rival") for text in arguments.rival or ()]
    return Position(
        card,
        dice,
        read_number(rolls_left, "--rolls-left", ROLLS_LEFT),
        checked_rivals(card.rules, rivals),
    )


def _read_target(arguments: Namespace) -> int | None:
    if arguments.target is None:
        return None
    refuse_together("--target", ["--rival"] if arguments.rival else [])
    return read_number(arguments.target, "--target", TARGETS)


def _shown(moves: tuple[Advice, ...]) -> tuple[Advice, ...]:
    """The best few, and always the one with the most points."""
    most_points = next(move for move in moves if not move.loss)
    best = moves[:_MOVES_SHOWN]
    return best if most_points in best else (*best, most_points)


def _row(solution: Solution, position: Position, target: int | None, move: Advice) -> list[str]:
    endings = []
    if isinstance(move.choice, Keep):
        endings = prospects(position, outlook_to_win(solution, position, move.choice, target))
    return [
        move_text(position, move.choice),
        *([] if move.win is None else [chance_text(move.win)]),
        decimal(move.to_come),
        cost_text(move.loss),
        ", ".join(endings[:_PROSPECTS_SHOWN]),
    ]
