from dataclasses import replace

import pytest

from tests.games import new_game, played, seats
from tests.ui.driving import NARROW, NORMAL, playing, stored
from yahtzee_tui.engine import RULE_SETS, Level, Player
from yahtzee_tui.storage.rule_files import rules_folder, save_rules
from yahtzee_tui.storage.settings import load_settings

FAMILY = seats("Ann,Bob,Cy,bot:hard")


def names(hands):
    return [player.name for player in hands.game.players]


async def test_enter_plays_the_remembered_players_and_rules():
    async with playing(players=FAMILY, rules=RULE_SETS["yatzy"]) as hands:
        assert "Ann, Bob, Cy, Hard · Yatzy" in hands.text
        await hands.press("enter")
        assert (hands.screen, hands.game.players) == ("Board", FAMILY)
        assert hands.game.rules.key == "yatzy"


async def test_names_typed_ahead_of_the_screen_are_seated_and_remembered():
    async with playing() as hands:
        await hands.press(
            "tab", *"Quin", "tab", "tab", "enter", *"Ra", "tab", "left", "up", "enter"
        )
        assert hands.game.players == (Player("Quin"), Player("Ra", Level.CHAMPION))
        assert load_settings().players == hands.game.players


@pytest.mark.parametrize(
    ("button", "seated"), [("Alone", ["Ann"]), ("Against the computer", ["Ann", "Hard"])]
)
async def test_a_usual_game_takes_one_click_and_keeps_the_list_of_names(button, seated):
    async with playing(players=FAMILY, size=NARROW, real_dice=True) as hands:
        await hands.click(button)
        assert not hands.game.setup.real_dice
        assert names(hands) == seated
        assert hands.app.settings.players == FAMILY


async def test_with_people_here_asks_for_the_missing_name():
    async with playing(players=seats("Ann,bot:easy")) as hands:
        await hands.press("3", *"Bob", "enter")
        assert names(hands) == ["Ann", "Bob"]


async def test_escape_from_the_board_and_enter_go_back_to_the_same_game():
    async with playing() as hands:
        await hands.press("enter", "space")
        before = hands.game
        await hands.press("escape")
        assert "To continue: Round 1/13" in hands.words
        await hands.press("escape", "enter")
        assert (hands.screen, hands.game) == ("Board", before)


async def test_the_mouse_alone_sets_up_a_series_with_real_dice():
    async with playing(players=seats("Ann,Bob,Cy")) as hands:
        for text in ("Ann, Bob", "×", "↓", "House rules", "Yacht", "One game", "Best of 5"):
            await hands.click(text)
        await hands.click("Real dice")
        await hands.click("Play", below=3)
        assert names(hands) == ["Cy", "Bob"]
        assert (hands.game.rules.key, hands.game.setup.real_dice) == ("yacht", True)
        assert hands.controller.view.record.series.best_of == 5


async def test_players_who_cannot_be_seated_are_told_why():
    async with playing(players=seats("Ann,B,C,D,E")) as hands:
        await hands.press("plus", *"ANN", "enter")
        await hands.until_shown("ANN")
        assert hands.screen == "NewGame"
        await hands.press("escape", "plus")
        assert len(hands.app._notifications) == 2


async def test_a_pasted_name_is_cut_to_fit_and_stays_text():
    async with playing() as hands:
        await hands.press("tab")
        await hands.paste("[b]\x1bAnn[/b]" + "x" * 30)
        await hands.press("escape", "escape")
        assert "[b]Ann[/b]xxxxxxxxxx ·" in hands.text


async def test_rule_files_are_offered_and_a_bad_one_is_named():
    save_rules(replace(RULE_SETS["house"], name="[red]Ours", upper_bonus=50))
    (rules_folder() / "bad.toml").write_text("name = 'x'\njokr = 'none'")
    async with playing() as hands:
        await hands.press("tab", "tab", "tab", "tab", "left")
        await hands.until_shown("bad.toml")
        await hands.press("escape")
        assert "[red]Ours" in hands.text


async def test_the_daily_game_is_for_the_first_person():
    async with playing(players=seats("bot:easy,Bob,Cy")) as hands:
        await hands.press("d")
        assert names(hands) == ["Bob"]
        assert hands.controller.view.record.daily


async def test_the_guided_game_is_offered_until_a_game_is_started():
    async with playing(guide_offered=False) as hands:
        assert "guided game" in hands.text
        await hands.press("enter", "escape")
        assert "guided game" not in hands.text


async def test_settings_take_effect_at_once_and_are_remembered():
    async with playing() as hands:
        await hands.press("s", "down", "right")
        assert hands.app.settings.theme == "light"
        await hands.click("Sorted dice")
        await hands.click("English")
        await hands.click("Ελληνικά")
        await hands.until_shown("Ρυθμίσεις")
        await hands.press("escape")
        await hands.until_shown("Παίχτης 1")
    kept = load_settings()
    assert (kept.language, kept.theme, kept.sorted_dice) == ("el", "light", True)


@pytest.mark.parametrize("size", [NARROW, NORMAL])
@pytest.mark.parametrize("language", ["en", "el"])
async def test_every_button_of_the_first_screen_shows_whole(size, language):
    stored(played(new_game(), 1), played(new_game(seed=2), 1))
    async with playing(size=size, language=language) as hands:
        shown = [button for button in hands.app.screen.query("Button") if button.display]
        assert len(shown) == 12
        labels = [button.label.plain for button in shown if button.id != "change"]
        assert [label for label in labels if label not in hands.text] == []


async def test_a_family_types_its_names_with_enter_between_them():
    async with playing() as hands:
        await hands.press("3", *"Ann")
        assert "enter next name" in hands.lines[-1]
        await hands.press("enter", *"Bo")
        assert "enter play" in hands.lines[-1]
        await hands.press("up", *"Amy", "down", *"Bob", "enter")
        assert [player.name for player in hands.game.players] == ["Amy", "Bob"]


async def test_real_dice_are_named_however_long_the_list_of_players():
    async with playing(players=FAMILY, real_dice=True, size=NARROW) as hands:
        assert "Real dice" in hands.text


@pytest.mark.parametrize("size", [NARROW, NORMAL])
async def test_the_game_to_continue_shows_whole_with_six_long_names(size):
    stored(played(new_game(players=",".join(f"{n}Κωνσταντίνος" for n in "ΑΒΓΔΕΖ")), 1))
    async with playing(size=size, language="el") as hands:
        assert "Κανόνες της παρέας" in hands.words.partition("Γύρος")[2]


async def test_a_long_name_tells_its_limit_and_then_shows_its_start():
    async with playing(size=NARROW) as hands:
        await hands.press("3", *"Konstantinos-Alexandros")
        assert "20 characters at most" in hands.words
        await hands.press("down")
        await hands.until_shown("Konstantinos")
