"""`score`: what five dice are worth in each legal box."""

from argparse import Namespace

from yahtzee_tui.api.documents import score_document
from yahtzee_tui.cli.output import say, say_columns, say_json
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.position import add_position, read_card, read_dice
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.views.rule_words import five_alike_note
from yahtzee_tui.views.words import box_label

USAGE = N_("yahtzee-tui score DICE [--rules KEY] [--card BOXES] [--yahtzees N] [--json]")


def add_arguments(parser: Parser) -> None:
    add_position(parser)
    parser.json_switch()


def run(arguments: Namespace) -> None:
    dice, card = read_dice(arguments.dice), read_card(arguments)
    if arguments.json:
        say_json(score_document(card, dice))
        return
    rows = [(box_label(card.rules, box), points) for box, points in card.legal_points(dice).items()]
    say_columns([(_("Box"), _("Points")), *rows], numbers={1})
    if note := five_alike_note(card, dice):
        say(f"\n{note}")
