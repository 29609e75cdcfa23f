"""`simulate`: how well a computer player does over many solo games."""

from argparse import Namespace
from statistics import fmean, stdev

from yahtzee_tui.cli.output import say_columns, say_json
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.progress import progress_bar
from yahtzee_tui.cli.solving import solution_for
from yahtzee_tui.cli.values import read_level, read_number, read_rules, read_seed, required
from yahtzee_tui.coach.bots import needs_solution
from yahtzee_tui.coach.simulation import simulate
from yahtzee_tui.engine import Level, RuleSet
from yahtzee_tui.engine.dice import fresh_seed
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play.names import level_name
from yahtzee_tui.views.words import decimal, rules_name

USAGE = N_("yahtzee-tui simulate --bot LEVEL --games N [--rules KEY] [--seed N] [--json]")

_GAMES = range(1, 10_000_001)


def add_arguments(parser: Parser) -> None:
    levels = _("the computer player: {choices}", choices=", ".join(Level))
    parser.option("--bot", _("LEVEL"), levels)
    parser.option("--games", "N", _("how many games to play"))
    parser.rules_option()
    parser.option("--seed", "N", _("fix the dice, for the same result each time"))
    parser.json_switch()


def run(arguments: Namespace) -> None:
    level = read_level(required(arguments.bot, "--bot", "|".join(Level)))
    games = read_number(required(arguments.games, "--games", "N"), "--games", _GAMES)
    rules, seed = read_rules(arguments.rules), read_seed(arguments.seed)
    totals = _totals(level, rules, games, fresh_seed() if seed is None else seed)
    mean, spread = fmean(totals), stdev(totals) if games > 1 else 0.0
    if arguments.json:
        say_json({"games": games, "mean": mean, "sd": spread})
        return
    heading = (_("Player"), _("Rules"), _("Games"), _("Average"), _("Standard deviation"))
    row = (level_name(level), rules_name(rules), games, decimal(mean), decimal(spread))
    say_columns([heading, row], numbers={2, 3, 4})


def _totals(level: Level, rules: RuleSet, games: int, seed: int) -> list[int]:
    solution = solution_for(rules) if needs_solution(level) else None
    totals = []
    with progress_bar(_("Playing")) as progress:
        for total in simulate(level, rules, games, seed, solution):
            totals.append(total)
            progress(len(totals) / games)
    return totals
