"""`sheet`: write a scorecard to print."""

from argparse import Namespace
from pathlib import Path

from yahtzee_tui.cli.errors import BadInput, Failure
from yahtzee_tui.cli.output import cause_text, printable, say
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.stored import stored_record
from yahtzee_tui.cli.values import read_rules, required
from yahtzee_tui.engine import Game, RuleSet
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.i18n.catalogue import choose_language, speaking
from yahtzee_tui.views.sheet import write_sheet

USAGE = N_("yahtzee-tui sheet [ID] [--rules KEY] --out FILE [--force]")


def add_arguments(parser: Parser) -> None:
    parser.argument("id", _("ID"), _("the game to fill it from (default: a blank card)"))
    parser.option("--out", _("FILE"), _("the HTML file to write"))
    parser.switch("--force", _("overwrite the file if it exists"))
    parser.rules_option()


def run(arguments: Namespace) -> None:
    path = Path(required(arguments.out, "--out", _("FILE")))
    rules, game = _subject(arguments)
    try:
        if path.is_dir():
            raise BadInput(_("“{path}” is a folder: name a file.", path=path))
        with speaking(choose_language(arguments.lang)):  # whatever letters the terminal lacks
            write_sheet(path, rules, game, overwrite=arguments.force)
    except FileExistsError:
        text = _("“{path}” exists: choose another name, or add --force.", path=path)
        raise BadInput(text) from None
    except (FileNotFoundError, NotADirectoryError):
        text = _("There is no folder “{path}”: create it first.", path=path.parent)
        raise BadInput(text) from None
    except OSError as error:
        text = _("Cannot write “{path}”: {cause}.", path=path, cause=cause_text(error))
        raise Failure(text) from None
    say(_("Wrote {path}: open it in a browser to print it.", path=printable(str(path))))


def _subject(arguments: Namespace) -> tuple[RuleSet, Game | None]:
    rules = read_rules(arguments.rules)
    if arguments.id is None:
        return rules, None
    game = stored_record(arguments.id).game
    if arguments.rules is not None and rules.fingerprint != game.rules.fingerprint:
        raise BadInput(
            _("This game's rule set is {rules}: leave --rules out.", rules=game.rules.key)
        )
    return game.rules, game
