import pytest

from tests.games import new_game, played, seats
from tests.ui.driving import NARROW, NORMAL, playing, stored
from yahtzee_tui.engine import RULE_SETS
from yahtzee_tui.storage.settings import load_settings

FAMILY = seats("Ann,Bob,Cy,bot:hard")


def names(hands):
    return [player.name for player in hands.game.players]


async def test_enter_plays_the_remembered_players_and_rules():
    async with playing(players=FAMILY, rules=RULE_SETS["yatzy"]) as hands:
        assert "Ann, Bob, Cy, Hard · Yatzy" in hands.text
        await hands.press("enter")
        assert (hands.screen, names(hands)) == ("Board", ["Ann", "Bob", "Cy", "Hard"])
        assert hands.game.rules.key == "yatzy"


@pytest.mark.parametrize(
    ("keys", "seated"),
    [("1", ["Ann"]), ("2 enter", ["Ann", "Hard"]), ("2 1", ["Ann", "Easy"])],
)
async def test_a_usual_game_is_quick_and_keeps_the_list_of_names(keys, seated):
    async with playing(players=FAMILY, size=NARROW, real_dice=True) as hands:
        await hands.press(*keys.split())
        assert not hands.game.setup.real_dice
        assert names(hands) == seated
        assert hands.app.settings.players == FAMILY


async def test_with_people_here_asks_for_the_missing_name():
    async with playing(players=seats("Ann,bot:easy")) as hands:
        await hands.press("3", *"Bob", "enter", "enter", "enter")
        assert names(hands) == ["Ann", "Bob"]


async def test_escape_from_the_board_and_enter_go_back_to_the_same_game():
    async with playing() as hands:
        await hands.press("enter", "space")
        before = hands.game
        await hands.press("escape")
        assert "To continue: Round 1/13" in hands.words
        await hands.press("escape", "enter")
        assert (hands.screen, hands.game) == ("Board", before)


@pytest.mark.parametrize("keys", ["3", "2 enter"])
async def test_one_escape_goes_back_and_leaves_no_empty_game(keys):
    async with playing() as hands:
        await hands.press(*keys.split(), "escape")
        assert hands.screen == "Setup"
        assert "Continue" not in hands.text


async def test_the_daily_game_is_for_the_first_person():
    async with playing(players=seats("bot:easy,Bob,Cy")) as hands:
        await hands.press("d")
        assert names(hands) == ["Bob"]
        assert hands.controller.table.record.daily


async def test_the_guided_game_is_offered_until_a_game_is_started():
    async with playing(guide_offered=False) as hands:
        assert "guided game" in hands.text
        await hands.press("enter", "escape")
        assert "guided game" not in hands.text


async def test_settings_take_effect_at_once_and_are_remembered():
    async with playing() as hands:
        await hands.press("o", "down", "right")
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
        await hands.press("3", *"Ann", "enter", *"ann", "enter")
        await hands.until_shown("Two players are called")
        await hands.press(*"Bob", "enter", *"Cy", "enter", "enter", "enter")
        assert names(hands) == ["Ann", "Bob", "Cy"]
        assert load_settings().players == seats("Ann,Bob,Cy")


async def test_real_dice_are_named_however_long_the_list_of_players():
    async with playing(players=FAMILY, real_dice=True, size=NARROW) as hands:
        assert "Real dice" in hands.text


@pytest.mark.parametrize("size", [NARROW, NORMAL])
async def test_the_game_to_continue_shows_whole_with_six_long_names(size):
    stored(played(new_game(players=",".join(f"{n}Κωνσταντίνος" for n in "ΑΒΓΔΕΖ")), 1))
    async with playing(size=size, language="el") as hands:
        assert "Κανόνες της παρέας" in hands.words.partition("Γύρος")[2]


async def test_a_name_that_the_settings_have_twice_is_seated_once(home):
    home.mkdir()
    (home / "settings.json").write_text('{"players": [{"name": "Ann"}, {"name": "ANN"}]}')
    async with playing() as hands:
        await hands.press("enter")
        assert [player.name for player in hands.game.players] == ["Ann"]
