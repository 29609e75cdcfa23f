import pytest

from tests.games import new_game, played, seats
from tests.ui.driving import playing, stored
from yahtzee_tui.engine import Level, Player
from yahtzee_tui.storage.settings import Theme, load_settings


def names(ann):
    return [player.name for player in ann.game.players]


async def test_enter_alone_starts_a_game():
    async with playing() as ann:
        await ann.press("enter")
        assert (names(ann), ann.game.rules.key) == (["Player 1"], "house")


async def test_a_table_made_by_keys_alone():
    async with playing() as ann:
        await ann.press("plus", *"Bqd", "left", "backspace", "o", "delete", "end", "b", "escape")
        await ann.press("plus", "tab", "left", "tab", "enter", "enter", "escape")
        await ann.press("up", "right", "down", "enter")
        assert ann.game.players == (
            Player("Expert", Level.EXPERT),
            Player("Player 2"),
            Player("Bob"),
        )
        assert ann.game.rules.key == "official"


async def test_a_table_made_by_mouse_alone():
    async with playing() as ann:
        for _ in range(5):
            await ann.click("Add a player")
        assert "Add a player" not in ann.text
        for _ in range(2):
            await ann.click("Person")
        await ann.click("×", below=ann.find("Player 6")[1])
        await ann.click("▼")
        await ann.click("House rules")
        assert "the joker is forced" in ann.text
        await ann.click("Play ", below=18)
        assert names(ann) == ["Easy 1", "Easy 2", "Player 3", "Player 4", "Player 5"]


async def test_enter_still_plays_after_a_click_on_a_setting():
    async with playing() as ann:
        await ann.click("Theme")
        await ann.press("enter")
        assert ann.screen == "Board"


@pytest.mark.parametrize(
    ("name", "reason"),
    [("ANN", "Two players are called"), ("x" * 21, "20 characters at most")],
)
async def test_a_bad_name_is_explained_and_nothing_is_lost(name, reason):
    async with playing(players=(Player("Ann"),)) as ann:
        await ann.press("plus", *name, "enter")
        assert reason in ann.text
        assert ann.app.page.field().text == name


async def test_pasted_control_characters_never_reach_the_screen():
    async with playing() as ann:
        await ann.click("Player 1")
        await ann.paste("\x1b[31mA\u202en\x9bn\r\nLee")
        assert all(line.isprintable() for line in ann.lines)
        await ann.press("enter")
        assert names(ann) == ["[31mAnn Lee"]


async def test_players_rules_and_settings_are_remembered_but_a_runs_flags_are_not():
    async with playing(ascii=True) as ann:
        await ann.click("Theme")
        await ann.click("House rules")
        await ann.press("plus", *"Bob", "enter")
    settings = load_settings()
    assert (settings.theme, settings.rules.key) == (Theme.LIGHT, "official")
    assert settings.players == (Player(""), Player("Bob"))
    assert (settings.ascii, settings.animation) == (False, True)


async def test_the_language_changes_at_once():
    async with playing() as ann:
        await ann.click("English")
        await ann.press("enter")
        assert "Γύρος 1/13" in ann.lines[0]
        assert "F1 βοήθεια" in ann.lines[-1]


async def test_continue_takes_the_latest_game_and_the_others_can_be_chosen():
    stored(played(new_game(players="Ann"), 2), played(new_game(players="Bob"), 4))
    async with playing() as ann:
        assert "To continue: round 5/13, Bob" in ann.text
        await ann.click("Continue")
        assert names(ann) == ["Bob"]
        await ann.press("escape")
        await ann.click("Unfinished")
        await ann.press("down", "enter")
        assert (names(ann), ann.game.round) == (["Ann"], 3)
        await ann.press("escape", "c")
        assert names(ann) == ["Ann"]


async def test_a_double_click_removes_one_player():
    async with playing(players=seats("Ann,Bob,Cy")) as ann:
        await ann.click("×", times=2)
        await ann.press("enter")
        assert names(ann) == ["Bob", "Cy"]


async def test_box_characters_cannot_be_turned_on_where_the_terminal_lacks_them(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    async with playing(ascii=False) as ann:
        assert ann.text.isascii()


async def test_a_game_begun_by_a_stray_enter_does_not_hide_the_one_to_continue():
    stored(played(new_game(), 2))
    async with playing() as ann:
        await ann.press("enter", "escape", "c")
        assert (ann.screen, ann.game.round) == ("Board", 3)
