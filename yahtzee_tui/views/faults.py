"""What went wrong with stored games, in a player's words, for both screens and commands."""

from pathlib import Path

from yahtzee_tui.i18n import N_, _, say
from yahtzee_tui.storage import errors
from yahtzee_tui.storage.errors import Obstacle
from yahtzee_tui.views.rule_faults import bad_rules_text
from yahtzee_tui.views.words import unknown_rules_text

_OBSTACLES = {
    Obstacle.BUSY: N_("another program is using the saved games"),
    Obstacle.FULL: N_("the disk is full"),
    Obstacle.NO_ACCESS: N_("the games folder cannot be used"),
    Obstacle.NEWER_VERSION: N_("the saved games are from a newer version"),
    Obstacle.NO_LOCKS: N_("the games folder has no file locks"),
    Obstacle.OLD_SQLITE: N_("SQLite is older than 3.24"),
    Obstacle.REPAIRING: N_("the saved games are being repaired"),
}
_REMEDIES = {
    Obstacle.BUSY: N_("Try again in a moment."),
    Obstacle.FULL: N_("Free some space."),
    Obstacle.NO_ACCESS: N_("Check its permissions, or set YAHTZEE_TUI_HOME."),
    Obstacle.NEWER_VERSION: N_("They are untouched: upgrade yahtzee-tui to open them."),
    Obstacle.NO_LOCKS: N_("Set YAHTZEE_TUI_HOME to a folder on a local disk."),
    Obstacle.OLD_SQLITE: N_("Use a Python with a newer SQLite."),
    Obstacle.REPAIRING: N_("Try again in a moment."),
}


def not_saved_text(error: errors.StorageError) -> str:
    """Short enough for one line of the board."""
    obstacle = error.obstacle if isinstance(error, errors.Unavailable) else Obstacle.NO_ACCESS
    return _("Not saved: {cause}.", cause=_(_OBSTACLES[obstacle]))


def not_backed_up_text(path: Path, obstacle: Obstacle) -> str:
    return _(
        "Cannot write the backup {path}: {cause}. {remedy}",
        path=path,
        cause=_(_OBSTACLES[obstacle]),
        remedy=_(_REMEDIES[obstacle]),
    )


def fault_text(error: errors.StorageError) -> str:
    match error:
        case errors.Unavailable():
            return _(
                "Cannot use {path}: {cause}. {remedy}",
                path=error.path,
                cause=_(_OBSTACLES[error.obstacle]),
                remedy=_(_REMEDIES[error.obstacle]),
            )
        case errors.NoSuchGame():
            return _("There is no game {id}: “yahtzee-tui history” lists them.", id=error.game_id)
        case errors.DamagedGame():
            return _(
                "Game {id} is damaged and cannot be opened. Records can delete it.",
                id=error.game_id,
            )
        case errors.Behind():
            return _("Game {id} has been changed in another window.", id=error.game_id)
        case errors.PlayedTogether():
            return _("Both names played in game {id}, so they cannot be merged.", id=error.game_id)
    return _record_fault_text(error)


def _record_fault_text(error: errors.StorageError) -> str:
    match error:
        case errors.TooLarge():
            return _("The file is over 1 MB, too large to be a game's record.")
        case errors.TooDeep():
            return _("The file is nested too deeply to be a game's record.")
        case errors.NotJson():
            return _(
                "The file is not JSON at line {line}: use a record from “yahtzee-tui export”.",
                line=error.line,
            )
        case errors.UnknownRules():
            return unknown_rules_text(error.key)
        case errors.BadCustomRules():
            return bad_rules_text(error.cause)
        case errors.NewerRecord():
            return _("The record is from a newer version: upgrade yahtzee-tui to read it.")
        case errors.BadField():
            return _(
                "The field “{field}” is missing or wrong: use a record from “yahtzee-tui export”.",
                field=error.field,
            )
        case errors.BadSeats():
            return say(error.cause)
        case errors.BadMove(cause=None):
            return _("Move {number} is not a valid roll or entry.", number=error.number)
        case errors.BadMove(cause=cause) if cause:
            reason = say(cause)
            return _("Move {number} is illegal. {reason}", number=error.number, reason=reason)
    return _("The file is not Unicode text: save the record as UTF-8.")
