import pytest
from textual.events import Key

from tests.games import new_game
from tests.ui.driving import at, playing
from yahtzee_tui.engine import Box
from yahtzee_tui.ui.input_decoder import InputDecoder
from yahtzee_tui.ui.keyboard import as_bound

LETTERS = "abcdefghijklmnopqrstuvwxyz"
GREEK = "αβψδεφγηιξκλμνοπ;ρστθωςχυζ"
RUSSIAN = "фисвуапршолдьтщзйкыегмцчня"


def bound(characters):
    return "".join(as_bound(Key(character, character)).key for character in characters)


@pytest.mark.parametrize("typed", [LETTERS, LETTERS.upper(), GREEK, RUSSIAN, RUSSIAN.upper()])
def test_each_letter_key_is_known_by_its_place(typed):
    assert bound(typed) == LETTERS


def test_greek_capitals_too_but_for_the_two_sigmas_that_are_then_alike():
    assert bound(GREEK.upper()) == LETTERS.replace("w", "s")


def test_azerty_needs_no_shift_for_the_dice():
    assert bound("&é\"'(-É") == "1234562"


@pytest.mark.parametrize(
    ("key", "character", "meant"),
    [
        ("shift+r", "R", "r"),
        ("ctrl+ψ", None, "ctrl+c"),
        ("ctrl+semicolon", None, "ctrl+q"),
        ("shift+slash", "?", "question_mark"),
        ("shift+tab", None, "shift+tab"),
    ],
)
def test_keys_as_terminals_with_an_extended_protocol_send_them(key, character, meant):
    assert as_bound(Key(key, character)).key == meant


async def test_a_turn_on_a_greek_keyboard():
    async with playing(at(new_game(), "34344")) as ann:
        await ann.press("ι", "Ι")
        assert ann.game.card.filled == {Box.FULL_HOUSE: 25}
        await ann.press(";")
        assert ann.has_exited


async def test_in_a_name_every_letter_is_itself():
    async with playing() as ann:
        await ann.press("plus", *"Ζωή;q", "enter")
        assert ann.game.players[1].name == "Ζωή;q"


@pytest.mark.parametrize("pasted", ["a\x1bb", "a\x1bb" + "ω" * 2000])
@pytest.mark.parametrize("last_read", range(1, 9))
def test_a_paste_that_arrives_in_parts_loses_its_escapes_and_no_key_after_it(pasted, last_read):
    decoder, data = InputDecoder("utf-8"), f"x\x1b[200~{pasted}\x1b[201~y".encode()
    text = decoder.decode(data[:-last_read]) + decoder.decode(data[-last_read:])
    assert text.replace("ω", "") == "x\x1b[200~ab\x1b[201~y"
