"""The panel of seats: at setup, in mid-game, between games, and with a link."""

import re
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
import segno

from tests.games import finished_game, new_game, played, seats
from tests.ui.driving import NARROW, NORMAL, at, fresh, playing
from yahtzee_tui.engine import RULE_SETS, Level, Player
from yahtzee_tui.net.addresses import Link
from yahtzee_tui.net.client import RemoteController
from yahtzee_tui.play import actions
from yahtzee_tui.storage.rule_files import rules_folder, save_rules
from yahtzee_tui.storage.settings import load_settings

SIX = seats([f"{letter}Κωνσταντίνος" for letter in "ΑΒΓΔΕΖ"])


def names(hands):
    return [player.name for player in hands.game.players]


async def link_on(hands):
    await hands.until_shown("/t/")
    return re.search(r"http://\S+", hands.text)[0]


@asynccontextmanager
async def guest(hands, link, *people):
    controller = await RemoteController.join(Link.read(link), hands.app.store, people)
    try:
        yield controller
    finally:
        await controller.leave()


async def test_keys_typed_ahead_set_the_table_and_it_is_remembered():
    async with playing() as hands:
        await hands.press("tab", "n", *"Quin", "enter", "m", "5", "a", *"Ra", "enter")
        await hands.press("b", "2", "enter")
        assert names(hands) == ["Quin", "Champion", "Ra"]
        assert hands.controller.table.record.series.best_of == 3
    kept = load_settings()
    assert kept.players == (Player("Quin"), Player("", Level.CHAMPION), Player("Ra"))
    assert kept.best_of == 3


async def test_the_mouse_alone_sets_up_a_series_with_real_dice():
    async with playing(players=seats("Ann,Bob,Cy")) as hands:
        steps = ["Ann, Bob", "1 Ann", "Remove", "1 Bob", "Move down", "House rules", "Yacht"]
        for text in (*steps, "One game", "Best of 5", "On the screen", "Start the game"):
            hands.app._last_press = None
            await hands.click(text)
        assert names(hands) == ["Cy", "Bob"]
        assert (hands.game.rules.key, hands.game.setup.real_dice) == ("yacht", True)
        assert hands.controller.table.record.series.best_of == 5


async def test_arrows_reach_every_row_and_turn_a_setting():
    async with playing(players=seats("Ann,Bob,Cy")) as hands:
        await hands.press("tab", "down", "down", "delete", *["down"] * 5, "left", "down", "right")
        table = hands.controller.table
        assert ([each.name for each in table.here], table.best_of) == (["Ann", "Cy"], 7)
        assert table.real_dice


async def test_a_name_that_is_taken_is_refused_and_a_pasted_one_stays_text():
    async with playing(players=seats("Ann")) as hands:
        await hands.press("tab", "a", *"ANN", "enter")
        await hands.until_shown("Two players are called “ANN”")
        await hands.press("a")
        await hands.paste("[b]\x1bBob[/b]" + "x" * 30)
        await hands.press("enter")
        assert "2 [b]Bob[/b]xxxxxxxxxx " in hands.text


async def test_rule_files_are_offered_and_a_bad_one_is_named():
    save_rules(replace(RULE_SETS["house"], name="[red]Ours", upper_bonus=50))
    (rules_folder() / "bad.toml").write_text("name = 'x'\njokr = 'none'")
    async with playing() as hands:
        await hands.press("tab", "k", "end", "enter")
        assert "bad.toml" in hands.app.notice.message
        await hands.press("escape")
        assert "[red]Ours" in hands.text


async def test_a_head_start_is_typed_and_shows_in_the_total():
    async with playing(players=seats("Ann,Kid")) as hands:
        await hands.press("tab", "2")
        await hands.click("Head start")
        await hands.press(*"40", "enter", "enter")
        assert [card.total for card in hands.game.cards] == [0, 40]


async def test_bob_goes_to_bed_and_comes_back_and_grandma_plays_the_missed_turns_first():
    async with playing(at(played(new_game(players="Ann,Bob"), 2))) as hands:
        await hands.press("p", "2")
        await hands.click("Let the computer play")
        await hands.press("3")
        assert hands.game.seats[1].stand_in == Level.HARD
        await hands.press("2", "1", "a", *"Gran", "enter", "enter")
        assert (hands.screen, hands.game.seats[1].stand_in) == ("Board", None)
        assert "Gran to play" in hands.lines[0]


@pytest.mark.parametrize("ending", ["End the game", "Last round"])
async def test_ending_asks_first(ending):
    async with playing(fresh("Ann,Bob")) as hands:
        await hands.press("p")
        for answer, moves in (("enter", 0), ("y", 1)):
            hands.app._last_press = None
            await hands.click(ending)
            await hands.press(answer)
            assert len(hands.game.moves) == moves
        assert "Players and rules" not in hands.text.splitlines()[0]


async def test_a_daily_game_can_only_be_ended():
    async with playing() as hands:
        await hands.press("d", "p")
        assert "End the game" in hands.text
        assert not any(text in hands.text for text in ("Add a", "Invite", "Last round"))


async def test_between_games_the_table_is_a_lobby_again():
    async with playing(at(finished_game(players="Ann,Bob"))) as hands:
        await hands.press("p", "a", *"Cy", "enter", "k", "7", "enter")
        assert (names(hands), hands.game.rules.key) == (["Ann", "Bob", "Cy"], "yacht")
        assert hands.controller.table.record.standing.games == 1


@pytest.mark.parametrize("size", [NARROW, NORMAL])
async def test_six_long_names_and_the_link_fit_in_greek(size):
    async with playing(size=size, language="el", players=SIX) as hands:
        await hands.press("tab", "plus")
        await link_on(hands)
        assert all(player.name in hands.text for player in SIX)
        assert "Έναρξη της παρτίδας" in hands.text


def dark_modules(hands):
    rows = []
    for strip in hands.strips:
        cells = [(each, part.style) for part in strip for each in part.text if part.style]
        upper, lower = [], []
        for character, style in cells:
            if style.bgcolor and style.bgcolor.name in ("#000000", "#ffffff"):
                upper.append(style.bgcolor.name == "#000000")
                lower.append(style.color.name == "#000000" if character == "▄" else upper[-1])
                assert character in " ▄"  # the background has to fill the gaps between lines
        rows += [upper, lower] if upper else []
    return rows[:-1]


@pytest.mark.parametrize(("size", "theme", "margin"), [(NARROW, "dark", 2), (NORMAL, "light", 4)])
async def test_the_link_is_whole_and_its_code_is_black_on_white(size, theme, margin):
    async with playing(size=size, theme=theme) as hands:
        await hands.press("h")
        link = await link_on(hands)
        assert "Only this machine" in hands.words
        if size == NARROW:
            assert dark_modules(hands) == []
            await hands.press("i")
        code = segno.make(link, error="L", micro=False)
        assert dark_modules(hands) == [[*map(bool, row)] for row in code.matrix_iter(border=margin)]


async def test_a_game_at_the_keyboard_is_opened_and_another_device_takes_a_seat_by_its_link():
    async with playing(at(played(new_game(players="Ann,Bob"), 1), "12346")) as hands:
        await hands.press("1", "plus")
        await link_on(hands)
        await hands.press("2")
        await hands.click("Move to another device")
        link = await link_on(hands)
        async with guest(hands, link) as bob:
            assert (bob.table.game.dice, bob.table.record.draft.held) == ((1, 2, 3, 4, 6), {0})
            bob.send(actions.Enter("small-straight"))
            await hands.until(lambda: hands.game.cards[1].total == 30)


async def test_a_terminal_hosts_with_no_seat_and_asks_before_it_quits_on_guests():
    async with playing(players=seats("Ann")) as hands:
        await hands.press("h")
        async with guest(hands, await link_on(hands), "[/]Bob", "Cy"):
            await hands.until_shown("2 [/]Bob")
            await hands.press("q")
            assert "The table runs on this machine" in hands.words
            await hands.press("n", "down", "delete", "y", "escape")
            assert hands.screen == "Setup"
            await hands.press("enter", "enter")
            assert (hands.screen, names(hands)) == ("Board", ["[/]Bob", "Cy"])


async def test_a_hosted_game_that_is_deleted_stays_deleted_and_its_table_goes_on():
    async with playing(at(finished_game(players="Ann"))) as hands:
        await hands.press("plus")
        link, store = await link_on(hands), hands.app.store
        async with guest(hands, link, "Bob") as bob:
            await hands.press("escape")
            assert hands.screen == "Results"
            hands.app.call_later(hands.app.games.delete, hands.controller.game_id)
            assert await link_on(hands) == link
            await hands.until(lambda: bob.table.record is None)
            await hands.press("enter")
            await hands.until(lambda: bob.table.game)
            assert [(game.finished, len(game.seats)) for game in store.summaries()] == [(False, 2)]


async def test_a_table_that_nobody_came_to_is_not_what_enter_continues():
    async with playing() as hands:
        await hands.press("h")
        link = await link_on(hands)
        await hands.press("escape")
        assert "Continue" not in hands.text
        await hands.press("h")
        assert await link_on(hands) == link


async def test_leaving_the_rule_editor_leaves_the_rules_as_they_were():
    async with playing(at(finished_game("yacht"))) as hands:
        await hands.press("p", "k", "2", "escape")
        assert (hands.screen, hands.controller.table.rules.key) == ("Lobby", "yacht")
