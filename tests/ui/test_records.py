from dataclasses import replace
from datetime import timedelta

import pytest

from tests.games import finished_game, new_game, played, scripted, seats
from tests.ui.driving import NARROW, SIZES, playing, stored
from yahtzee_tui.engine import RULE_SETS
from yahtzee_tui.play.daily import daily_record, today
from yahtzee_tui.storage.games import GameStore

GAME = finished_game(players="Ann,[b]Bob")


def real_dice_game():
    rules = RULE_SETS["house"]
    turns = " ".join(f"12346:{box}" for box in rules.boxes)
    return scripted(new_game(real_dice=True), turns)


@pytest.mark.parametrize("size", SIZES)
async def test_every_tab_opens_empty_and_takes_every_key(size):
    async with playing(size=size) as hands:
        await hands.press("r")
        for text in ("No high scores", "No games are", "Nobody has", "No daily", "No dice"):
            await hands.press("down", "end", "pageup", "enter", *"vcexnr")
            assert text in hands.words
            await hands.press("right")


async def test_high_scores_go_by_rule_set_custom_ones_too():
    ours = replace(RULE_SETS["house"], name="[i]Ours", upper_bonus=1)
    stored(GAME, finished_game(ours, "Cy"))
    async with playing() as hands:
        await hands.press("r")
        assert "[i]Ours" in hands.text
        assert "Cy" in hands.line_with("1.")
        await hands.press("r")
        assert "[b]Bob" in hands.text
        assert "Cy" not in hands.text


async def test_the_list_reads_one_page_at_a_time(monkeypatch):
    stored(*(played(new_game(players=f"P{number}"), 1) for number in range(1, 41)))
    read, summaries = [], GameStore.summaries

    def counted(store, **selection):
        read.append(selection["limit"])
        return summaries(store, **selection)

    monkeypatch.setattr(GameStore, "summaries", counted)
    async with playing(size=NARROW) as hands:
        await hands.press("r", "right")
        await hands.until_shown("P40 ")
        await hands.click("›")
        assert "P40 " not in hands.text
        await hands.press("end", "up")
        assert "39/40" in hands.text
        await hands.click("P3 ")
        assert "38/40" in hands.text
        await hands.press("c")
        assert hands.game.players == seats("P3")
    assert set(read) <= set(range(1, NARROW[1]))


async def test_a_game_is_deleted_only_after_a_question():
    stored(GAME)
    async with playing() as hands:
        await hands.press("r", "right", "x", "enter")
        assert hands.app.store.count() == 1
        await hands.press("x", "y")
        assert hands.app.store.count() == 0
        assert "No games are stored" in hands.words


async def test_real_dice_are_marked_and_offer_correction_instead_of_a_review():
    stored(GAME, real_dice_game())
    async with playing() as hands:
        await hands.press("r", "right")
        await hands.until_shown("real dice")
        assert "review" not in hands.lines[-1]
        await hands.press("v")
        assert hands.screen == "Records"
        await hands.click("e correct")
        assert hands.screen == "Scorecard"
        await hands.press("escape", "down")
        assert "v review" in hands.lines[-1]


async def test_an_unfinished_game_is_chosen_from_the_first_screen():
    stored(played(new_game(players="Ann"), 1), GAME, played(new_game(players="Cy"), 2))
    async with playing() as hands:
        await hands.press("w", "down", "enter")
        assert (hands.screen, hands.game.players) == ("Board", seats("Ann"))


async def test_a_players_figures_and_a_strength_that_is_then_stored():
    game = finished_game()
    stored(game)
    async with playing() as hands:
        await hands.press("r", "right", "right")
        assert str(game.card.total) in hands.line_with("Best score")
        await hands.until(lambda: len(hands.app.screen.query("Chart")) == 2)
        (seat,) = hands.app.statistics.recent_rated_seats("Ann", game.rules, 5)
        assert 0 < seat.strength < 260


async def test_renaming_follows_into_the_remembered_players_and_asks_before_merging():
    stored(finished_game(players="Ann,Cy", rules="yacht"), played(new_game(), 1))
    async with playing(players=seats("Ann")) as hands:
        await hands.press("r", "right", "right", "n", *"Di", "enter")
        assert hands.app.settings.players == seats("Di")
        await hands.press("n", *"cy", "enter")
        assert "Merge Di into cy?" in hands.words
        await hands.press("n")
        assert (hands.screen, hands.app.statistics.people()) == ("Records", ["Di", "Cy"])


async def test_the_daily_tab_has_the_streak_and_the_dice_tab_each_face():
    for day in (today() - timedelta(days=1), today()):
        stored(played(daily_record("Ann", day).game), daily=day)
    async with playing() as hands:
        await hands.press("r")
        await hands.click("Daily")
        assert "Streak: 2 days." in hands.text
        await hands.press("right")
        assert str(hands.app.statistics.faces_rolled()[6]) in hands.line_with("[6]")


async def test_the_mouse_picks_a_player_and_opens_a_card():
    stored(played(new_game(players="Ann,Cy"), 2), played(new_game(players="Ann"), 1))
    async with playing() as hands:
        for text in ("Records", "Players", "Ann", "Cy", "n rename"):
            await hands.click(text)
        assert "Rename Cy in all games" in hands.words
        for text in ("Cancel", "Games", "Cy (", "Cy ("):
            await hands.click(text)
        assert (hands.screen, hands.game.players) == ("Scorecard", seats("Ann,Cy"))
