import pytest

from tests.games import finished_game
from tests.ui.driving import LARGE, NARROW, fresh, playing, stored


async def test_it_opens_on_how_to_play_until_a_game_is_finished():
    async with playing(fresh()) as hands:
        await hands.press("space", "question_mark")
        await hands.until_shown("Roll up to 3 times")
        await hands.press("question_mark")
        assert hands.screen == "Board"


async def test_the_keys_of_the_opener_come_before_those_of_the_board():
    stored(finished_game())
    async with playing(size=LARGE) as hands:
        await hands.press("f1")
        assert hands.find("This screen")[1] < hands.find("The board")[1]


@pytest.mark.parametrize(
    ("language", "row"), [("en", "1 2 3 4 5 Small straight"), ("el", "(Small straight)")]
)
async def test_boxes_have_example_dice_and_their_english_names(language, row):
    async with playing(fresh(rules="yatzy"), size=LARGE, language=language) as hands:
        await hands.press("f1", "right")
        assert row in hands.words


async def test_one_key_reads_it_all_in_a_small_window():
    async with playing(size=NARROW) as hands:
        await hands.press("f1")
        for words in ("Upper boxes", "joker", "Who wins", "This screen", "The coach", "1. Roll"):
            for _page in range(12):
                if words not in hands.words:
                    await hands.press("down")
            assert words in hands.words


@pytest.mark.parametrize("language", ["en", "el"])
async def test_all_tabs_show_in_the_smallest_window(language):
    async with playing(size=NARROW, language=language) as hands:
        await hands.press("f1")
        titles = [tab.label_text for tab in hands.app.screen.query("Tab")]
        assert len(titles) == 4
        assert " ".join(titles) in hands.words
