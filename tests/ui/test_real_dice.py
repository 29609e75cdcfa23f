from tests.games import finished_game, new_game, scripted
from tests.ui.driving import at, fresh, playing
from yahtzee_tui.engine import Box
from yahtzee_tui.storage.settings import Pace


async def test_five_faces_and_a_click_make_a_turn():
    async with playing(fresh(real_dice=True)) as ann:
        await ann.press(*"3436", "backspace", *"44")
        await ann.click("Full house")
        assert ann.game.card.filled == {Box.FULL_HOUSE: 25}


async def test_the_mouse_sets_and_corrects_the_faces():
    async with playing(fresh(real_dice=True)) as ann:
        for face in "12346":
            await ann.click(f" {face} │")
        await ann.click_at(5, 4)
        await ann.click(" 5 │")
        assert ann.controller.faces == (5, 2, 3, 4, 6)
        await ann.click("Clear")
        assert ann.controller.faces == (0,) * 5


async def test_undo_goes_back_many_turns_and_space_replays_the_right_ones():
    game = scripted(new_game(real_dice=True), "11123:ones 22234:twos 33345:threes")
    async with playing(at(game)) as ann:
        await ann.press("u", "u", "u", "backspace", "1", "a", "a")
        assert "Space brings back 2-2-2-3-4 in Twos." in ann.text
        await ann.press("space", "enter")
        await ann.click("redo")
        await ann.click("c Threes")
        assert ann.game.card.filled == {Box.ONES: 4, Box.TWOS: 6, Box.THREES: 9}


async def test_a_tip_asks_which_roll_it_is(cached_solutions):
    cached_solutions("free-joker")
    async with playing(fresh(rules="free-joker", real_dice=True)) as ann:
        await ann.press(*"11666", "t")
        assert "Which roll" in ann.text
        await ann.press("1")
        await ann.until_shown("★ Keep 6-6-6")
        await ann.press("t", "3")
        assert "★ Full house for 25" in ann.text


async def test_a_computer_player_rolls_its_own_dice():
    async with playing(fresh("Ann,bot:easy", real_dice=True), pace=Pace.INSTANT) as ann:
        await ann.press(*"12345", "k", "k")
        await ann.until_shown("Easy entered")
        assert ann.game.round == 2


async def test_the_review_says_that_it_cannot_tell():
    async with playing(at(finished_game(real_dice=True))) as ann:
        await ann.press("v", "n", "t")
        assert "luck cannot be told from skill" in " ".join(ann.text.split())


async def test_a_tip_that_was_not_asked_for_says_which_roll_it_assumes(cached_solutions):
    cached_solutions("house")
    async with playing(fresh(real_dice=True), coach=True) as ann:
        await ann.press(*"66655")
        await ann.until_shown("This tip is for a last roll")
        await ann.press("t", "1")
        assert ("last roll" in ann.text, "★ Keep 6-6-6" in ann.text) == (False, True)


async def test_one_players_tip_is_not_shown_to_the_next_with_the_same_dice(cached_solutions):
    cached_solutions("house")
    async with playing(fresh("Ann,Bob", real_dice=True)) as ann:
        await ann.press(*"12345", "t", "3")
        await ann.until_shown("★")
        await ann.press("k", "k", *"12345")
        assert ann.controller.record.assisted == {0}
