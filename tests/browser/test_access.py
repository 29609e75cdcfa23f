"""The page by keys, by screen reader, and on a small screen."""

import pytest
from playwright.async_api import expect

from tests.browser.phones import SMALL_PHONE
from tests.browser.tables import game_at, jump_to, start
from tests.games import new_game, played

pytestmark = pytest.mark.asyncio(loop_scope="session")

DESKTOP = {"width": 1280, "height": 800}


async def test_a_turn_by_tab_and_enter_keeps_the_focus_and_is_announced(site, ann):
    (bob,) = await start(site, ann, "Bob")
    await expect(ann.page.get_by_role("heading", name="Round 1/13")).to_be_focused()
    await ann.hears("Your turn.")
    await ann.press("Tab " * 8 + "Enter")  # past two buttons and five dice
    await ann.sees("Roll 1/3")
    faces = ", ".join(map(str, game_at(site, ann.code).dice))
    await ann.hears(f"Ann, Roll 1/3: {faces}.")
    await ann.press("Shift+Tab Space")
    await expect(ann.die(5)).to_have_attribute("aria-pressed", "true")
    await expect(ann.die(5)).to_be_focused()
    await ann.press("Tab Tab Tab Enter")
    await ann.hears("in Twos. Bob to play.")
    assert [*game_at(site, ann.code).cards[0].filled] == ["twos"]
    await bob.take_turn()
    await ann.hears("in Ones. Round 2/13. Your turn.")
    await expect(ann.button("Roll 5 dice")).to_be_focused()


async def test_short_cuts_typed_ahead_keep_their_order(site, ann):
    await start(site, ann)
    await ann.press("Space")
    await ann.sees("Roll 1/3")
    await ann.press("1 2 4 2 r")
    await ann.sees("Roll 2/3")
    assert game_at(site, ann.code).moves[-1].kept == {0, 3}


async def test_the_fullest_board_needs_no_scrolling(site, new_phone, cached_solutions):
    cached_solutions("yatzy")
    names = ["Ελένη", "Κωνσταντίνος Παπαδάκ", "W" * 20, "Μαρία", "Νίκος", "Ζωή"]
    phone = await new_phone(locale="el-GR")
    await phone.join(site.address.port, names[0])
    await phone.page.locator("#rule-set").select_option("yatzy")
    await start(site, phone, *names[1:])
    jump_to(site, phone.code, played(new_game("yatzy", names), 14 * 6).roll())
    await phone.sees("15/15")
    for size in SMALL_PHONE, {"width": 390, "height": 844}, DESKTOP:
        await phone.page.set_viewport_size(size)
        assert await phone.overflow() == (0, 0)
        assert (await phone.die(1).bounding_box())["width"] >= 56
        assert (await phone.page.locator(".box").first.bounding_box())["height"] >= 30


@pytest.mark.parametrize(("scheme", "size"), [("light", SMALL_PHONE), ("dark", DESKTOP)])
async def test_axe_finds_nothing_in_any_view(axe, site, new_phone, scheme, size):
    phone = await new_phone(color_scheme=scheme, viewport=size)
    await phone.visit(site.address.port)
    await phone.give_name("x" * 30)
    await expect(phone.page.locator("#name-fault")).not_to_be_empty()
    assert await phone.axe_findings() == []

    await phone.give_name("Ann")
    await phone.page.get_by_text("How to play").click()
    assert await phone.axe_findings() == []

    (bob,) = await start(site, phone, "Bob")
    await bob.socket.close()
    game = played(new_game(players="Ann,Bob"), 8).roll()
    jump_to(site, phone.code, game)
    await phone.die(1).click()
    await phone.sees("Roll 4 dice")
    assert await phone.axe_findings() == []

    await phone.page.locator("#standings").click()
    assert await phone.axe_findings() == []

    jump_to(site, phone.code, played(game))
    await phone.sees("Mistakes")
    assert await phone.axe_findings() == []
