"""A page finds its way back to its seat and its dice."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.tables import game_at, start
from tests.net.guests import serving

pytestmark = pytest.mark.asyncio(loop_scope="session")

_NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})"


class Link:
    """Stands between a page and its server, and can lose what the server says."""

    def __init__(self):
        self.is_dead = False
        self.requests = []

    def carry(self, page):
        self.is_dead = False
        server = page.connect_to_server()

        def to_server(message):
            self.requests.append(json.loads(message)["type"])
            server.send(message)

        def to_page(message):
            if not self.is_dead:
                page.send(message)

        page.on_message(to_server)
        server.on_message(to_page)


async def roll_and_hold(phone):
    await phone.button("Roll 5 dice").click()
    await phone.die(3).click()
    await phone.sees("Roll 4 dice")
    return await phone.dice()


async def test_a_new_tab_is_back_at_the_same_dice(site, ann):
    await start(site, ann)
    dice, link = await roll_and_hold(ann), ann.page.url
    await ann.page.close()
    ann.page = await ann.page.context.new_page()
    await ann.page.goto(link)
    await ann.sees("Roll 4 dice")
    assert await ann.dice() == dice


async def test_a_reload_keeps_the_seat_even_without_storage(site, new_phone):
    phone = await new_phone()
    await phone.page.add_init_script(_NO_STORAGE)
    await phone.join(site.address.port, "Ann")
    await start(site, phone)
    dice = await roll_and_hold(phone)
    await phone.page.reload()
    await phone.sees("Roll 4 dice")
    assert await phone.dice() == dice


async def test_a_restarted_server_is_found_again(new_phone, cached_solutions):
    cached_solutions("house")
    phone = await new_phone()
    async with serving() as site:
        await phone.join(site.address.port, "Ann")
        await start(site, phone)
        dice = await roll_and_hold(phone)
    await phone.sees("Trying again")
    async with serving(site.address.port):
        await expect(phone.page.locator("#offline")).to_be_hidden()
        await phone.die(1).click()
        await phone.sees("Roll 3 dice")
        assert await phone.dice() == dice


async def test_a_link_that_goes_silent_is_replaced_and_the_roll_counts_once(site, new_phone):
    phone, link = await new_phone(), Link()
    await phone.page.clock.install()
    await phone.page.route_web_socket("**/t/*", link.carry)
    await phone.join(site.address.port, "Ann")
    await start(site, phone)
    await roll_and_hold(phone)
    link.is_dead = True
    await phone.button("Roll 4 dice").click()
    await phone.page.clock.fast_forward(9000)
    await phone.sees("Roll 2/3")
    await phone.die(1).click()
    await phone.sees("Roll 3 dice")
    assert link.requests.count("roll") == 3  # the second was sent twice
    assert game_at(site, phone.code).rolls_made == 2
    await expect(phone.page.locator("#toast")).to_be_empty()
