"""Translating into the language of the viewer for whom the code is running."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

import polib

from yahtzee_tui.engine.refusal import Phrase
from yahtzee_tui.i18n.encoding import C_LOCALES

SOURCE_LANGUAGE = "en"
LOCALES = Path(__file__).with_name("locales")


@dataclass
class Viewer:
    """Someone who reads the program's words. Tasks inherit their viewer, and follow its changes."""

    language: str = SOURCE_LANGUAGE


_viewer: ContextVar[Viewer | None] = ContextVar("viewer", default=None)


def languages() -> list[str]:
    others = sorted(path.stem for path in LOCALES.iterdir() if path.suffix == ".po")
    return [SOURCE_LANGUAGE, *others]


def current_language() -> str:
    viewer = _viewer.get()
    return viewer.language if viewer else SOURCE_LANGUAGE


def speak_to(viewer: Viewer) -> None:
    """From here on this task, and each task that it starts, speaks `viewer`'s language."""
    _viewer.set(viewer)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _viewer.set(Viewer(language))
    try:
        yield
    finally:
        _viewer.reset(before)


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
    return _current().gettext(message).format(**values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The form of a message that suits `count`, which also fills `{count}`."""
    return _current().ngettext(singular, plural, count).format(count=count, **values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    return _current().pgettext(context, message).format(**values)


def say(words: Phrase | str) -> str:
    """A phrase or a refusal in the viewer's language. Users' text stays as it is."""
    return words if isinstance(words, str) else words.worded(_current().gettext)


def N_(message: str) -> str:  # noqa: N802 - gettext's own name for it
    """Mark a message for the catalogue, to be translated where it is shown."""
    return message


def _current() -> NullTranslations:
    return _catalogue(current_language())


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == SOURCE_LANGUAGE:
        return NullTranslations()
    source = polib.pofile(LOCALES / f"{code}.po")  # some 20 ms: not worth a compiled copy
    return GNUTranslations(BytesIO(source.to_binary()))


def _locale_languages() -> list[str]:
    """The languages that the environment asks for, best first, by GNU gettext's rules."""
    settings = map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))
    locale = next(filter(None, settings), None) or _system_locale()
    if locale in C_LOCALES:  # it outranks even LANGUAGE
        return []
    names = (os.environ.get("LANGUAGE") or locale).split(":")
    return [
        SOURCE_LANGUAGE if name in C_LOCALES else re.split("[_.@-]", name)[0].lower()
        for name in names
    ]


def _system_locale() -> str:
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return "C"
