"""The page by keys and by screen reader, and every view on every screen."""

import pytest
from playwright.async_api import expect

from tests.browser.views import every_view
from yahtzee_tui.play.actions import Enter, RollDice, SetRules, Undo

pytestmark = pytest.mark.asyncio(loop_scope="session")

SCREENS = [(360, 512), (1280, 800), (640, 320), (180, 320), (360, 560)]
SCREENS_FOR_A_SHEET = SCREENS[-2:]  # it is one column that scrolls, so only its width matters

WITH_ALL_COLOURS = "lobby", "tipped", "scorecard", "review"

LAYOUT_FAULTS = """async () => {
    await new Promise(requestAnimationFrame);
    const within = document.querySelector("dialog:has(#alerts)") ?? document.body;
    const all = (selector) => [...within.querySelectorAll(selector)].filter((e) => e.offsetWidth);
    const named = (fault) => (element) => `${fault}: ${element.className} ${element.textContent}`;
    const isSmall = (e) => Math.min(e.offsetWidth, e.offsetHeight) < 44;
    const isCut = (e) => e.scrollWidth > e.clientWidth + 1 && e.clientWidth;
    const hidesBoxes = (e) => !all(".notice").length && e.scrollHeight > e.clientHeight + 1;
    const isBelow = (e) => innerWidth > 180 && e.getBoundingClientRect().bottom > innerHeight + 1;
    const breaksAWord = (e) => [...e.childNodes].some((node) =>
        [...(node.data ?? "").matchAll(/\\p{L}{2,}/gu)].some(({ 0: word, index }) => {
            const range = new Range();
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            return new Set([...range.getClientRects()].map((line) => line.top)).size > 1;
        }));
    return [
        ...all(":not(.link, .link *, .unseen, .unseen *)").filter(breaksAWord).map(named("broken")),
        ...all("button, a, input, select").filter(isSmall).map(named("small")),
        ...[document.documentElement, ...all(".body, h1, h2, p:not(#news *), th, .label, .name")]
            .filter(isCut).map(named("cut")),
        ...all(".card").filter(hidesBoxes).map(named("scrolls")),
        ...all(".tray, .summary .ranking").filter(isBelow).map(named("out of sight")),
    ];
}"""


async def test_every_view_fits_every_screen_and_passes_axe(axe, site, new_phone, cached_solutions):
    cached_solutions("yatzy")
    phone, faults = await new_phone(locale="el-GR"), []
    async for view in every_view(site, phone):
        for width, height in SCREENS_FOR_A_SHEET if await phone.sheets.count() else SCREENS:
            await phone.page.set_viewport_size({"width": width, "height": height})
            faults += [(view, width, height, x) for x in await phone.page.evaluate(LAYOUT_FAULTS)]
        faults += [(view, each) for each in await phone.axe_findings()]
        if view in WITH_ALL_COLOURS:
            await phone.page.emulate_media(color_scheme="dark")
            faults += [(view, "dark", each) for each in await phone.axe_findings("color-contrast")]
            await phone.page.emulate_media(color_scheme="light")
    assert not faults, "\n".join(map(str, faults))


async def test_a_turn_by_keys_is_announced(ann, stage):
    stage.seat("Bob")
    stage.do(stage.table.host, SetRules("classic"), SetRules("house"))
    await ann.hears("Rules: House rules.")
    stage.start()
    await expect(ann.page.get_by_role("heading", name="Round 1/13")).to_be_focused()
    await ann.hears("Your turn.")
    await ann.press("1")
    await expect(ann.page.locator("[role=alert] #toast")).to_contain_text("Roll")
    await ann.press("Space")
    await ann.sees("Roll 1/3")
    faces = stage.game.dice
    await ann.hears(f"Roll 1/3: {', '.join(map(str, faces))}.")
    await ann.press("1 2 4 2")
    held = "Held: {}, {}.".format(*sorted([faces[0], faces[3]]))
    await ann.hears(held)
    await expect(ann.page.locator(".die[aria-pressed=true]")).to_have_count(2)
    await ann.page.reload()
    await ann.hears("Your turn.")
    await ann.hears(held)
    await ann.press("r")
    await ann.sees("Roll 2/3")
    assert stage.game.moves[-1].kept == {0, 3}
    await ann.press("ArrowUp Enter")
    await ann.hears("in Chance. Bob to play.")
    await expect(ann.page.locator(".roll")).to_be_focused()

    stage.do("Bob", RollDice(), Enter("ones"))
    await ann.hears("Round 2/13.")
    stage.do("Bob", Undo())
    latest = ann.page.get_by_role("log").locator("p").last
    await expect(latest).to_contain_text("An entry was taken back.")
    await expect(latest).not_to_contain_text("Chance")


async def test_your_turn_is_heard_once_the_sound_is_switched_on(ann, stage):
    await ann.page.evaluate("window.tones = 0; OscillatorNode.prototype.start = () => tones++; 0")
    await ann.page.evaluate("OscillatorNode.prototype.stop = () => {}; 0")
    stage.seat("Bob")
    stage.start()
    await ann.take_turn()
    assert await ann.page.evaluate("tones") == 0
    await ann.tap("Table", ann.page.get_by_role("switch"))
    await expect(ann.page.get_by_role("switch")).to_be_checked()
    sample = await ann.page.evaluate("tones")
    stage.do("Bob", RollDice(), Enter("ones"))
    await expect(ann.page.locator("#toast")).to_have_text("Your turn")  # over the open sheet
    assert await ann.page.evaluate("tones") == 2 * sample > 0


async def test_what_needs_no_server_is_in_the_readers_language_too(site, new_phone):
    phone = await new_phone(locale="el-GR")
    await phone.page.add_init_script("delete window.structuredClone")
    await phone.visit(site.address.port)
    await phone.sees("πολύ παλιός")
    await expect(phone.page.locator("#offline")).to_contain_text("Το τραπέζι")
