import re
from dataclasses import replace
from datetime import timedelta

import pytest

from tests.games import finished_game, new_game, played, scripted, seats
from tests.ui.driving import NARROW, SIZES, playing, stored
from yahtzee_tui.coach.thumb_worth import measure
from yahtzee_tui.engine import EXAMPLES, RULE_SETS, Level, Player, Series
from yahtzee_tui.play import learner
from yahtzee_tui.play.daily import daily_record, today
from yahtzee_tui.play.learner import Learner
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.ui.screens.records import RecordsScreen
from yahtzee_tui.views.commentary import moment_text
from yahtzee_tui.views.lessons import lesson_for

GAME = finished_game(players="Ann,[b]Bob")
HOUSE = RULE_SETS["house"]


@pytest.fixture(autouse=True)
def _solved(cached_solutions, monkeypatch):
    cached_solutions("house")
    monkeypatch.setattr(learner, "BEST_PLAY_GAMES", 20)


def on_tab(tab, **options):
    return playing(screen=lambda _app: RecordsScreen(tab), **options)


def store_games(count, name="Ann"):
    games = [finished_game(players=[name], seed=seed) for seed in range(count)]
    stored(*games)
    return games


@pytest.mark.parametrize("size", SIZES)
async def test_every_tab_opens_empty_and_takes_every_key(size):
    async with on_tab("scores", size=size) as hands:
        for text in ("No high scores", "No games are", "No finished", "Too few", "Streak: 0"):
            await hands.press("down", "end", "pageup", "delete", "home", *"vcsxp")
            assert text in hands.words
            await hands.press("right")


async def test_high_scores_go_by_rule_set_custom_ones_too():
    ours = replace(HOUSE, name="[i]Ours", upper_bonus=1)
    stored(GAME, finished_game(ours, "Cy"))
    async with playing() as hands:
        await hands.press("r")
        assert "[i]Ours" in hands.text
        assert "Cy" in hands.line_with("1.")
        assert str(hands.app.statistics.faces_rolled()[6]) in hands.line_with("[6]")
        await hands.press("k")
        assert "[b]Bob" in hands.text
        assert "Cy" not in hands.text


async def test_the_list_reads_one_page_at_a_time(monkeypatch):
    stored(*(played(new_game(players=f"P{number}"), 1) for number in range(1, 61)))
    read, summaries = [], GameStore.summaries

    def counted(store, **selection):
        read.append(selection["limit"])
        return summaries(store, **selection)

    monkeypatch.setattr(GameStore, "summaries", counted)
    async with on_tab("games", size=NARROW) as hands:
        await hands.until_shown("P60 ")
        await hands.click("›")
        assert "P60 " not in hands.text
        await hands.press("end", "up")
        assert "59/60" in hands.text
        await hands.click("P3 ")
        assert "58/60" in hands.text
        await hands.click("P3 ")
        await hands.until(lambda: hands.screen == "Board")
        assert [player.name for player in hands.game.players] == ["P3"]
    assert set(read) <= set(range(1, 60))


async def test_a_game_is_deleted_only_after_a_question():
    stored(GAME)
    async with on_tab("games") as hands:
        await hands.press("x", "delete", "enter")
        assert hands.app.store.count() == 1
        await hands.press("delete", "y")
        assert hands.app.store.count() == 0
        assert "No games are stored" in hands.words


async def test_real_dice_are_marked_and_offer_correction_instead_of_a_review():
    turns = " ".join(f"12346:{box}" for box in HOUSE.boxes)
    stored(GAME, scripted(new_game(real_dice=True), turns))
    async with on_tab("games") as hands:
        await hands.until_shown("real dice")
        await hands.press("v")
        assert hands.screen == "Records"
        await hands.click("x correct")
        await hands.until(lambda: hands.screen == "Scorecard")
        await hands.press("escape", "down")
        await hands.until_shown("v review")


async def test_an_unfinished_game_is_chosen_from_those_alone():
    stored(played(new_game(players="Ann"), 1), GAME, played(new_game(players="Cy"), 2))
    async with on_tab("waiting") as hands:
        await hands.press("down", "enter")
        await hands.until(lambda: hands.screen == "Board")
        assert [player.name for player in hands.game.players] == ["Ann"]


async def test_a_players_figures_strength_and_boxes():
    games = store_games(5, "[b]Ann[/]")
    stored(finished_game(players=["[b]Ann[/]"], seed=9), assisted=frozenset({0}))
    async with on_tab("player", size=(120, 45)) as hands:
        assert "[b]Ann[/]" in hands.text
        assert str(max(game.card.total for game in games)) in hands.line_with("Best score")
        await hands.until_shown("your last 6 games, and of 20 with best play")
        (curve,) = hands.app.screen.query_one("#strengths").plot.curves
        assert curve.values == Learner(hands.app.store, "[b]Ann[/]", HOUSE).strengths
        assert len(curve.values) == 5
        assert [hands.app.store.load(n).revision for n in range(1, 7)] == [1] * 6


async def test_every_tab_follows_a_card_of_other_boxes():
    stored(*(finished_game(EXAMPLES["generala"], seed=seed) for seed in range(5)))
    async with on_tab("player", size=(120, 45)) as hands:
        await hands.until_shown("with best play")
        assert "With Generala" in hands.text
        assert "onus" not in hands.text
        await hands.press("right")
        await hands.until_shown("You had")


async def test_one_choice_of_player_holds_for_all_tabs_even_with_keys_held_down():
    stored(finished_game(players="Bob"))
    async with on_tab("learn", players=seats("Ann")) as hands:
        await hands.until_shown("Too few games to tell: 0 of the 5")
        await hands.press(*["p", "left", "right"] * 5)
        await hands.until_shown("Too few games to tell: 1 of the 5")
        await hands.press("left")
        assert hands.line_with("Wins")
        assert "Bob" in hands.text


async def test_renaming_follows_into_the_remembered_players_and_asks_before_merging():
    stored(finished_game(players="Ann,Cy"), played(new_game(), 1))
    async with on_tab("player", players=seats("Ann,Cy")) as hands:
        await hands.press("n", *"Di", "enter")
        assert hands.app.settings.players == seats("Di,Cy")
        await hands.press("n", *"cy", "enter")
        assert "Merge Di into cy?" in hands.words
        await hands.press("n")
        assert (hands.screen, hands.app.statistics.people()) == ("Records", ["Di", "Cy"])


async def test_two_remembered_players_who_are_merged_keep_one_seat():
    stored(finished_game(players="Ann"), finished_game(players="Cy"))
    async with on_tab("player", players=seats("Ann,Cy")) as hands:
        await hands.press("n", *"Cy", "enter", "y")
        assert hands.app.settings.players == seats("Cy")
        hands.app.change_settings(players=(*seats("Cy"), Player("Hal", Level.EASY)))
        await hands.press("n", *"Hal", "enter")
        assert hands.app.settings.players == (*seats("Hal"), Player("", Level.EASY))
        assert re.search(r"Games +2", hands.text)


async def test_the_mouse_picks_a_player_and_opens_a_card():
    stored(finished_game(players="Ann,Cy"), played(new_game(players="Ann"), 1))
    async with playing() as hands:
        for text in ("Records", "Player", "Ann"):
            await hands.click(text)
        await hands.click("With the bonus")
        await hands.until_shown("n rename")
        await hands.click("Ann")
        await hands.click("Cy", below=6)
        await hands.click("n rename")
        await hands.until_shown("Rename Cy in all games")
        for text in ("Cancel", "Games", "Cy (", "Cy ("):
            await hands.click(text)
        await hands.until(lambda: hands.screen == "Scorecard")


async def test_the_days_show_the_streak_and_a_past_one_is_played_outside_it():
    for day in (today() - timedelta(days=1), today()):
        stored(played(daily_record("Ann", day).game), daily=day)
    async with on_tab("daily") as hands:
        assert "Streak: 2 days." in hands.text
        await hands.press("down", "down", "enter")
        await hands.until(lambda: hands.screen == "Board")
        record = hands.controller.table.record
        assert (record.daily, record.late) == (today() - timedelta(days=2), True)


async def test_a_kind_of_mistake_leads_to_its_rule_of_thumb_and_to_drills_on_it(solutions):
    store_games(5)
    async with on_tab("learn") as hands:
        await hands.until_shown("You had")
        leak = Learner(hands.app.store, "Ann", HOUSE).leaks[1]
        lesson, _saved = lesson_for(leak.kind, measure(solutions("house")), leak.slips)
        await hands.press("down")
        assert f"{lesson.rule} {lesson.example}" in hands.words
        await hands.press(*["down"] * 4)
        assert "With two pairs, keep just one" in hands.words
        await hands.press("end")
        assert "Measured under these rules." in hands.words
        await hands.press("home", "home", "down")
        await hands.click("enter practise")
        await hands.until_shown("Drill 1/")
        assert moment_text(leak.slips[0].position) in hands.text


async def test_a_set_of_drills_is_stored_as_it_goes():
    async with on_tab("learn") as hands:
        await hands.press("z")
        for number in range(1, 11):
            await hands.until_shown(f"Drill {number}/10")
            await hands.press("down", "enter", "enter")
        await hands.until_shown("Best moves found this time:")
    async with on_tab("learn") as hands:
        assert sum(map(int, re.findall(r"\d+", hands.line_with(" due, ")))) == 10


async def test_keys_during_the_analysis_neither_lose_it_nor_open_two_drills():
    store_games(8)
    async with on_tab("learn") as hands:
        await hands.press("z", "left", "z", "right", "z", "z")
        await hands.until_shown("Drill 1/10")
        await hands.press("escape")
        await hands.until_shown("You had")
        assert hands.screen == "Records"


async def test_a_merge_that_is_refused_says_why():
    stored(finished_game(players="Ann,Bob"))
    async with on_tab("player", players=seats("Ann")) as hands:
        await hands.press("n", *"Bob", "enter", "y")
        assert "Both names played in game 1" in hands.words


async def test_a_series_goes_on_only_from_its_latest_game():
    (first,) = stored(GAME, series=Series("evening", 3))
    stored(played(new_game(players="Ann,[b]Bob"), 1), series=first.record.standing)
    async with on_tab("games") as hands:
        await hands.press("end", "s", "c")
        assert hands.screen == "Scorecard"
