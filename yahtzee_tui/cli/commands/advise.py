"""`advise`: every legal move in a position, best first."""

from argparse import Namespace

from yahtzee_tui.api.checks import ROLLS_LEFT
from yahtzee_tui.api.documents import advice_document
from yahtzee_tui.cli.output import say, say_columns, say_json
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.position import add_position, read_card, read_dice
from yahtzee_tui.cli.solving import solution_for
from yahtzee_tui.cli.values import read_number, required
from yahtzee_tui.coach.advice import Advice, advise
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.engine import Keep, Position
from yahtzee_tui.i18n import N_, _, ngettext
from yahtzee_tui.i18n.words import decimal
from yahtzee_tui.reports.commentary import cost_text, move_text, prospects

USAGE = N_(
    "yahtzee-tui advise DICE --rolls-left 0|1|2\n"
    "    [--rules KEY] [--card BOXES] [--yahtzees N] [--json]"
)

_ROLLS_LEFT = "|".join(map(str, ROLLS_LEFT))
_MOVES_SHOWN = 8
_PROSPECTS_SHOWN = 2


def add_arguments(parser: Parser) -> None:
    parser.option("--rolls-left", _ROLLS_LEFT, _("how many rolls this turn still has"))
    add_position(parser)
    parser.json_switch()


def run(arguments: Namespace) -> None:
    dice, card = read_dice(arguments.dice), read_card(arguments)
    rolls_left = required(arguments.rolls_left, "--rolls-left", _ROLLS_LEFT)
    position = Position(card, dice, read_number(rolls_left, "--rolls-left", ROLLS_LEFT))
    solution = solution_for(card.rules)
    moves = advise(solution, position)
    if arguments.json:
        say_json(advice_document(position, moves))
        return
    rows = [_row(solution, position, move) for move in moves[:_MOVES_SHOWN]]
    likely = _("Likely to end in") if position.rolls_left else ""
    say_columns([(_("Move"), _("To come"), _("Cost"), likely), *rows], numbers={1, 2})
    if others := len(moves) - len(rows):
        more = ngettext(
            "--json lists {count} more move.", "--json lists {count} more moves.", others
        )
        say(f"\n{more}")


def _row(solution: Solution, position: Position, move: Advice) -> tuple[str, ...]:
    endings = prospects(solution, position, move.choice) if isinstance(move.choice, Keep) else []
    return (
        move_text(position, move.choice),
        decimal(move.to_come),
        cost_text(move.loss),
        ", ".join(endings[:_PROSPECTS_SHOWN]),
    )
