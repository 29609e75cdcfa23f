"""Keeping score for real dice, and correcting it."""

import pytest

from tests.games import new_game, scripted
from tests.ui.driving import NARROW, at, fresh, playing

ALL_BUT_CHANCE = (
    "11123:ones 22213:twos 33312:threes 44412:fours 55512:fives 66612:sixes "
    "66612:three-of-a-kind 66661:four-of-a-kind 22333:full-house 12346:small-straight "
    "12345:large-straight 12346:yahtzee"
)


def real(turns, rules="house", players="Ann"):
    return scripted(new_game(rules, players, real_dice=True), turns)


async def test_faces_are_typed_clicked_and_erased():
    async with playing(fresh(real_dice=True)) as hands:
        await hands.press("6", "6", "2", "backspace", "5")
        await hands.click(" 4 ")
        assert hands.controller.view.faces == (6, 6, 5, 4, 0)
        await hands.press("delete", *"33355", "i", "i")
        assert hands.game.card.filled == {"full-house": 25}


async def test_a_box_takes_its_points_alone_and_a_fixed_one_a_single_key():
    async with playing(fresh(real_dice=True), NARROW) as hands:
        await hands.press("d", "1", "2", "enter", "i", "y", "k", "0")
        await hands.click("Chance")
        await hands.click("22")
        assert hands.game.card.filled == {
            "fours": 12,
            "full-house": 25,
            "large-straight": 0,
            "chance": 22,
        }


async def test_points_that_a_box_cannot_hold_are_refused_with_those_that_it_can():
    async with playing(fresh(real_dice=True)) as hands:
        await hands.press("d")
        for typed, answer in [("13", "of these:"), ("77777", "A roll is"), ("x", "of these:")]:
            await hands.press(*typed, "enter")
            assert answer in hands.words
        assert "0 4 8 12 16 20" in hands.words
        await hands.press("escape")
        assert not hands.game.moves


async def test_a_joker_by_points_earns_its_bonus():
    async with playing(at(real("44444:yahtzee 44412:fours", "official"))) as hands:
        await hands.press("k", "4")
        assert hands.game.card.filled["large-straight"] == 40
        assert hands.game.card.yahtzee_bonus == 100


async def test_undone_turns_are_said_to_be_kept_and_space_and_enter_replay_them():
    async with playing(at(real("11123:ones"))) as hands:
        await hands.press("b", "6", "enter", "i", "0", "u", "u", "u")
        assert "2 later turns are kept." in hands.text
        await hands.press("m", "m", *["space", "enter", "enter"] * 2)
        assert hands.game.card.filled == {"chance": 8, "twos": 6, "full-house": 0}


async def test_a_cell_is_corrected_by_keys_in_mid_game():
    game = real("11123:ones 22213:twos 33312:threes 44412:fours", players="Ann,Bob")
    async with playing(at(game)) as hands:
        await hands.press("x", "left", "up", "enter", "4", "enter", "escape")
        assert hands.game.cards[0].filled == {"ones": 4, "threes": 9}
        assert hands.line_with("Total").split()[-2:] == ["13", "18"]


async def test_the_card_s_letters_choose_the_cell_to_correct():
    game = real("11123:ones 22213:twos 33312:threes 11412:ones", players="Ann,Bob")
    async with playing(at(game)) as hands:
        await hands.press("x", "a", "enter", "1", "enter", "o", "m", "c", "enter", "6", "enter")
        assert [card.filled for card in hands.game.cards] == [
            {"ones": 3, "threes": 6},
            {"twos": 6, "ones": 1},
        ]


async def test_a_click_on_the_results_moves_an_entry_and_the_total_follows():
    game = real(f"{ALL_BUT_CHANCE} 66666:chance")
    async with playing(at(game)) as hands:
        assert "Review" not in hands.text
        await hands.click("30", below=hands.find("Chance")[1])
        await hands.click("▼")
        await hands.press("up", "enter", "enter")
        await hands.until(lambda: hands.screen == "Results")
        filled = hands.game.card.filled
        assert (filled["yahtzee"], filled["chance"]) == (50, 16)
        assert f"Ann scored {game.card.total + 36} points." in hands.text


async def test_a_correction_that_breaks_a_later_entry_names_it():
    game = real("12346:chance 33333:full-house", "official")
    async with playing(at(game)) as hands:
        await hands.press("x", "down", "enter", "shift+tab", "enter", "up", "enter", "enter")
        await hands.until_shown("That would make the entry of round 2")
        assert hands.game.moves == game.moves


async def test_the_cursor_leaves_a_box_that_the_typed_dice_may_not_go_in():
    async with playing(at(real("44444:yahtzee"))) as hands:
        await hands.press("down", *"44444")
        assert "these must go in Fours" in hands.words
        assert "▸a" not in hands.text


async def test_a_finished_game_is_corrected_on_its_card_and_stays_so():
    async with playing(at(real(f"{ALL_BUT_CHANCE} 66655:chance"))) as hands:
        await hands.press("s", "x", "enter", "9", "enter")
        stored = hands.app.store.load(hands.controller.view.game_id)
        assert stored.record.game.card.filled["chance"] == 9


@pytest.mark.parametrize(
    ("rules", "turns", "letter", "asked"),
    [
        ("house", "", "m", True),  # a first Yahtzee counts in any box
        ("house", "", "c", False),
        ("official", "", "m", False),
        ("official", "44444:yahtzee 44412:fours", "m", True),
    ],
)
async def test_five_alike_are_asked_about_where_a_bonus_hangs_on_it(rules, turns, letter, asked):
    async with playing(at(real(turns, rules))) as hands:
        assert "Real dice" in hands.lines[0]
        await hands.press(letter)
        assert ("Five alike?" in hands.words) == asked


async def test_a_filled_yahtzee_box_tells_how_to_enter_another():
    async with playing(at(real("44444:yahtzee"))) as hands:
        await hands.press("l")
        assert "If you have five alike again, type the faces." in hands.words
