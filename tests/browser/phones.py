"""A person with a browser, who finds things by their roles and names."""

from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import expect

from tests.browser.chromium import HOME_NETWORK_NAME

AXE = Path(__file__).with_name("node_modules") / "axe-core" / "axe.min.js"
SMALL_PHONE = {"width": 360, "height": 640}
_LONGEST_WAIT_MS = 60_000  # only a test that fails waits this long

expect.set_options(timeout=_LONGEST_WAIT_MS)


class Phone:
    def __init__(self, page):
        self.page = page
        self.faults = []
        """Uncaught errors, breaches of the page's policy, and requests to other hosts."""
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note_breach)
        page.on("request", self._note_other_host)
        page.on("dialog", lambda question: question.accept())

    def _note_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_other_host(self, request):
        if not request.url.startswith(f"http://{HOME_NETWORK_NAME}:"):
            self.faults.append(request.url)

    @property
    def code(self):
        return self.page.url.rpartition("/")[2]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def die(self, number):
        return self.page.locator(".die").nth(number - 1)

    async def visit(self, port, path="/"):
        await self.page.goto(f"http://{HOME_NETWORK_NAME}:{port}{path}")

    async def give_name(self, name):
        await self.page.locator("#name").fill(name)
        await self.page.keyboard.press("Enter")

    async def join(self, port, name, code="new"):
        await self.visit(port, f"/t/{code}")
        await self.give_name(name)
        await expect(self.page.locator("#door")).to_be_hidden()

    async def sees(self, text):
        drawn = self.page.locator(".view, dialog, [role=alert]").get_by_text(text)
        await expect(drawn.locator("visible=true").first).to_be_visible()

    async def hears(self, text):
        await expect(self.page.get_by_role("log")).to_contain_text(text)

    async def dice(self):
        return await self.page.locator(".die").evaluate_all(_COUNT_PIPS)

    async def press(self, keys):
        for key in keys.split():
            await self.page.keyboard.press(key)

    async def take_turn(self):
        """Roll once, and take the first box on offer."""
        await expect(self.page.locator("#tray.mine #roll-count")).to_be_empty()
        await self.press("r")
        await expect(self.page.locator("#roll-count")).to_contain_text("1/3")
        await self.press("ArrowDown Enter")

    async def overflow(self):
        """How far the page can be scrolled, across and down."""
        return tuple(await self.page.evaluate(_OVERFLOW))

    async def axe_findings(self):
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(f"() => {{ {AXE.read_text('utf-8')}\n }}")
        violations = await self.page.evaluate(_AXE_VIOLATIONS)
        return [(each["id"], node["html"]) for each in violations for node in each["nodes"]]


_AXE_VIOLATIONS = "async () => (await axe.run({resultTypes: ['violations']})).violations"
_COUNT_PIPS = """dice => dice.map(die =>
    [...die.querySelectorAll("circle")].filter(pip => pip.getBoundingClientRect().width).length)"""
_OVERFLOW = """() => {
    const page = document.documentElement;
    return [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight];
}"""


@asynccontextmanager
async def phone_in(browser, **options):
    options = {"viewport": SMALL_PHONE, "locale": "en-GB", "reduced_motion": "reduce", **options}
    async with await browser.new_context(**options) as context:
        context.set_default_timeout(_LONGEST_WAIT_MS)
        phone = Phone(await context.new_page())
        yield phone
        assert phone.faults == []
