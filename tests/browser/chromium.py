"""The Chromium that is on this machine, kept to loopback."""

import shutil
from contextlib import asynccontextmanager

PROGRAM = shutil.which("chromium") or shutil.which("chromium-browser")

# Unlike 127.0.0.1, such a name is no secure context: the page gets what it gets on a home network.
HOME_NETWORK_NAME = "table.local"

_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOME_NETWORK_NAME} 127.0.0.1, MAP * ~NOTFOUND",
]


@asynccontextmanager
async def running_chromium():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=PROGRAM, args=_FLAGS)
        try:
            yield browser
        finally:
            await browser.close()
