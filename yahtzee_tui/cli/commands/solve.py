"""`solve`: make sure of a rule set's solution, and show what best play averages."""

from argparse import Namespace
from time import perf_counter

from yahtzee_tui.cli.output import say_columns, say_json
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.solving import solution_for
from yahtzee_tui.cli.values import read_rules
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.views.words import decimal, rules_name

USAGE = N_("yahtzee-tui solve [--rules KEY] [--force] [--json]")


def add_arguments(parser: Parser) -> None:
    parser.rules_option()
    parser.switch("--force", _("solve again, even if the result is cached"))
    parser.json_switch()


def run(arguments: Namespace) -> None:
    rules = read_rules(arguments.rules)
    start = perf_counter()
    expected = solution_for(rules, force=arguments.force).expected
    seconds = perf_counter() - start
    if arguments.json:
        say_json({"rules": rules.key, "expected": expected, "seconds": round(seconds, 3)})
        return
    heading = (_("Rules"), _("Best play averages"), _("Seconds"))
    row = (rules_name(rules), decimal(expected, 4), decimal(seconds))
    say_columns([heading, row], numbers={1, 2})
