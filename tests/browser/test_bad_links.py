"""On a slow or a silently dead link, every tap takes effect once or is refused in words."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.tables import Backstage, BadLink
from tests.net.sites import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Only for the dead socket: on a busy machine, a live one needs all of the page's patience.
IMPATIENT = """() => {
    const [set, { close }] = [setTimeout, WebSocket.prototype];
    window.setTimeout = (then, ms) => set(then, ms / 10);
    WebSocket.prototype.close = function () {
        window.setTimeout = set;
        window.warned = !document.querySelector("#offline").hidden;
        Object.assign(WebSocket.prototype, { close });
        this.close();
    };
}"""


@pytest_asyncio.fixture(loop_scope="session")
async def link(site):
    async with BadLink(site.address.port).listening() as link:
        yield link


@pytest_asyncio.fixture(loop_scope="session")
async def ann(link, new_phone):
    phone = await new_phone()
    await phone.join(link.port, "Ann")
    return phone


@pytest_asyncio.fixture(loop_scope="session")
async def stage(site, ann):
    stage = Backstage(site, ann)
    stage.start()
    stage.roll(1, 2, 3, 4, 6)
    await ann.sees("Roll 1/3")
    return stage


async def tap_at_once(phone, *selectors):
    script = "all => all.forEach((each) => { skip(1000); document.querySelector(each).click(); })"
    await phone.page.evaluate(script, selectors)


HOLD_HOLD_ROLL = ".die:nth-child(1)", ".die:nth-child(2)", ".roll"


async def test_on_a_slow_link_taps_keep_their_order_and_none_is_blind(link, ann, stage):
    link.delay = 0.15
    await tap_at_once(ann, *HOLD_HOLD_ROLL, ".roll")
    await ann.sees("your last move is on its way")
    await ann.sees("Roll 2/3")
    assert (stage.game.rolls_made, stage.game.moves[-1].kept) == (2, {0, 1})


async def test_taps_on_a_dead_link_show_at_once_and_count_after_it(link, ann, stage):
    link.die()
    await ann.page.evaluate(IMPATIENT)
    await tap_at_once(ann, *HOLD_HOLD_ROLL)
    await expect(ann.page.locator(".die[aria-pressed=true]")).to_have_count(2)
    await ann.sees("Roll 2/3")
    assert await ann.page.evaluate("warned")
    await expect(ann.page.locator("#offline")).to_be_hidden()
    assert (stage.game.rolls_made, stage.game.moves[-1].kept) == (2, {0, 1})


async def test_a_roll_whose_answer_was_lost_counts_once(link, ann, stage):
    link.die(only_answers=True)
    await ann.page.evaluate(IMPATIENT)
    await ann.tap("Roll 5")
    await until(lambda: stage.game.rolls_made == 2)
    await ann.sees("The game had moved on")
    assert await ann.dice() == stage.game.dice
    assert stage.game.rolls_made == 2


async def test_what_is_no_move_is_refused_in_words(link, ann, stage):
    await ann.tap("Table", "End the game")
    await ann.sees("with no winner?")
    link.die()
    await ann.page.evaluate(IMPATIENT)
    await ann.tap("End the game")
    await ann.sees("may not have reached the table")
    await expect(ann.page.locator("#offline")).to_be_hidden()
    assert not stage.game.finished
