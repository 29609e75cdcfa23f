"""A whole game in Safari's engine, through Debian's webkit2gtk-driver."""

import asyncio
import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.browser.phones import CLOCK, PLAY_ON
from tests.net.sites import PATIENCE, until

pytestmark = pytest.mark.asyncio(loop_scope="session")

BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)


class WebKit:
    """The few WebDriver commands that the test needs."""

    def __init__(self, port):
        self._port, self._path = port, "/session"

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0

    async def start(self):
        await until(self.is_listening)
        options = {"binary": str(BROWSER), "args": ["--automation"]}
        wanted = {"webkitgtk:browserOptions": options}
        session = await self.post("", capabilities={"alwaysMatch": wanted})
        self._path += f"/{session['sessionId']}"

    async def post(self, path, **body):
        def post():
            connection = HTTPConnection("127.0.0.1", self._port, timeout=3 * PATIENCE)
            connection.request("POST", self._path + path, json.dumps(body))
            with connection.getresponse() as response:
                value = json.load(response)["value"]
            assert response.status == 200, value
            return value

        return await asyncio.to_thread(post)

    async def run(self, script):
        return await self.post("/execute/sync", script=script, args=[])

    async def find(self, selector):
        async with asyncio.timeout(PATIENCE):
            while not await self.run(f"return Boolean(document.querySelector('{selector}'))"):
                await asyncio.sleep(0.05)
        found = await self.post("/element", using="css selector", value=selector)
        return f"/element/{next(iter(found.values()))}"

    async def click(self, selector):
        element = await self.find(selector)
        await self.run("skip(1000)")
        await self.post(f"{element}/click")


@contextmanager
def driver(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = subprocess.Popen(
        ["xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"],
        env={"PATH": os.environ["PATH"], "HOME": str(home), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"},
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        yield WebKit(port)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


async def test_a_whole_game_and_its_review(require, site, tmp_path):
    tools = BROWSER and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")
    require(tools, "webkit2gtk-driver, xvfb and xauth")
    with driver(tmp_path) as webkit:
        await webkit.start()
        await webkit.post("/url", url=site.url)
        await webkit.run(CLOCK)
        await webkit.post(f"{await webkit.find('input')}/value", text="Ann")
        await webkit.click(".primary")
        await webkit.find(".qr")
        await webkit.click(".foot .primary")
        await webkit.click(".roll.primary")
        await webkit.click(".die[aria-disabled=false]")
        await webkit.find(".die[aria-pressed=true]")
        await webkit.run(f"setInterval({PLAY_ON}, 10)")
        await webkit.click(".afterwards button")
        await webkit.find("dialog .total")
        total = await webkit.run("return document.querySelector('dialog .total').textContent")
    (shared,) = site.tables.open.values()
    game = shared.shown.record.game
    assert (len(game.turns), game.cards[0].total) == (13, int(total))
