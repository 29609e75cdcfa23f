"""The news from storage in a player's words, for both screens and commands."""

from yahtzee_tui.i18n import _
from yahtzee_tui.storage import news
from yahtzee_tui.views.faults import not_backed_up_text
from yahtzee_tui.views.rule_files import rule_file_text


def news_text(item: news.News) -> str:
    """Plain text of a few sentences. It holds paths, so it must not be read as markup."""
    match item:
        case news.Rescued():
            return _rescue_text(item)
        case news.OldBackupKept(path):
            return _(
                "The last backup may hold games that are missing now, so it is kept as {path}",
                path=path,
            )
        case news.NotBackedUp(path, obstacle):
            return not_backed_up_text(path, obstacle)
        case news.GamesElsewhere(folder):
            return _(
                "More saved games are in {path}: set YAHTZEE_TUI_HOME to that folder to open them.",
                path=folder,
            )
        case news.SettingsUnreadable(path):
            return _(
                "Cannot read {path}: the default settings are in use, and changes are not stored.",
                path=path,
            )
        case news.SettingsNotJson(path, line, kept):
            return _(
                "{path}, line {line}: this is not a valid JSON object. Settings kept: {keys}. "
                "The file is copied to settings-damaged-*.json before it is next written.",
                path=path,
                line=line,
                keys=", ".join(kept) or "-",
            )
        case news.BadSetting(path, line, key):
            return _(
                "{path}, line {line}: the value of “{key}” cannot be used, so its default is. "
                "The other settings are kept.",
                path=path,
                line=line,
                key=key,
            )
        case news.RulesNotFound(path, line, cause):
            return _(
                "{path}, line {line}: “rules” cannot be used, so the default rules are. {cause}",
                path=path,
                line=line,
                cause=rule_file_text(cause),
            )
        case news.BadSeat(path, line, number):
            return _(
                "{path}, line {line}: player {number} in “players” has a wrong “name” or “bot”, "
                "and is left out. The others are kept.",
                path=path,
                line=line,
                number=number,
            )


def _rescue_text(rescue: news.Rescued) -> str:
    if rescue.damaged_file is None:
        sentences = [_("The file of saved games was gone.")]
    else:
        sentences = [_("The saved games were damaged.")]
    if rescue.backup_time is None:
        sentences.append(_("There was no backup."))
    else:
        time = f"{rescue.backup_time.astimezone():%Y-%m-%d %H:%M}"
        sentences.append(
            _("Games back from the backup of {time}: {count}.", time=time, count=rescue.from_backup)
        )
    if rescue.damaged_file is not None:
        sentences.append(
            _(
                "Games back from the damaged file: {count}. It is kept as {path}",
                count=rescue.from_damaged,
                path=rescue.damaged_file,
            )
        )
    return " ".join(sentences)
