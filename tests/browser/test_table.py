"""The way in, the lobby, and what a host does from a page."""

import pytest
from playwright.async_api import expect

from tests.browser.tables import game_at, start
from yahtzee_tui.engine import Level

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_front_page_opens_a_table_and_shows_its_link(site, new_phone):
    phone = await new_phone()
    await phone.visit(site.address.port)
    await phone.page.get_by_role("textbox", name="Your name").fill("Ann")
    await phone.button("Open a table").click()
    await phone.button("Copy").click()
    await phone.sees("The link is copied.")
    assert await phone.page.evaluate("[isSecureContext, String(getSelection())]") == [
        False,
        phone.page.url,
    ]
    assert site.server.rooms.find(phone.code).seating.players[0].name == "Ann"


async def test_a_wrong_link_and_a_taken_name_each_get_a_sentence(site, ann, new_phone):
    other = await new_phone()
    await other.visit(site.address.port, "/t/aaaaaaaaa")
    await other.sees("There is no table at this link")
    await expect(other.page.locator("#name")).to_be_hidden()
    await other.visit(site.address.port, f"/t/{ann.code}")
    await other.give_name("ANN")
    await other.sees("is taken at this table")
    await expect(other.page.locator("#name")).to_be_focused()
    await other.give_name("Bob")
    await other.sees("Waiting for the host")
    await expect(other.page.locator("#start")).to_be_hidden()

    await ann.button("Remove: Bob").click()
    await other.sees("You are no longer at this table.")


async def test_names_stay_text(site, ann):
    name = "<img src=x><b>{a}"
    await start(site, ann, name)
    await ann.take_turn()
    await ann.sees(f"{name} to play")
    await expect(ann.page.locator("img[src=x]")).to_have_count(0)


async def test_the_host_sets_the_table(site, ann, cached_solutions):
    cached_solutions("yatzy")
    await ann.page.get_by_role("combobox", name="Computer").select_option(label="Medium")
    await ann.button("Add").click()
    await ann.page.get_by_role("combobox", name="Rules").select_option(label="Yatzy")
    await ann.page.get_by_role("textbox", name="Your name").fill("Medium")
    await ann.button("Rename").click()
    await expect(ann.page.locator("#toast")).to_contain_text("Medium")
    await ann.page.get_by_role("textbox", name="Your name").fill("Annie")
    await ann.button("Rename").click()
    await start(site, ann)
    await ann.take_turn()
    await ann.sees("Round 2/15")
    players = game_at(site, ann.code).players
    assert [(each.name, each.bot) for each in players] == [("Annie", None), ("Medium", "medium")]


async def test_the_host_has_a_stand_in_play_seats_a_watcher_and_ends_the_game(site, ann):
    (bob,) = await start(site, ann, "Bob")
    await ann.take_turn()
    await bob.socket.close()
    await ann.hears("Bob: away.")
    await ann.button("Let the computer play").click()
    await ann.sees("for Bob.")
    assert game_at(site, ann.code).seats[1].stand_in == Level.HARD

    await site.join(ann.code, "Wes")
    await ann.sees("Watching: Wes. Give a seat under Table.")
    await ann.button("Table").click()
    await ann.button("Give a seat: Wes").click()
    await expect(ann.page.locator("#seats .name")).to_have_text(["Ann", "Bob", "Wes"])
    await expect(ann.button("Close")).to_be_focused()
    await ann.button("End the game").click()
    await expect(ann.page.get_by_role("heading", name="ended early")).to_be_focused()
