"""Every catalogue has every message of the source, so that a new feature cannot go untranslated."""

import ast
import asyncio
from pathlib import Path
from string import Formatter

import polib
import pytest
from babel.messages.extract import extract_from_dir

import yahtzee_tui
from yahtzee_tui.i18n import _, catalogue, ngettext

PACKAGE = Path(yahtzee_tui.__file__).parent
CLASSES = [
    node
    for path in PACKAGE.rglob("*.py")
    for node in ast.parse(path.read_text(encoding="utf-8")).body
    if isinstance(node, ast.ClassDef)
]


def kinds_of(base):
    heirs = (each.name for each in CLASSES if base in map(ast.unparse, each.bases))
    return [base, *(kind for heir in heirs for kind in kinds_of(heir))]


KEYWORDS = {
    **dict.fromkeys(["_", "N_", *kinds_of("Phrase")]),
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
}
CATALOGUES = catalogue.languages()[1:]


@pytest.fixture(scope="module")
def messages():
    found = extract_from_dir(PACKAGE, keywords=KEYWORDS)
    return {(context, message) for _file, _line, message, _comments, context in found}


def entries(language):
    return polib.pofile(str(catalogue.LOCALES / f"{language}.po")).translated_entries()


def placeholders(text):
    return {field for _text, field, _format, _conversion in Formatter().parse(text) if field}


@pytest.mark.parametrize("language", CATALOGUES)
def test_the_catalogue_has_exactly_the_messages_of_the_source(language, messages):
    translated = {
        (entry.msgctxt, (entry.msgid, entry.msgid_plural) if entry.msgid_plural else entry.msgid)
        for entry in entries(language)
    }
    assert messages - translated == set(), "untranslated"
    assert translated - messages == set(), "no longer used"


@pytest.mark.parametrize("language", CATALOGUES)
def test_translations_keep_their_placeholders(language):
    for entry in entries(language):
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert placeholders(text) == placeholders(entry.msgid), entry.msgid


def test_no_message_hides_in_an_f_string_where_extraction_would_miss_it():
    hidden = [
        (path.name, call.lineno)
        for path in PACKAGE.rglob("*.py")
        for text in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call) and getattr(call.func, "id", None) in KEYWORDS
    ]
    assert hidden == []


@catalogue.speaking("el")
def test_greek_has_its_plurals_and_the_terms_of_its_rules():
    assert [ngettext("{count} point", "{count} points", n) for n in (0, 1)] == [
        "0 πόντοι",
        "1 πόντος",
    ]
    assert [_("Ones"), _("Small straight"), _("Chance")] == ["Άσοι", "Μικρή κέντα", "Ευκαιρία"]


async def test_two_viewers_in_one_process_each_read_their_own_language():
    ann, bob, both_seated = catalogue.Viewer("en"), catalogue.Viewer("el"), asyncio.Barrier(2)

    async def read(viewer):
        catalogue.speak_to(viewer)
        await both_seated.wait()
        return await asyncio.to_thread(_, "Chance")

    assert await asyncio.gather(read(ann), read(bob)) == ["Chance", "Ευκαιρία"]
    assert _("Chance") == "Chance"


@pytest.mark.parametrize(
    ("wanted", "locale", "encoding", "chosen"),
    [
        (None, "el_GR.UTF-8", "utf-8", "el"),
        (None, "el_CY", "iso-8859-7", "el"),
        (None, "fr_FR.UTF-8", "utf-8", "en"),
        ("en", "el_GR.UTF-8", "utf-8", "en"),
        ("el", "C", "ascii", "en"),
        ("gone", "el_GR.UTF-8", "utf-8", "el"),
    ],
)
def test_the_choice_of_language(monkeypatch, wanted, locale, encoding, chosen):
    monkeypatch.setenv("LC_ALL", locale)
    assert catalogue.choose_language(wanted, encoding) == chosen


@pytest.mark.parametrize(
    ("variables", "chosen"),
    [
        ({"LC_ALL": "C", "LANGUAGE": "el"}, "en"),
        ({"LANG": "POSIX", "LANGUAGE": "el"}, "en"),
        ({"LANG": "el_GR.UTF-8", "LC_MESSAGES": "C", "LANGUAGE": "el"}, "en"),
        ({"LANG": "el_GR.UTF-8", "LANGUAGE": "C:el"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "fr:el:en"}, "el"),
        ({"LANG": "el_GR.UTF-8", "LC_ALL": "", "LANGUAGE": ""}, "el"),
        ({"LANG": "C", "LC_MESSAGES": "el_GR.UTF-8"}, "el"),
    ],
    ids=str,
)
def test_the_locales_variables_rank_as_in_gettext(monkeypatch, variables, chosen):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert catalogue.choose_language(None) == chosen
