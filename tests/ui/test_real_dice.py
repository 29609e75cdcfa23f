"""Keeping score for real dice, and correcting it."""

import asyncio

import pytest

from tests.games import new_game, scripted
from tests.ui.driving import NARROW, at, fresh, playing
from yahtzee_tui.engine import EXAMPLES
from yahtzee_tui.engine.real_dice import possible_points
from yahtzee_tui.play.live import Computers
from yahtzee_tui.ui.widgets.scorecard import box_letter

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
        assert hands.record.draft.typed == (6, 6, 5, 4, 0)
        await hands.press("delete", *"33355", "i", "i")
        assert hands.game.card.filled == {"full-house": 25}


async def test_a_box_takes_its_points_alone_and_a_fixed_one_a_yes():
    async with playing(fresh(real_dice=True), NARROW) as hands:
        await hands.press("d", "1", "2", "enter", "i", "y", "k", "0", "enter")
        await hands.click("Chance")
        await hands.click("22")
        assert hands.game.card.filled == {
            "fours": 12,
            "full-house": 25,
            "large-straight": 0,
            "chance": 22,
        }


async def test_a_box_is_written_while_the_computer_still_plays(monkeypatch):
    monkeypatch.setattr(Computers, "choose", lambda *_arguments: asyncio.Future())
    async with playing(at(real("11123:ones 11123:ones", players="Ann,Bob,bot:easy"))) as hands:
        await hands.press("b", "6", "enter")
        assert [card.filled.get("twos") for card in hands.game.cards] == [6, None, None]
        assert hands.game.computer


async def test_under_a_fixed_order_enter_chooses_the_box_that_is_due():
    async with playing(at(new_game(EXAMPLES["forced-yatzy"], real_dice=True))) as hands:
        await hands.press(*"11234")
        assert "This turn must go in Ones." in hands.words
        await hands.press("enter", "enter")
        assert hands.game.card.filled == {"ones": 2}


async def test_points_that_a_box_cannot_hold_are_refused_with_those_that_it_can():
    async with playing(fresh(real_dice=True)) as hands:
        await hands.press("d")
        for typed, answer in [("77777", "A roll is"), ("13", "Fours can hold only: 0, 4, 8,")]:
            await hands.press(*typed, "enter")
            assert answer in hands.words
        assert "0 4 8 12 16 20" in hands.words
        await hands.press("escape")
        assert not hands.game.moves


async def test_a_joker_by_points_earns_its_bonus():
    async with playing(at(real("44444:yahtzee 44412:fours", "official"))) as hands:
        await hands.press("k", *"44444")
        assert "4-4-4-4-4 · 40 points · bonus +100" in hands.text
        await hands.press("enter")
        assert hands.game.card.filled["large-straight"] == 40
        assert hands.game.card.yahtzee_bonus == 100


@pytest.mark.parametrize("rules", ["house", "official", "yatzy"])
async def test_typed_points_give_those_points_in_every_box(rules):
    filled = "44444:yahtzee 44412:fours"  # so that five alike would be a joker, with a bonus
    async with playing(at(real(filled, rules))) as hands:
        for box in hands.game.card.open_boxes:
            points = possible_points(hands.game.card, box)[1]
            await hands.press(box_letter(hands.game.rules, box), *str(points), "enter")
            assert hands.game.card.filled[box] == points


async def test_the_first_digit_of_a_straight_is_not_five_alike():
    async with playing(fresh("Mum,Dad", real_dice=True)) as hands:
        await hands.press("k", "4", "0", "enter", "a", "1", "enter", *"66666", "f", "f")
        assert hands.game.cards[0].filled == {"large-straight": 40, "sixes": 30}
        assert hands.game.cards[0].yahtzee_bonus == 0


async def test_an_entry_goes_to_the_column_that_was_clicked_or_chosen():
    async with playing(fresh("Mum,Dad,Cy", real_dice=True)) as hands:
        await hands.click_at(hands.find("Dad", below=10)[0] + 2, hands.find("Threes")[1])
        assert "Dad · Threes" in hands.text
        await hands.press("1", "2", "enter", "tab", "tab", "m")
        assert "Cy · Chance" in hands.text
        await hands.press("2", "2", "enter")
        assert [card.filled for card in hands.game.cards] == [{}, {"threes": 12}, {"chance": 22}]
        assert "Mum to play" in hands.lines[0]


async def test_an_entry_is_moved_to_another_column_or_erased():
    async with playing(at(real("33312:threes", players="Mum,Dad")), NARROW) as hands:
        await hands.press("x", "enter", "tab", "tab", "right")
        assert "Dad · Threes" in hands.text
        await hands.click("OK")
        assert [card.filled for card in hands.game.cards] == [{}, {"threes": 9}]
        await hands.press("x", "enter")
        await hands.click("Empty the cell")
        assert not hands.game.turns


async def test_it_asks_for_the_roll_only_where_that_matters():
    game = new_game(EXAMPLES["generala"], real_dice=True)
    straight, full = (box_letter(game.rules, box) for box in game.rules.lower_boxes[:2])
    async with playing(at(game)) as hands:
        await hands.press(*"12345", straight, straight)
        assert "first roll?" in hands.words
        await hands.press("y", full, *"22333", "enter", "n", *"11123", "a", "a")
        assert [turn.points for turn in hands.game.turns] == [25, 30, 3]


async def test_undo_offers_the_points_again():
    async with playing(fresh(real_dice=True)) as hands:
        await hands.press("b", "6", "enter", "u")
        assert not hands.game.turns
        await hands.press("b", "enter")
        assert hands.game.card.filled == {"twos": 6}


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
        await hands.press("up", "enter")
        await hands.click("OK")
        await hands.until(lambda: hands.screen == "Results")
        filled = hands.game.card.filled
        assert (filled["yahtzee"], filled["chance"]) == (50, 16)
        assert f"Ann scored {game.card.total + 36} points." in hands.text


async def test_a_correction_that_breaks_a_later_entry_names_it():
    game = real("12346:chance 33333:full-house", "official")
    async with playing(at(game)) as hands:
        await hands.press("x", "down", "enter", "tab", "left", "shift+tab", "enter")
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
        stored = hands.app.store.load(hands.controller.game_id)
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


async def test_undo_names_the_entry_that_it_takes_back():
    async with playing(at(real("44412:fours"))) as hands:
        await hands.press("u")
        assert "Taken back: Ann entered 12 in Fours." in hands.words


async def test_a_filled_yahtzee_box_tells_how_to_enter_another():
    async with playing(at(real("44444:yahtzee"))) as hands:
        await hands.press("l")
        assert "If you have five alike again, type the faces." in hands.words
