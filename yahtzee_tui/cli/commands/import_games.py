"""`import`: merge records, another machine's database or its data folder into this one."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from yahtzee_tui.cli.errors import BadInput, Failure
from yahtzee_tui.cli.output import cause_text, complain, printable, say
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.progress import progress_bar
from yahtzee_tui.cli.stored import open_store
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.storage.errors import BadSource, DamagedGame, SourceFault
from yahtzee_tui.storage.importing.merge import Imported, Outcome, import_games
from yahtzee_tui.storage.importing.sources import open_sources
from yahtzee_tui.storage.rule_files import RuleFileError, RulesNotSaved
from yahtzee_tui.views.faults import fault_text
from yahtzee_tui.views.rule_files import rule_file_text

USAGE = N_("yahtzee-tui import PATH... [--skip-damaged]")

_MISSING = (FileNotFoundError, NotADirectoryError)
_FAULTS = {
    SourceFault.NO_GAMES: N_("It holds no games: name a record, a games.sqlite3 or its folder."),
    SourceFault.DAMAGED: N_("It is damaged: copy it again, while no game is running there."),
    SourceFault.NEWER_VERSION: N_("It is from a newer version: upgrade yahtzee-tui to read it."),
}


def add_arguments(parser: Parser) -> None:
    text = _("a record, another machine's games.sqlite3, or its data folder")
    parser.argument("paths", _("PATH"), text, many=True)
    parser.switch("--skip-damaged", _("leave out the games that cannot be read, and name them"))


def run(arguments: Namespace) -> None:
    if not arguments.paths or "" in arguments.paths:
        raise BadInput(_("The path is missing: name a record, a games.sqlite3 or its folder."))
    try:
        with (
            open_sources([Path(path) for path in arguments.paths]) as sources,
            open_store() as store,
        ):
            store.count()  # any upgrade shows its own bar first
            with progress_bar(_("Importing")) as show_share:
                imported = import_games(
                    store.database, sources, show_share, skip_damaged=arguments.skip_damaged
                )
    except BadSource as error:
        raise _refusal(error) from None
    except RuleFileError as error:
        kind = Failure if isinstance(error, RulesNotSaved) else BadInput
        raise kind(_("Nothing was imported. {reason}", reason=rule_file_text(error))) from None
    for skipped in imported.skipped:
        complain(_("Left out. “{path}”: {reason}", path=skipped.path, reason=_reason(skipped)))
    say("\n".join(_lines(imported)))


def _refusal(error: BadSource) -> BadInput | Failure:
    reason = _reason(error)
    if isinstance(error.cause, DamagedGame):
        reason += " " + _("Add --skip-damaged to import the others.")
    text = _("Nothing was imported. “{path}”: {reason}", path=error.path, reason=reason)
    unreadable = isinstance(error.cause, OSError) and not isinstance(error.cause, _MISSING)
    return Failure(text) if unreadable else BadInput(text)


def _reason(error: BadSource) -> str:
    match error.cause:
        case cause if isinstance(cause, _MISSING):
            return _("There is no such file or folder.")
        case OSError() as cause:
            return _("It cannot be read: {cause}.", cause=cause_text(cause))
        case SourceFault() as fault:
            return _(_FAULTS[fault])
        case DamagedGame(game_id=game_id):
            return _("Its game {id} is damaged.", id=game_id)
        case cause:
            return fault_text(cause)


def _lines(imported: Imported) -> Iterator[str]:
    games = imported.games
    yield _("Games added: {count}", count=games[Outcome.ADDED] + games[Outcome.BRANCHED])
    yield _("Already here: {count}", count=games[Outcome.ALREADY_HERE])
    if count := games[Outcome.UPDATED]:
        yield _("Brought up to date: {count}", count=count)
    if count := games[Outcome.BRANCHED]:
        yield _("Added beside a copy that went another way: {count}", count=count)
    if count := imported.reseeded:
        yield _("Unfinished, with fresh dice and outside the high scores: {count}", count=count)
    if imported.rule_sets:
        yield _("Rule sets added: {names}", names=printable(", ".join(imported.rule_sets)))
