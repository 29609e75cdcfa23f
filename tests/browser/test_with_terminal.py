"""A real terminal hosts, and a real browser joins."""

import asyncio
import json
import re
import subprocess

import pytest

from yahtzee_tui.net.addresses import Link

emulator = pytest.importorskip("tests.terminal.emulator", reason="Windows has no pty")
pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_terminal_and_a_phone_end_with_the_same_record(new_phone, home, cached_solutions):
    cached_solutions("house")
    environment = emulator.environment(home)
    hosting = ["host", "--name", "Ann", "--listen", "127.0.0.1:0", "--no-animation"]
    bob = await new_phone()
    with emulator.Terminal([emulator.COMMAND, *hosting], environment) as ann:

        async def ann_sees(text):
            await asyncio.to_thread(ann.wait_for, text)

        await ann_sees("/t/")
        link = Link.read(re.search(r"http://\S+", ann.text)[0])
        await bob.join(link.place.rpartition(":")[2], "Bob", link.code)
        await ann_sees("2 Bob")
        ann.send("\r")
        for number, letter in enumerate("abcdefghijklm", start=1):
            await ann_sees(f"{number}/13   Ann to play")
            ann.send(f" {letter}{letter}")
            await ann_sees("Bob to play")
            await bob.take_turn()
        await ann_sees("Results")
        async with bob.page.expect_download() as download:
            await bob.tap(bob.page.get_by_role("link", name="Download the record"))
        downloaded = (await (await download.value).path()).read_bytes()
        ann.send("q")
        await ann_sees("Quit?")
        ann.send("y")
        assert await asyncio.to_thread(ann.wait_for_exit) == 0
    exported = subprocess.check_output([emulator.COMMAND, "export", "1"], env=environment)
    on_the_phone, on_the_host = json.loads(downloaded), json.loads(exported)
    assert on_the_host.pop("seed")  # a guest gets it only once the last entry stands
    assert on_the_phone == on_the_host | {"final": True}
