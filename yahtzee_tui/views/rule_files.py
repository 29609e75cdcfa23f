"""Why a rule set cannot be found, read or written: one line, with the file and the fix."""

from pathlib import Path

from yahtzee_tui.engine.players import excerpt, is_showable
from yahtzee_tui.engine.rule_errors import BadRules
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.storage.formats.rule_text import MAX_FILE_BYTES, BadText, Flaw
from yahtzee_tui.storage.rule_files import (
    AmbiguousRules,
    BadRuleFile,
    NoSuchRules,
    RuleFileError,
    RulesNameTaken,
    RulesNotSaved,
)
from yahtzee_tui.views.rule_faults import bad_rules_text

_FLAWS = {
    Flaw.TOO_LARGE: N_("It is over {size} KB, too large for a rule file: name another file."),
    Flaw.RICH_TEXT: N_("It is a formatted document: save it as plain text."),
    Flaw.ENCODING: N_("Its encoding is not UTF-8 or UTF-16: save it as UTF-8 text."),
    Flaw.REPEATED: N_("Line {number} ({line}) repeats a key: remove one of the two."),
    Flaw.SYNTAX: N_(
        'Line {number} ({line}) is not TOML: write key = 12 for a number, or key = "text".'
    ),
}


def rule_file_text(error: RuleFileError) -> str:
    match error:
        case BadRuleFile():
            return f"{_shown(error.path)}: {_cause_text(error.cause)}"
        case RulesNotSaved():
            cause = error.cause.strerror
            return _("Cannot write “{path}”: {cause}.", path=_shown(error.path), cause=cause)
        case NoSuchRules():
            return _(
                "There is no rule set “{name}”: choose from {choices}.",
                name=error.wanted,
                choices=", ".join(map(excerpt, error.choices)),
            )
        case AmbiguousRules():
            return _(
                "Several rule sets are called “{name}”: give the path of one ({files}).",
                name=excerpt(error.wanted),
                files=", ".join(map(_shown, error.files)),
            )
        case RulesNameTaken():
            return _(
                "{file} has other rules called “{name}”.",
                file=_shown(Path(error.path.name)),
                name=error.name,
            )
    raise NotImplementedError(error)


def _cause_text(cause: BadRules | BadText | OSError) -> str:
    match cause:
        case BadRules():
            return bad_rules_text(cause)
        case BadText():
            size, line = MAX_FILE_BYTES // 1024, excerpt(cause.line)
            return _(_FLAWS[cause.flaw], size=size, number=cause.line_number, line=line)
        case FileNotFoundError():
            return _("There is no such file: check the path.")
        case IsADirectoryError():
            return _("It is a folder: name a .toml file.")
    return _("It cannot be read: {cause}.", cause=cause.strerror)


def _shown(path: Path) -> str:
    return "".join(filter(is_showable, str(path)))
