from gettext import GNUTranslations
from io import BytesIO

import polib
import pytest

from yahtzee_tui.i18n.compiling import cache_file, compiled

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'


def translated_as(word, line_end="\n"):
    """What the compiled catalogue says, when its source says `word`."""
    source = f'{HEADER}msgid "Chance"\nmsgstr "{word}"\n'.replace("\n", line_end)
    return GNUTranslations(BytesIO(compiled("el", source.encode()))).gettext("Chance")


def test_the_second_start_parses_nothing(monkeypatch):
    translated_as("Ευκαιρία")
    monkeypatch.delattr(polib, "pofile")
    assert translated_as("Ευκαιρία") == "Ευκαιρία"


def test_a_changed_source_replaces_the_cached_form():
    assert [translated_as("Ευκαιρία"), translated_as("Τύχη")] == ["Ευκαιρία", "Τύχη"]
    assert list(cache_file("el").parent.iterdir()) == [cache_file("el")]


def test_a_source_may_have_windows_line_ends():
    assert translated_as("Τύχη", line_end="\r\n") == "Τύχη"


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda good: good[:-9], lambda good: good.replace(b"Chance", b"Change")],
    ids=["emptied", "cut short", "altered"],
)
def test_a_damaged_file_is_made_anew(damage):
    translated_as("Τύχη")
    good = cache_file("el").read_bytes()
    cache_file("el").write_bytes(damage(good))
    assert translated_as("Τύχη") == "Τύχη"
    assert cache_file("el").read_bytes() == good


def test_a_cache_that_cannot_be_written_does_no_harm(home):
    home.write_text("a file where the folder should be")
    assert translated_as("Τύχη") == "Τύχη"
