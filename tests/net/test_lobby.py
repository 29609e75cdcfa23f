"""The lobby, and the board at a shared table."""

import re

import pytest
import segno

from tests.net.guests import play_out, serving
from tests.ui.driving import LARGE, NARROW, NORMAL, playing
from yahtzee_tui.engine import RULE_SETS, Level, Player
from yahtzee_tui.engine.rule_description import build_rules, describe
from yahtzee_tui.net.guest import Guest
from yahtzee_tui.net.links import Address, Link
from yahtzee_tui.storage.rule_files import save_rules
from yahtzee_tui.storage.settings import load_settings
from yahtzee_tui.ui.navigation import OpenHost

pytestmark = pytest.mark.usefixtures("solved")

WHITE_ON_BLACK = [(255, 255, 255), (0, 0, 0)]


@pytest.fixture
async def site():
    """For its clients only, which `host` points at the app's own server."""
    async with serving() as site:
        yield site


async def host(hands, site):
    hands.app.post_message(OpenHost())
    await hands.until_shown("/t/")
    link = Link.read(re.search(r"http://\S+", hands.text)[0])
    site.address = Address.read(link.place)
    return link


def dark_modules(hands):
    """What a camera sees of the black and white cells, with two modules to a cell."""
    rows = []
    for strip in hands.strips:
        upper, lower = [], []
        for text, style, _control in strip:
            colours = (style.color, style.bgcolor) if style else ()
            if [colour.get_truecolor() for colour in colours if colour] == WHITE_ON_BLACK:
                upper += [cell not in "▀█" for cell in text]
                lower += [cell not in "▄█" for cell in text]
        rows += [upper, lower] if upper else []
    return rows[:-1]


@pytest.mark.parametrize(
    ("size", "theme", "margin"), [(NORMAL, "dark", 4), (LARGE, "light", 4), (NARROW, "light", 2)]
)
async def test_the_link_is_whole_and_its_code_is_black_on_white(site, size, theme, margin):
    async with playing(size=size, theme=theme) as hands:
        link = await host(hands, site)
        assert "machine only" in hands.words
        if size == NARROW:
            assert dark_modules(hands) == []
            await hands.press("c")
        code = segno.make(str(link), error="L", micro=False)
        assert dark_modules(hands) == [[*map(bool, row)] for row in code.matrix_iter(border=margin)]


async def test_the_host_sets_the_table_and_keys_typed_ahead_all_count(site):
    ours = build_rules(describe(RULE_SETS["house"]) | {"name": "[b]Ours"})
    save_rules(ours)
    players = (Player("Ann"), Player("", Level.EASY))
    async with playing(players=players) as hands:
        link = await host(hands, site)
        bob = await site.join(link.code, "[/]Bob")
        await hands.until_shown("3 [/]Bob")
        await hands.press("x", "down", "up", "enter", "r", "end", "enter", "b", "down", "enter")
        assert "[b]Ours · Best of 3" in hands.text
        await hands.press("enter", "space", "1", "3", "space", "m", "m")
        assert hands.screen == "Board"
        await bob.catch_up()
        assert (bob.game.rules, bob.game.players) == (ours, (Player("Ann"), Player("[/]Bob")))
        assert [move.kept for move in bob.game.moves[:2]] == [set(), {0, 2}]
        assert bob.game.turns[0].box == "chance"


async def test_in_mid_game_the_host_seats_and_removes_and_at_last_closes_the_table(site):
    async with playing() as hands:
        link = await host(hands, site)
        await hands.press("enter")
        bob, cy = [await site.join(link.code, name) for name in ("Bob", "Cy")]
        await hands.until_shown("Watching: Bob, Cy. Press + to give a seat.")
        await hands.press("plus")
        await hands.press("s", "enter", "x", "down", "enter", "escape")
        assert (await cy.read_until("bye"))["reason"] == "removed"
        assert (hands.screen, hands.game.players[1].name) == ("Board", "Bob")
        await hands.press("escape", "n")
        assert hands.screen == "Board"
        await hands.press("escape", "c")
        assert (await bob.read_until("bye"))["reason"] == "closed"
        await hands.until(lambda: hands.screen == "Setup")


async def test_the_way_back_to_a_hosted_table_names_where_it_listened(site):
    async with playing() as hands:
        link = await host(hands, site)
        await hands.press("enter", "escape", "y")
        await hands.until(lambda: hands.screen == "Setup")
        assert hands.app.exit_lines[link].endswith(f"yahtzee-tui host --listen {link.place}")


async def test_a_port_in_use_is_one_sentence_on_the_setup_screen(site, monkeypatch):
    monkeypatch.setenv("YAHTZEE_TUI_LISTEN", str(site.address))
    async with playing() as hands:
        hands.app.post_message(OpenHost())
        await hands.until_shown(f"Port {site.address.port} is in use")
        assert hands.screen == "Setup"


async def join(hands, link, name):
    guest = await Guest.join(link, hands.app.store, hands.app.settings, name)
    hands.app.call_later(hands.app._sit_down, guest)
    await hands.until(lambda: hands.screen != "Setup")


async def test_a_guest_can_rename_but_not_start_and_is_told_of_being_removed(site):
    (ann,) = await site.table("Ann", begun=False)
    async with playing() as hands:
        await join(hands, site.link(ann.code), None)
        await hands.until_shown("2 Player 2 you")
        assert "Press n to give" in hands.words
        await hands.press("enter", "n", "B", "o", "enter")
        assert "2 Bo you" in hands.words
        assert "Press n to give" not in hands.words
        assert load_settings().players[0] == Player("Bo")
        await ann.ask("remove", name="Bo")
        await hands.until_shown("You are no longer at this table.")
        await hands.press("enter")
        await hands.until(lambda: hands.screen == "Setup")


async def test_a_watcher_follows_the_game_to_its_review_which_closes_no_undo(site):
    (ann,) = await site.table("Ann")
    async with playing() as hands:
        await join(hands, site.link(ann.code), "Bob")
        await hands.until_shown("You are watching.")
        await hands.press("space")
        assert "It is not your turn." in hands.words
        await play_out(ann)
        await hands.until(lambda: hands.screen == "Results")
        await hands.press("v")
        await hands.until(lambda: hands.screen == "Review")
        assert await ann.ask("undo") is None
        await hands.press("escape")
        await hands.until(lambda: hands.screen == "Board")
        assert hands.app.store.count() == 0


async def test_a_guest_who_is_looking_at_the_card_is_called_back_for_the_turn(site):
    (ann,) = await site.table("Ann", begun=False)
    async with playing(size=NARROW) as hands:
        await join(hands, site.link(ann.code), "Bob")
        await ann.ask("start")
        await hands.until_shown("This is the card of Ann.")
        assert "roll" not in hands.lines[-1]
        await hands.press("s")
        await ann.take_turn()
        await hands.until_shown("Your turn: Esc")
        await ann.ask("undo")
        await hands.until(lambda: "Your turn" not in hands.text)
        await ann.take_turn()
        await hands.until_shown("Your turn: Esc")
        await hands.press("escape")
        assert "Your turn" not in hands.text
        assert "space roll" in hands.lines[-1]
        assert "undo" not in hands.words
