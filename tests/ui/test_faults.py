import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.games import finished_game, new_game, played
from tests.storage.mishaps import tamper
from tests.ui.driving import at, fresh, new_store, playing, stored
from yahtzee_tui.play.controller import Controller


@pytest.fixture
def no_folder(home):
    """A file stands where the games folder should be, which stops any user."""
    home.write_text("")
    return home


async def test_an_unsaved_game_goes_on_under_a_warning_and_can_be_continued(no_folder):
    async with playing(fresh()) as ann:
        await ann.take_turn()
        assert "Not saved" in ann.lines[1]
        await ann.press("escape", "c")
        assert (ann.screen, ann.game.round) == ("Board", 2)
        no_folder.unlink()
        await ann.press("space")
        assert "Not saved" not in ann.text
        assert ann.app.store.load(1).record.game == ann.game


async def test_quitting_asks_only_while_a_game_is_not_saved(no_folder):
    async with playing(fresh()) as ann:
        await ann.press("space", "q")
        assert "Quit, and lose it?" in ann.text
        await ann.press("enter")
        assert (ann.screen, ann.has_exited) == ("Board", False)
        no_folder.unlink()
        await ann.press("q")
        assert (ann.has_exited, ann.app.store.count()) == (True, 1)


@pytest.mark.parametrize("answer", ["y", "ctrl+c"])
async def test_the_player_can_insist_on_quitting(no_folder, answer):
    async with playing(fresh()) as ann:
        await ann.press("space", "ctrl+c", answer)
        assert ann.has_exited


async def test_a_window_that_is_behind_is_told_and_catches_up():
    async with playing(at(new_game(), "34344")) as ann:
        with closing((store := new_store()).database):
            other = Controller.resume(store, 1)
            other.enter(other.game.rules.boxes[0])
        await ann.click("Chance")
        assert "another window" in ann.text
        assert ann.game == other.game


@pytest.mark.parametrize("game", [None, fresh()])
async def test_the_player_is_told_where_a_damaged_database_went(home, game):
    home.mkdir()
    (home / "games.sqlite3").write_bytes(b"not a database" * 100)
    async with playing(game) as ann:
        await ann.until_shown("were damaged")
        (aside,) = home.glob("games-damaged-*.sqlite3")
        assert str(aside) in "".join(ann.text.split())
        assert str(aside) in "".join(ann.app.parting_words.values())


async def test_a_newer_database_is_explained_and_the_game_is_still_playable(home):
    stored(played(new_game(), 1))
    with closing(sqlite3.connect(home / "games.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    async with playing() as ann:
        assert ("newer" in ann.text, "Daily game" in ann.text) == (True, True)
        await ann.press("r", "enter", "space")
        assert "from a newer version" in ann.lines[1]


@contextmanager
def busy(home):
    with closing(sqlite3.connect(home / "games.sqlite3", isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


async def test_a_game_that_ended_while_it_could_not_be_saved_is_stored_later(home):
    async with playing(at(played(new_game(), 12), "34344")) as ann:
        with busy(home):
            await ann.press("down", "enter", "w", "c")
            assert (ann.screen, "Not saved" in ann.text) == ("Results", True)
        await ann.press("w", "c")
        assert ann.app.store.load(1).record.game.finished
        assert "No unfinished game" in ann.text


@pytest.mark.parametrize("stored_moves", [[], ["space"]])
async def test_unsaved_moves_of_the_daily_game_are_not_dropped(home, stored_moves):
    stored(finished_game())
    async with playing() as ann:
        await ann.press("d", *stored_moves)
        with busy(home):
            await ann.press("space")
            game = ann.game
            await ann.press("escape", "d")
            assert ann.game == game


async def test_an_unplayed_game_does_not_hide_an_unsaved_one(no_folder):
    async with playing(fresh()) as ann:
        await ann.press("space", "escape", "enter", "escape", "c")
        assert ann.game.player.name == "Ann"


async def test_too_small_a_window_still_warns_before_a_game_is_lost(no_folder):
    async with playing(fresh()) as ann:
        await ann.press("space")
        await ann.resize(60, 20)
        await ann.press("q")
        assert ("Not saved" in ann.text, ann.has_exited) == (True, False)


async def test_a_window_is_told_when_another_has_finished_its_game():
    async with playing(at(played(new_game(), 12), "34344")) as ann:
        with closing((store := new_store()).database):
            Controller.resume(store, 1).enter(*ann.game.card.open_boxes)
        await ann.press("1")
        assert (ann.screen, "another window" in ann.text) == ("Results", True)


async def test_a_damaged_game_is_not_passed_over_in_silence(home):
    stored(played(new_game(), 1), played(new_game(), 2))
    tamper(new_store(), "UPDATE games SET record = '{' WHERE id = 2")
    async with playing() as ann:
        await ann.press("c")
        await ann.until_shown("Game 2 is damaged, so this is the one before it.")
        assert ann.game.round == 2
    tamper(new_store(), "UPDATE games SET record = '{'")
    async with playing() as ann:
        assert "Game 2 is damaged and cannot be opened." in ann.text
