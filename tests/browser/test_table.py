"""Getting in, and moving a seat."""

import pytest
from playwright.async_api import expect

from tests.browser.tables import Backstage
from yahtzee_tui.engine import Level
from yahtzee_tui.play.actions import AddComputer, NewLink

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_front_page_takes_a_code_and_says_where_it_is_your_turn(
    site, ann, stage, new_phone
):
    bob = await new_phone()
    await bob.visit(site.address.port)
    for code in "nothing", f" {ann.code.upper()}.":
        await bob.page.get_by_label("Or give a table’s code").fill(code)
        await bob.tap("Go")
        await bob.sees("No table has this code" if code == "nothing" else "waiting for you")
    await bob.page.locator("input").focus()
    await bob.page.keyboard.insert_text("x" * 5000)
    await bob.press("Enter")
    await expect(bob.find(".fault")).to_contain_text("20")
    await bob.type("<b>Bob</b>")
    await ann.sees("<b>Bob</b>")
    stage.start()
    await ann.visit(site.address.port)
    await ann.sees("Your turn · Round 1/13")
    assert len(site.tables.open) == 1
    await ann.tap(ann.page.get_by_role("link", name="Ann and"))
    await ann.sees("Roll 5 dice")


async def test_a_seat_moves_by_link_by_code_and_by_asking(site, ann, stage, new_phone):
    stage.start()
    stage.roll(1, 2, 3, 4, 6)
    await ann.sees("Roll 1/3")
    await ann.tap(ann.die(2), "Table", "Ann", "Move to another device")
    await ann.sees("give this code for Ann")
    tablet = await new_phone()
    await tablet.page.goto(await ann.find(".link").text_content())
    await tablet.sees("Roll 4 dice")
    assert await tablet.dice() == (1, 2, 3, 4, 6)
    assert "#" not in tablet.page.url

    await tablet.tap("Table", "Ann", "Move to another device")
    await tablet.sees("give this code for Ann")
    await ann.tap("I have a code")
    await ann.type("wrong")
    await ann.sees("That code is wrong")
    await ann.type(stage.table.handovers[0].code)
    await ann.sees("Your turn")

    await tablet.tap("Ann")
    await tablet.sees("Waiting for a yes")
    await ann.tap("Yes")
    await tablet.sees("Your turn")


async def test_a_newcomer_stays_in_the_hosts_sight_until_seated(site, ann, stage, new_phone):
    stage.start()
    bob = await new_phone()
    await bob.join(site.address.port, "Bob", ann.code)
    await bob.sees("Bob is watching")
    await ann.sees("Bob has come")
    await ann.tap("Deal Bob in")
    for phone in ann, bob:
        await expect(phone.page.locator(".notice")).to_have_count(0)
    assert len(stage.game.seats) == 2


async def test_four_computers_of_one_level_are_told_apart(site, new_phone):
    ann = await new_phone(locale="el-GR")
    await ann.join(site.address.port, "Ann")
    stage = Backstage(site, ann)
    stage.seat("Bob")
    stage.start(*[AddComputer(Level.EASY)] * 4)
    names = ann.page.locator(".standing .name")
    await expect(names).to_contain_text(["1", "2", "3", "4"])
    assert not await names.evaluate_all("all => all.some((e) => e.scrollWidth > e.clientWidth)")


async def test_a_token_outlasts_a_new_link_and_the_earlier_page(site, ann, stage):
    first = ann.code
    await ann.page.goto("about:blank")
    stage.do(stage.table.host, NewLink())
    await ann.visit(site.address.port, f"/t/{stage.table.code}")
    await ann.sees("you · host")

    token = await ann.page.evaluate(f"localStorage['yahtzee:token:{first}']")
    only_by_table = f"localStorage.clear(); localStorage['yahtzee:token:{ann.code}'] = '{token}'"
    await ann.page.evaluate(only_by_table + "; history.replaceState(null, '')")
    await ann.page.reload()
    await ann.sees("you · host")
