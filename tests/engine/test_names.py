import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games import new_game
from yahtzee_tui.engine import BadInput
from yahtzee_tui.engine.players import checked_name, clean_name, name_key

AWKWARD = " \t\n\x1b\x9b\u200d\u200b\u202e\u0301\u0308\ufe0f\u3164\udc80ηİıßa"
texts = st.text(st.characters() | st.sampled_from(AWKWARD))


@pytest.mark.parametrize(
    "name",
    ["[/b]", "[@click=app.quit]x", "=1+1", "Ζωή", "小明", "👩\u200d🚀", "❤\ufe0f", "می\u200cنا"],
)
def test_any_text_that_shows_is_a_name(name):
    assert checked_name(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ann \t Lee\r\n", "Ann Lee"),
        ("Ann\u2028Lee", "Ann Lee"),
        ("\x1b[31mAnn\x07\x00", "[31mAnn"),
        ("\x9b2JAnn\x7f", "2JAnn"),
        ("\u202eAnn\u202c \u2067\u200fLee\u2069", "Ann Lee"),
        ("\ufeffAnn\udc80", "Ann"),
        ("\u0301 \u200dAnn\u200d", "Ann"),
        ("Ζωη\u0301", "Ζωή"),
    ],
)
def test_what_a_terminal_would_obey_is_removed(typed, name):
    assert checked_name(typed) == name


@given(texts)
def test_a_clean_name_is_safe_and_stays_as_it_is(text):
    name = clean_name(text)
    assert clean_name(name) == name
    assert name_key(name) == name_key(text)
    assert not {unicodedata.category(c) for c in name} & {"Cc", "Cs", "Zl", "Zp"}
    assert not {unicodedata.bidirectional(c) for c in name} & {"RLO", "LRO", "RLE", "RLI", "FSI"}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann", " aNN "),
        ("Ann", "Ａｎｎ"),
        ("Ann", "A\u200dnn"),
        ("José", "JOSE\u0301"),
        ("Ζωή", "ΖΩΗ"),
        ("Νίκος", "ΝΙΚΟΣ"),
        ("Παΐσιος", "ΠΑΪΣΙΟΣ"),
        ("Strauß", "STRAUSS"),
        ("Işık", "IŞIK"),
        ("Ali", "ALİ"),
        ("❤", "❤\ufe0f"),
    ],
)
def test_case_and_form_do_not_make_another_player(one, other):
    with pytest.raises(BadInput, match="Two players are called"):
        new_game(players=[one, other])


def test_names_that_look_different_are_different_players():
    names = ["Jose", "José", "Maria", "Mario", "Ann Lee", "AnnLee"]
    assert [player.name for player in new_game(players=names).players] == names


@pytest.mark.parametrize(
    ("names", "error"),
    [
        ([], "1 to 6 players"),
        (list("ABCDEFG"), "1 to 6 players"),
        ([""], "cannot be empty"),
        ([" \u200b\x1b\u0301"], "cannot be empty"),
        (["\u3164\u2800"], "cannot be empty"),
        (["x" * 21], "too long"),
        (["x" + "\u0301\u0316" * 400_000], "too long"),
    ],
)
def test_a_table_that_cannot_be_seated(names, error):
    with pytest.raises(BadInput, match=error):
        new_game(players=names)


def test_the_length_is_that_of_the_clean_name():
    assert checked_name(" " * 2000 + "e\u0301" * 20 + "\x00") == "é" * 20
