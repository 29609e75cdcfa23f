"""A person with a phone, who finds things by their roles and names. It keeps to loopback."""

import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
AXE = Path(__file__).with_name("node_modules") / "axe-core" / "axe.min.js"

# Unlike 127.0.0.1, such a name is no secure context: the page gets what it gets on a home network.
HOME_NETWORK_NAME = "table.local"

# The guard against double taps goes by this clock, so a test can let time pass without waiting.
CLOCK = """{
    const now = performance.now.bind(performance);
    let skipped = 0, stopped = null;
    performance.now = () => (stopped ?? now()) + skipped;
    window.skip = (ms) => { skipped += ms; };
    window.stopClock = () => { stopped = now(); };
}"""

_LONGEST_WAIT_MS = 30_000  # only a test that fails waits this long
_UNWANTED = [
    # Playwright's own list gives way to this one.
    *("AimEnabled", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "MediaRouter"),
    *("NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
    # Each phone would start processes for these.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
]
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={','.join(_UNWANTED)}",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOME_NETWORK_NAME} 127.0.0.1, MAP * ~NOTFOUND",
]

expect.set_options(timeout=_LONGEST_WAIT_MS)


class Phone:
    def __init__(self, page):
        self.page = page
        self.faults = []
        """Uncaught errors, breaches of the page's policy, and requests to other hosts."""
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note_breach)
        page.on("request", self._note_other_host)

    def _note_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_other_host(self, request):
        if not request.url.startswith(f"http://{HOME_NETWORK_NAME}:"):
            self.faults.append(request.url)

    @property
    def code(self):
        return self.page.url.rpartition("/")[2]

    @property
    def sheets(self):
        return self.page.locator("dialog")

    def find(self, selector):
        """In the view, or in the sheet that covers it."""
        return self.page.locator("main:not(:has(dialog)), dialog:has(#alerts)").locator(selector)

    def button(self, name):
        """The first whose name starts so."""
        names = f"internal:role=button[name=/^{name.replace('/', '.')}/]"
        return self.find(names).locator("visible=true").first

    def die(self, number):
        return self.page.locator(".die").nth(number - 1)

    async def visit(self, port, path="/"):
        await self.page.goto(f"http://{HOME_NETWORK_NAME}:{port}{path}")

    async def type(self, text):
        await self.find("input").first.fill(text)
        await self.press("Enter")

    async def join(self, port, name, code="new"):
        await self.visit(port, f"/t/{code}")
        await self.type(name)
        await expect(self.page.locator(".entrance")).to_have_count(0)

    async def pause(self, milliseconds=1000):
        await self.page.evaluate(f"skip({milliseconds})")

    async def tap(self, *targets):
        """Each a button's name or a locator, at leisure."""
        for target in targets:
            control = self.button(target) if isinstance(target, str) else target
            await self.page.touchscreen.tap(*await self.aim_at(control))

    async def aim_at(self, control):
        """Its middle, once it has been in sight for a while."""
        return await control.evaluate(_AIM) or await self.aim_at(control)

    async def press(self, keys):
        for key in keys.split():
            await self.pause()
            await self.page.keyboard.press(key)

    async def sees(self, text):
        drawn = self.page.locator("#view, dialog > :first-child, .banner, .error").get_by_text(text)
        await expect(drawn.locator("visible=true").first).to_be_visible()

    async def hears(self, text):
        await expect(self.page.get_by_role("log")).to_contain_text(text)

    async def dice(self):
        names = await self.page.locator(".die").evaluate_all("dice => dice.map(d => d.ariaLabel)")
        return tuple(int(name[-1]) for name in names)

    async def take_turn(self):
        """Roll once, and take the first box on offer."""
        await self.page.wait_for_function(PLAY_ON, polling=10)

    async def axe_findings(self, *only):
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(f"() => {{ {AXE.read_text('utf-8')}\n }}")
        return await self.page.evaluate(_AXE_VIOLATIONS, only)


PLAY_ON = """() => {
    const find = (selector) => document.querySelector(selector);
    if (find(".pending")) return false;
    if (window.entered && !find("dialog") && !find(".mine .die[aria-disabled=false]")) {
        return !(window.entered = false);
    }
    const box = find("dialog .primary") ?? find(".box.scores[aria-disabled=false]")
        ?? find(".box[aria-disabled=false]");
    skip(1000);
    (box ?? find(".roll.primary"))?.click();
    window.entered = Boolean(box);
    return false;
}"""
"""One step of a turn, by the page's own controls. True once the turn has been entered."""

_AIM = """(control) => {
    control.scrollIntoView({ block: "center" });
    skip(1000);
    const { x, y, width, height } = control.getBoundingClientRect();
    return control.isConnected && [x + width / 2, y + height / 2];
}"""
_AXE_VIOLATIONS = """async (only) => {
    const options = { resultTypes: ["violations"], selectors: false, preload: false };
    if (only.length) options.runOnly = only;
    const within = document.querySelector("dialog:has(#alerts)") ?? document;
    const { violations } = await axe.run(within, options);
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]));
}"""


@asynccontextmanager
async def running_chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        try:
            yield browser
        finally:
            await browser.close()


@asynccontextmanager
async def phone_in(browser, size=(360, 560), **options):
    viewport = dict(zip(("width", "height"), size, strict=True))
    options = {"locale": "en-GB", "reduced_motion": "reduce", "has_touch": True, **options}
    async with await browser.new_context(viewport=viewport, **options) as context:
        context.set_default_timeout(_LONGEST_WAIT_MS)
        await context.add_init_script(CLOCK)
        phone = Phone(await context.new_page())
        yield phone
        assert phone.faults == []
