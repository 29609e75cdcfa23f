"""The gettext catalogue of the language in use, read straight from its `.po` file."""

import os
import re
import sys
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

SOURCE_LANGUAGE = "en"
LOCALES = Path(__file__).with_name("locales")

_language = SOURCE_LANGUAGE


def languages() -> list[str]:
    return [SOURCE_LANGUAGE, *sorted(path.stem for path in LOCALES.glob("*.po"))]


def current_language() -> str:
    return _language


def use_language(code: str) -> None:
    global _language
    _language = code


def language_name(code: str) -> str:
    """What a language calls itself."""
    return _catalogue(code).gettext(N_("English"))


def choose_language(wanted: str | None, encoding: str | None = None) -> str:
    """`wanted`, else the locale's language; but English if `encoding` lacks the letters."""
    known = languages()
    code = next(code for code in (wanted, *_locale_languages(), SOURCE_LANGUAGE) if code in known)
    return code if can_write(code, encoding or "utf-8") else SOURCE_LANGUAGE


def can_write(code: str, encoding: str) -> bool:
    try:
        language_name(code).encode(encoding)
    except UnicodeError:
        return False
    return True


def _(message: str, /, **values: object) -> str:
    return _catalogue(_language).gettext(message).format(**values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The form of a message that suits `count`, which also fills `{count}`."""
    return _catalogue(_language).ngettext(singular, plural, count).format(count=count, **values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    return _catalogue(_language).pgettext(context, message).format(**values)


def N_(message: str) -> str:  # noqa: N802 - gettext's own name for it
    """Mark a message for the catalogue, to be translated where it is shown."""
    return message


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == SOURCE_LANGUAGE:
        return NullTranslations()
    import polib

    source = (LOCALES / f"{code}.po").read_text(encoding="utf-8")
    return GNUTranslations(BytesIO(polib.pofile(source, encoding="utf-8").to_binary()))


def _locale_languages() -> list[str]:
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, variables)), "")
    if sys.platform == "win32" and not setting:
        import ctypes
        import locale

        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return [re.split("[_.@-]", name)[0].lower() for name in setting.split(":")]
