"""Tips and winning chances on the board."""

import re
from datetime import date

import pytest

from tests.games import new_game, played, scripted
from tests.ui.driving import NARROW, at, fresh, playing, stored
from yahtzee_tui.i18n.catalogue import speaking
from yahtzee_tui.storage.settings import load_settings
from yahtzee_tui.views.stakes import stakes_text

FIRST_TWELVE = [
    "11123:ones",
    "22213:twos",
    "33312:threes",
    "44412:fours",
    "55512:fives",
    "66612:sixes",
    "66612:three-of-a-kind",
    "66661:four-of-a-kind",
    "22333:full-house",
    "12346:small-straight",
    "12345:large-straight",
    "12346:yahtzee",
]


@pytest.fixture(autouse=True)
def solved(cached_solutions):
    cached_solutions("house")


def last_turn(rivals_chance):
    """Two equal cards, but Ann has entered her Chance and Bob has not."""
    turns = [turn for turn in FIRST_TWELVE for _seat in range(2)]
    return scripted(new_game(players="Ann,Bob"), " ".join([*turns, f"{rivals_chance}:chance"]))


async def test_the_first_tip_is_asked_about_once():
    async with playing(at(new_game(), roll="66123"), tip_warning_seen=False) as hands:
        await hands.press("t", "enter")
        assert hands.screen == "Board"
        assert not hands.record.assisted

        await hands.press("t", "y")
        await hands.until_shown("★ Keep 6-6")
        assert hands.line_with("★ 1").split()[:5] == ["★", "1", "★", "2", "3"]
        assert hands.record.assisted == {0}
    assert load_settings().tip_warning_seen


async def test_a_tip_is_one_line_and_says_why_when_asked_again():
    async with playing(at(new_game(), roll="66123"), NARROW, coach=True) as hands:
        await hands.until_shown("★ Keep 6-6")
        await hands.press("3")
        await hands.until(lambda: not hands.app.workers)
        assert "Your hold" not in hands.words
        await hands.press("t")
        assert "Your hold costs" in hands.words
        assert "Next best: Keep" in hands.words


async def test_with_several_people_tips_are_allowed_first_and_then_play_to_win():
    async with playing(at(last_turn("66666"), roll="66544")) as hands:
        await hands.press("t", "n")
        assert not hands.controller.table.tips_on
        await hands.press("t", "y")
        await hands.until_shown("★ Keep 6-6, to win")
        assert hands.record.assisted == {1}


async def test_entering_and_undoing_does_not_rate_the_boxes():
    async def chances():
        await hands.until(lambda: not hands.app.workers)
        await hands.until_shown("% to win")
        return re.findall(r"\d+%", hands.text)

    async with playing(at(new_game(players="Ann,Bob"), "66666"), chances=True) as hands:
        before = await chances()
        for keys in ("l l", "u a a", "u l l"):
            await hands.press(*keys.split())
            assert await chances() == before
        await hands.press("space")
        await hands.until(lambda: re.findall(r"\d+%", hands.text) != before)


async def test_alone_a_tip_can_aim_at_the_players_record():
    twelve = scripted(new_game(), " ".join(FIRST_TWELVE))
    (best,) = stored(scripted(twelve, "66655:chance"))
    total = best.record.game.card.total
    async with playing(at(twelve, roll="66544"), coach=True, aim_at_record=True) as hands:
        await hands.until_shown("★ Keep")
        assert f"Your best: {total}" in hands.text
        await hands.press("t")
        assert f"Chance of beating {total}" in hands.words


async def test_with_real_dice_the_tip_asks_which_roll_it_is():
    async with playing(fresh(real_dice=True)) as hands:
        await hands.press(*"66123", "t", "1")
        await hands.until_shown("★ Keep 6-6")
        await hands.press("delete", *"66124", "t", "3")
        await hands.until_shown(" for ")
        assert "★ Keep" not in hands.text


async def test_the_daily_game_has_no_tips():
    async with playing(at(new_game(), "66123", daily=date(2026, 1, 1)), coach=True) as hands:
        await hands.press("t")
        assert "This game has no tips." in hands.text
        assert not hands.record.assisted


async def test_chances_add_up_assist_nobody_and_can_be_hidden():
    async with playing(at(played(new_game(players="Ann,Bob,Cy"), 30)), chances=True) as hands:
        await hands.until_shown("% to win")
        shown = [int(chance) for chance in re.findall(r"(\d+)%", hands.text)]
        assert (len(shown), sum(shown)) == (3, 100)
        assert not hands.record.assisted

        hands.app.call_later(hands.app.change_settings, chances=False)
        await hands.press("s", "s")
        assert "%" not in hands.text


async def test_chances_and_the_last_rounds_words_fit_six_greek_players_in_the_smallest_window():
    game = played(new_game("yacht", "Κωνσταντίνος,Κωνσταντίνα,Ζωή,Μαρία,Μάριος,Νίκος"), 68)
    with speaking("el"):
        stakes = stakes_text(game)
    async with playing(at(game, "12346"), NARROW, language="el", chances=True) as hands:
        await hands.until(lambda: hands.text.count("%") == 6)
        await hands.until(lambda: stakes in hands.words)


async def test_the_last_round_says_what_is_needed():
    async with playing(at(last_turn("66655")), NARROW) as hands:
        await hands.until_shown("Bob needs 29 to win")
