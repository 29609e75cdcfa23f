import pytest

from tests.games import finished_game
from tests.ui.driving import LARGE, NARROW, fresh, playing, stored


async def test_it_opens_on_how_to_play_until_a_game_is_finished():
    async with playing(fresh()) as hands:
        await hands.press("space", "question_mark")
        assert "three rolls in a turn" in hands.words
        await hands.press("question_mark")
        assert hands.screen == "Board"


async def test_the_keys_of_the_opener_come_before_those_of_other_screens():
    stored(finished_game())
    async with playing(size=LARGE) as hands:
        await hands.press("r", "f1")
        await hands.until_shown("Undo the last entry")
        assert hands.find("Delete a game")[1] < hands.find("Undo the last entry")[1]


@pytest.mark.parametrize(
    ("language", "row"), [("en", "1 2 3 4 5 Small straight"), ("el", "(Small straight)")]
)
async def test_boxes_have_example_dice_and_their_english_names(language, row):
    async with playing(fresh(rules="yatzy"), size=LARGE, language=language) as hands:
        await hands.press("f1", "right", "right")
        assert row in hands.words


async def test_one_key_reads_it_all_in_a_small_window_and_ends_on_the_joker():
    async with playing(size=NARROW) as hands:
        await hands.press("f1", "left")
        text = hands.app.screen.query_one("#topic")
        while text.scroll_y < text.max_scroll_y:
            await hands.press("down")
        assert "joker" in hands.words
        await hands.press("down")
        assert "three rolls in a turn" in hands.words


async def test_the_keys_that_play_a_turn_are_listed_first():
    async with playing(fresh()) as hands:
        await hands.press("f1", "right")
        assert hands.find("Roll the dice")[1] < hands.find("Undo the last entry")[1]


@pytest.mark.parametrize("language", ["en", "el"])
async def test_all_tabs_of_every_page_show_in_the_smallest_window(language):
    async with playing(size=NARROW, language=language) as hands:
        for key in ("f1", "r", "l"):
            await hands.press(key)
            titles = [tab.label_text for tab in hands.app.screen.query("Tab")]
            assert titles
            assert " ".join(titles) in hands.words
            await hands.press("escape")
